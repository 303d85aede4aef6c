"""What runs inside a lesson's kernel, unseen: it notes the data that is read, and quoted values."""

import ast
import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from IPython.display import display

from course import paths


@dataclass
class Shown:
    """What a cell showed. A hidden cell has that of the cell before it as `above`."""

    text: str = ""  # all that it printed
    value: Any = None  # of its last line

    def numbers(self, words: str = "") -> list[float]:
        """The numbers in the printed lines that have these words, apart from the words' own."""
        lines = (line.replace(words, "") for line in self.text.splitlines() if words in line)
        found = re.findall(r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?", " ".join(lines))
        return [float(each.replace(",", "")) for each in found]

    @property
    def bars(self) -> list[float]:
        """The lengths of the bars that `plots.bars` drew."""
        return [bar.get_width() for bar in self.value.axes[0].patches]


_read: set[str] = set()
_quoted: dict[str, Any] = {}
_shown = [Shown()]  # the cell before, and the one that is running


class _Overheard:
    """The kernel's output stream, with a copy kept of what goes through."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def write(self, text: str) -> Any:
        _shown[-1].text += text
        return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def watch() -> None:
    def note_file(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | Path):
            _read.add(str(arguments[0]))

    def note_value(cell: ExecutionResult) -> None:
        _shown[-1].value = cell.result
        _shown[:] = _shown[-1], Shown()

    sys.addaudithook(note_file)
    sys.stdout = _Overheard(sys.stdout)
    InteractiveShell.instance().events.register("post_run_cell", note_value)


def quote(code: str, lesson: dict[str, Any]) -> None:
    """Run a hidden cell on a copy of the lesson's names, and keep what it assigns to its own."""
    names = lesson | {"above": _shown[0]}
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
