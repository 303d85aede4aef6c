"""What the stored notebooks must be like. nbval runs them."""

import json
import re
import shutil
import subprocess
import sys
from itertools import pairwise

import nbformat
import pytest

from course.classroom.lessons import find_lessons


@pytest.mark.parametrize("file", find_lessons(["all"]), ids=lambda file: file.stem)
def test_a_lesson_stores_one_clean_full_run(file):
    notebook = nbformat.read(file, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    trains = any(re.search(r"\.(compile|train)\(", cell.source) for cell in code)
    assert trains or "accelerator" not in notebook.metadata  # Colab's GPUs are rationed
    outputs = [output for cell in code for output in cell.outputs]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not [o for o in outputs if o.get("name") == "stderr" or o.output_type == "error"]
    assert not any(mark in json.dumps(outputs) for mark in ("COURSE_QUICK", "NOTICE"))
    tags = [tag for cell in code for tag in cell.metadata.get("tags", [])]
    assert [cell.id for cell in code[:2]] == ["install", "setup"]
    is_ours = int(file.name[:2]) < 50  # a teacher's own lesson may be smaller
    assert tags.count("nbval-check-output") >= (2 if is_ours else 1)
    assert tags.count("exercise") >= 3 * is_ours
    for before, cell in pairwise(code):
        if "nbval-check-output" in cell.metadata.get("tags", []):
            assert "\r" not in "".join(output.get("text", "") for output in cell.outputs)
        if "widget-view" in json.dumps(cell.outputs):  # GitHub shows none, so an example precedes
            assert before.outputs
            assert "widget-view" not in json.dumps(before.outputs)


def under_nbval(notebook, folder, config):
    nbformat.write(notebook, folder / "cells.ipynb")
    command = [sys.executable, "-m", "pytest", "-c", config.inipath, "--rootdir=.", "cells.ipynb"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


def test_nbval_fails_when_a_compared_output_changes(tmp_path, pytestconfig):
    notebook = nbformat.read(find_lessons(["01"])[0], as_version=4)
    cell = next(cell for cell in notebook.cells if "sentence.split()" in cell.source)
    cell.source = f"from course import text\n{cell.source}"
    changed = nbformat.from_dict(json.loads(json.dumps(cell).replace("'very', 'v", "'not', 'v")))
    changed.id = "changed"
    notebook.cells = [cell, changed]
    assert "1 failed, 1 passed" in under_nbval(notebook, tmp_path, pytestconfig)


def test_a_cell_that_prints_a_warning_fails(tmp_path, pytestconfig):
    sources = "print('Warning: fine')", "import warnings; warnings.warn('gone soon')"
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    shutil.copy(pytestconfig.rootpath / "conftest.py", tmp_path)
    assert "1 failed, 1 passed" in under_nbval(notebook, tmp_path, pytestconfig)
