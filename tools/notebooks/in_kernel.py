"""What runs inside a lesson's kernel, unseen: it notes the data that is read, and quoted values."""

import ast
import json
import sys
from pathlib import Path
from typing import Any

from IPython.display import display

from course import paths

_read: set[str] = set()
_quoted: dict[str, Any] = {}


def watch_files() -> None:
    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | Path):
            _read.add(str(arguments[0]))

    sys.addaudithook(note)


def quote(code: str, lesson: dict[str, Any]) -> None:
    """Run a hidden cell on a copy of the lesson's names, and keep what it assigns to its own."""
    names = dict(lesson)
    exec(code, names)
    targets = (each for node in ast.parse(code).body for each in getattr(node, "targets", []))
    for node in (node for target in targets for node in ast.walk(target)):
        if isinstance(node, ast.Name) and not node.id.startswith("_"):
            if node.id in _quoted:
                raise ValueError(f"{node.id!r} is quoted twice. Give each value its own name.")
            value = json.loads(json.dumps(names[node.id], default=_plain, allow_nan=False))
            _quoted[node.id] = json.loads(json.dumps(value, sort_keys=True))  # as it is stored


def _plain(value: Any) -> Any:
    for method in ("to_dict", "tolist"):  # of pandas, and of NumPy
        if hasattr(value, method):
            return getattr(value, method)()
    raise TypeError(
        f"A {type(value).__name__} cannot be quoted. If it is only a step on the way to a number "
        "or a text, begin its name with _."
    )


def report() -> None:
    root, read = paths.DATA.parent, set(map(Path, _read))
    data = [file.relative_to(root).as_posix() for file in paths.DATA.glob("*/*") if file in read]
    display({"application/json": {"data": data, "quoted": _quoted}}, raw=True)
