"""Picking an exercise's cell out of a notebook, with just the code from other cells that it uses.

Cells are recognised by what they define, so it does not matter how they were moved or copied.
"""

import ast
import re
import symtable
from collections.abc import Iterator

from IPython.core.inputtransformer2 import TransformerManager

CHECK_CALL = re.compile(r"""course\.check\(\s*["']([\w-]+)["']\s*,\s*(\w+)""")
_DEFINITIONS = (
    ast.Import,
    ast.ImportFrom,
    ast.FunctionDef,
    ast.ClassDef,
    ast.Assign,
    ast.AnnAssign,
)


def answer_code(cells: list[str], function: str) -> list[str] | None:
    """The statements to run in order to define `function`, or None if no cell defines it.

    Raises SyntaxError if its cell is not valid Python.
    """
    defines = re.compile(rf"^((def|class)\s+{function}\b|{function}\s*=)", re.MULTILINE)
    places = [i for i, cell in enumerate(cells) if defines.search(cell)]
    if not places:
        return None
    # Of several attempts the last counts, but never an untouched copy of the exercise.
    place = max(places, key=lambda i: ("raise NotImplementedError" not in cells[i], i))
    own = _statements(cells[place])

    # A name means what it meant when the cell ran: its latest definition above, else one below.
    offered: dict[str, list[ast.stmt]] = {}
    for cell in [*reversed(cells[place + 1 :]), *cells[:place]]:
        try:
            statements = [each for each in _statements(cell) if isinstance(each, _DEFINITIONS)]
        except (SyntaxError, ValueError):
            continue
        for definition in statements:
            for name, part in _bindings(definition):
                is_import = isinstance(
                    part, ast.Import
                )  # "import a.b" and "import a.c" both bind a
                offered[name] = [*(offered.get(name, []) if is_import else []), part]

    needed: list[ast.stmt] = offered.pop("*", [])

    def provide(statement: ast.stmt) -> None:
        for name in _globals_used(symtable.symtable(ast.unparse(statement), "cell", "exec")):
            for definition in offered.pop(name, []):
                provide(definition)
                needed.append(definition)

    for name in (name for statement in own for name, _ in _bindings(statement)):
        offered.pop(name, None)
    for statement in own:
        provide(statement)
    return [ast.unparse(statement) for statement in (*needed, *own)]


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
    elif isinstance(statement, ast.Assign | ast.AnnAssign):
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        for node in (node for target in targets for node in ast.walk(target)):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                yield node.id, statement


def _globals_used(scope: symtable.SymbolTable) -> Iterator[str]:
    for symbol in scope.get_symbols():
        if symbol.is_referenced() and symbol.is_global():
            yield symbol.get_name()
    for inner in scope.get_children():
        yield from _globals_used(inner)
