"""Pieces of Python source, found by Python's own parser."""

import ast
import io
import textwrap
import tokenize
from collections.abc import Callable


def written(node: ast.stmt, text: str) -> str:
    """A statement's whole lines, with its decorators and comments, as `show_source` has them."""
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
    return textwrap.dedent("\n".join(text.split("\n")[first - 1 : node.end_lineno]))


def with_comments(code: str, change: Callable[[str], str]) -> str:
    """The code, with `change(comment)` in place of each comment. Both begin with the #."""
    lines = code.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type == tokenize.COMMENT:
            line, column = token.start
            lines[line - 1] = lines[line - 1][:column] + change(token.string)
    return "\n".join(lines)
