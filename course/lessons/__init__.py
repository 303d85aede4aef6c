"""The code that only one lesson needs. It lives in that lesson's folder, in `lessons/`."""

import importlib
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from course import paths

__path__ = [str(paths.LESSONS)]  # in a checkout, those folders are not inside this one


def lesson_modules(file: str, lesson: str = "") -> Iterator[ModuleType]:
    """Import `file`.py of the lesson with this number, or of every lesson that has one."""
    for path in sorted(paths.LESSONS.glob(f"[0-9][0-9]_*/{file}.py")):
        if path.parent.name.startswith(lesson):
            yield importlib.import_module(f"{__name__}.{path.parent.name}.{file}")


def provided_by_lessons(module: str) -> Callable[[str], Any]:
    """A `__getattr__` for a module, which finds what the lessons' files of its name define.

    So `datasets.flip_books` is the function of that name in lesson 03's `datasets.py`.
    """

    def find(name: str) -> Any:
        for own in () if name.startswith("_") else lesson_modules(module.split(".")[-1]):
            if getattr(vars(own).get(name), "__module__", None) == own.__name__:
                return vars(own)[name]
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    return find
