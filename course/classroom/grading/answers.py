"""Picking an exercise's cell out of a notebook, with just the code from other cells that it uses.

Cells are recognised by what they define, so it does not matter how they were moved or copied.
"""

import ast
import re
import symtable
import textwrap
from collections.abc import Iterator
from contextlib import suppress

from IPython.core.inputtransformer2 import TransformerManager

CHECK_CALL = re.compile(r"""course\.check\(\s*["']([\w-]+)["']\s*,\s*(\w+)""")


def answer_code(cells: list[str], function: str) -> list[str] | None:
    """The statements to run in order to define `function`, or None if no cell defines it.

    Raises SyntaxError if its cell is not valid Python.
    """
    cells = [*map(textwrap.dedent, cells)]
    defines = re.compile(rf"^((def|class)\s+{function}\b|{function}\s*=)", re.MULTILINE)
    places = [i for i, cell in enumerate(cells) if defines.search(cell)]
    if not places:
        return None
    # Of several attempts the last counts, but never an untouched copy of the exercise.
    place = max(places, key=lambda i: (not _is_untouched(cells[i]), i))
    own = _statements(cells[place])

    # A name means what the cells above made of it. Cells below supply the rest, and mended helpers.
    offered = _definitions(cells[:place])
    for name, later in _definitions(cells[place + 1 :]).items():
        if name not in offered or isinstance(later[-1], ast.FunctionDef):
            offered[name] = later
    for name, statements in _definitions([cells[place]]).items():
        if name not in _globals_used(statements[0]) or name == function:
            offered.pop(name, None)

    needed: list[ast.stmt] = offered.pop("*", [])

    def provide(statement: ast.stmt) -> None:
        for name in _globals_used(statement):
            for definition in offered.pop(name, []):
                provide(definition)
                if definition not in needed:
                    needed.append(definition)

    for statement in own:
        provide(statement)
    return [ast.unparse(statement) for statement in (*needed, *own)]


def _is_untouched(cell: str) -> bool:
    return "NotImplementedError" in cell and not re.search(r"^\s+return\b", cell, re.MULTILINE)


def _definitions(cells: list[str]) -> dict[str, list[ast.stmt]]:
    """For each name, its last fresh definition, and every statement that changed it since."""
    found: dict[str, list[ast.stmt]] = {}
    for cell in cells:
        with suppress(SyntaxError, ValueError):
            for name, part in (pair for each in _statements(cell) for pair in _bindings(each)):
                # "import a.b" and "import a.c" both add to a.
                adds = isinstance(part, ast.Import | ast.AugAssign) or name in _globals_used(part)
                found[name] = [*found.get(name, []), part] if adds or name == "*" else [part]
    return found


def _statements(cell: str) -> list[ast.stmt]:
    """A cell's statements, without magics, shell commands and its own calls of the check."""
    source = re.sub(r"\A\s*%%(time|timeit|capture)\b.*", "", cell)
    statements = ast.parse(TransformerManager().transform_cell(source)).body
    left_out = ("get_ipython()", "course.check(")
    return [each for each in statements if not ast.unparse(each).startswith(left_out)]


def _bindings(statement: ast.stmt) -> Iterator[tuple[str, ast.stmt]]:
    """Each name that a statement defines, with the least code that does so."""
    if isinstance(statement, ast.Import):
        for alias in statement.names:
            yield alias.asname or alias.name.split(".")[0], ast.Import([alias])
    elif isinstance(statement, ast.ImportFrom):
        for alias in statement.names:
            yield alias.asname or alias.name, ast.ImportFrom(statement.module, [alias], 0)
    elif isinstance(statement, ast.FunctionDef | ast.ClassDef):
        yield statement.name, statement
    else:  # assignments, also to an item or inside a block
        for node in ast.walk(statement):
            if isinstance(node, ast.alias):
                yield node.asname or node.name.split(".")[0], statement
            elif isinstance(node, ast.Name | ast.Subscript) and isinstance(node.ctx, ast.Store):
                yield re.split(r"\W", ast.unparse(node))[0], statement


def _globals_used(statement: ast.stmt) -> list[str]:
    names, scopes = [], [symtable.symtable(ast.unparse(statement), "cell", "exec")]
    while scopes:
        scope = scopes.pop()
        names += [s.get_name() for s in scope.get_symbols() if s.is_referenced() and s.is_global()]
        scopes += scope.get_children()
    return names
