"""The code in the lessons' folders, which learners reach through the library's modules."""

import ast
import importlib

import pytest

from course import datasets, paths, plots

MODULES = {
    "datasets": "course.datasets",
    "diagrams": "course.plots.diagrams",
    "one_hot": "course.one_hot",
    "plots": "course.plots",
}
FILES = [f for f in sorted(paths.LESSONS.glob("*/*.py")) if f.stem not in ("lesson", "exercises")]


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name[:2]}-{file.stem}")
def test_each_public_function_is_found_and_no_other_has_its_name(file):
    module = importlib.import_module(MODULES[file.stem])
    defined = [node.name for node in ast.parse(file.read_bytes()).body if hasattr(node, "name")]
    found = {getattr(module, name).__module__ for name in defined if not name.startswith("_")}
    assert found == {f"course.lessons.{file.parent.name}.{file.stem}"}


def test_what_a_lesson_only_imports_or_keeps_private_is_not_found():
    for module, name in ((datasets, "np"), (plots, "Figure"), (plots.diagrams, "_gates")):
        with pytest.raises(AttributeError, match=f"{module.__name__}' has no attribute '{name}'"):
            getattr(module, name)
