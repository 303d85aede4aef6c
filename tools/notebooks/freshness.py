"""Whether a stored run still serves: its code, the data that it read, the code that it shows."""

import ast
import hashlib
import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from nbformat import NotebookNode

from course import paths
from tools.notebooks.source import code_cells, is_hidden
from tools.notebooks.syntax import with_comments, written

ROOT = paths.DATA.parent


def why_run(draft: NotebookNode, stored: NotebookNode, folder: Path) -> str:
    """What has changed since the stored run. Empty if nothing has."""
    record = stored.metadata.run
    if record.code != code_digest(draft):
        return "its code has changed"
    now = file_digests([*record.files, *own_files(folder)])
    if changed := [name for name in now if now[name] != record.files.get(name)]:
        return f"{changed[0]} has changed"
    if changed := [name for name, code in _shown(stored) if (name, code) not in _library()]:
        return f"it shows {changed[0]}, which has changed"
    return ""


def code_digest(draft: NotebookNode) -> str:
    """Comments change no result, so they are left out."""
    bare = (
        (is_hidden(cell), with_comments(cell.source, lambda _: "#")) for cell in code_cells(draft)
    )
    cells = [(hidden, re.sub(r"(?m)^ *#\n|  #$", "", f"{code}\n")) for hidden, code in bare]
    return _digest(json.dumps(cells).encode())


def seal(notebook: NotebookNode) -> str:
    """Changes with any edit of a notebook's text, outputs or record."""
    cells = [(cell.source, cell.get("outputs")) for cell in notebook.cells]
    return _digest(json.dumps([cells, notebook.metadata.get("run")], sort_keys=True).encode())


def own_files(folder: Path) -> list[str]:
    """The lesson's helpers. Of exercises.py, only the stubs are run."""
    helpers = (file for file in folder.glob("*.py") if file.stem not in ("lesson", "exercises"))
    return [file.relative_to(ROOT).as_posix() for file in helpers]


def file_digests(names: Iterable[str]) -> dict[str, str]:
    files = {name: ROOT / name for name in sorted(names)}
    return {name: _digest(f.read_bytes()) if f.exists() else "gone" for name, f in files.items()}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _shown(stored: NotebookNode) -> list[tuple[str, str]]:
    cells = (cell for cell in code_cells(stored) if "show_source(" in cell.source)
    pages = (each.get("data", {}).get("text/markdown", "") for c in cells for each in c.outputs)
    blocks = (block for page in pages for block in re.findall(r"(?s)^```python\n(.*)```$", page))
    return [each for block in blocks for each in _definitions(ast.parse(block).body, block)]


@cache
def _library() -> set[tuple[str, str]]:
    files = [*(ROOT / "course").rglob("*.py"), *paths.LESSONS.glob("*/*.py")]
    texts = (file.read_text(encoding="utf-8") for file in files if file.stem != "lesson")
    return {each for text in texts for each in _definitions(ast.walk(ast.parse(text)), text)}


def _definitions(nodes: Iterable[ast.AST], text: str) -> list[tuple[str, str]]:
    found = (node for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef))
    return [(node.name, written(node, text)) for node in found]
