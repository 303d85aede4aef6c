"""A lesson's solutions, cut out of its exercises.py with all that they need and nothing else."""

import ast
import re
import sys
from itertools import groupby
from pathlib import Path

from course.classroom.checks import all_checks
from tools.notebooks.syntax import written

Import = ast.Import | ast.ImportFrom


def solutions(folder: Path) -> str:
    """The text of a file that runs alone. Empty if the lesson has no exercise."""
    number = folder.name[:2]
    needed = {exercise.function for exercise in all_checks(number).values()}
    if not needed:
        return ""
    text = (folder / "exercises.py").read_text(encoding="utf-8")
    tree = ast.parse(text)
    kept: list[ast.stmt] = []
    while more := [node for node in tree.body if _defines(node) & needed and node not in kept]:
        kept += more
        needed |= {name.id for node in more for name in _names(node)}
    body = "\n\n\n".join(written(node, text) for node in tree.body if node in kept)
    body = re.sub(r"(?m)^ +import \w+\n\n", "", body)  # every import goes to the top of the file
    head = "\n\n".join([f'"""Solutions for lesson {number}."""', *_imports(tree, needed)])
    return f"{head}\n\n\n{body}\n"


def _names(node: ast.AST) -> list[ast.Name]:
    return [each for each in ast.walk(node) if isinstance(each, ast.Name)]


def _defines(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return {name.id for name in _names(node) if isinstance(name.ctx, ast.Store)}
    return set()


def _imports(tree: ast.Module, needed: set[str | None]) -> list[str]:
    """The imports of those names, in blocks: Python's own, other libraries, and the course."""
    found = set()
    for node in ast.walk(tree):
        if isinstance(node, Import):
            node.names = [a for a in node.names if (a.asname or a.name.split(".")[0]) in needed]
            if node.names:
                module = getattr(node, "module", node.names[0].name)
                package = module.split(".")[0]
                block = (package not in sys.stdlib_module_names, package == "course")
                found.add((block, isinstance(node, ast.ImportFrom), module, ast.unparse(node)))
    blocks = groupby(sorted(found), key=lambda each: each[0])
    return ["\n".join(line for *_, line in block) for _, block in blocks]
