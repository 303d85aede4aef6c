"""A lesson in another language: the same code, with the words of a gettext catalogue."""

import ast
import copy
import io
import re
from collections.abc import Callable
from pathlib import Path

from babel.messages import Catalog, pofile
from nbformat import NotebookNode

from tools.notebooks.quoting import QUOTE
from tools.notebooks.source import LessonError, is_hidden
from tools.notebooks.syntax import with_comments

Translate = Callable[[str, str], str]  # from a passage's kind and its English
FIXED = re.compile(rf"{QUOTE.pattern}|\$\$.+?\$\$|\$.+?\$|`.+?`|\]\(.+?\)", re.DOTALL)


def translated(draft: NotebookNode, catalogue: Path) -> NotebookNode:
    """The draft in the catalogue's language. Refuses one that is out of step with the English."""
    known, faults = _read(catalogue), []

    def translate(kind: str, english: str) -> str:
        message = known.get(english, kind)
        if not message or message.fuzzy or not message.string:
            faults.append(f"has no finished translation of the {kind} {english[:60]!r}")
            return english
        if _fixed_parts(kind, words := str(message.string)) != _fixed_parts(kind, english):
            faults.append(f"changes the code, formulas, links or numbers of {english[:60]!r}")
        return words

    edition = _with_passages(draft, translate)
    if faults:
        more = f", and has {len(faults) - 1} more such faults" * (len(faults) > 1)
        raise LessonError(f"{catalogue.name} {faults[0]}{more}.")
    return edition


def renewed(draft: NotebookNode, catalogue: Path) -> bytes:
    """The catalogue with today's passages. One that changed keeps its translation, as fuzzy."""
    wanted = Catalog()
    _with_passages(draft, lambda kind, english: str(wanted.add(english, context=kind).id))
    known = _read(catalogue) if catalogue.exists() else Catalog(catalogue.stem, fuzzy=False)
    known.update(wanted, update_creation_date=False)
    pofile.write_po(stream := io.BytesIO(), known, width=100, include_previous=True)
    return stream.getvalue()


def _read(catalogue: Path) -> Catalog:
    try:
        return pofile.read_po(io.StringIO(catalogue.read_text("utf-8-sig")), abort_invalid=True)
    except (pofile.PoFileError, UnicodeError) as error:
        raise LessonError(f"{catalogue.name} is not a gettext file in UTF-8: {error}") from error


def _with_passages(draft: NotebookNode, translate: Translate) -> NotebookNode:
    """Pass each paragraph, each comment, and each string with words in it through `translate`."""
    edition = copy.deepcopy(draft)
    for cell in edition.cells:
        if cell.cell_type == "markdown":
            paragraphs = re.split(r"\n{2,}", cell.source)
            cell.source = "\n\n".join(translate("prose", each) for each in paragraphs)
        elif not is_hidden(cell):
            code = with_comments(cell.source, lambda each: _comment(each, translate))
            cell.source = code if cell.id == "install" else _with_strings(code, translate)
    return edition


def _comment(comment: str, translate: Translate) -> str:
    if re.match(r"# (noqa|fmt:|type:)", comment) or not re.search("[a-zA-Z]{2}", comment):
        return comment
    return f"# {translate('comment', comment.removeprefix('#').strip())}"


def _with_strings(code: str, translate: Translate) -> str:
    """A string is translated with its quotes. Data and keys are translated as themselves."""
    lines = code.encode().split(b"\n")  # the parser counts columns in bytes
    starts = [sum(len(line) + 1 for line in lines[:number]) for number in range(len(lines))]
    spans = [
        (starts[node.lineno - 1] + node.col_offset, starts[node.end_lineno - 1] + end)
        for node in _strings(ast.parse(code))
        if node.end_lineno and (end := node.end_col_offset)
    ]
    pieces, done, text = [], 0, code.encode()
    for start, end in sorted(spans):
        literal = text[start:end].decode()
        has_words = re.search("[a-zA-Z]{2}", re.sub(r"\{.*?\}", "", literal))
        pieces += [
            text[done:start].decode(),
            translate("string", literal) if has_words else literal,
        ]
        done = end
    return "".join([*pieces, text[done:].decode()])


def _strings(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.JoinedStr | ast.Constant):
        return [node] if isinstance(getattr(node, "value", ""), str) else []
    return [each for child in ast.iter_child_nodes(node) for each in _strings(child)]


def _fixed_parts(kind: str, passage: str) -> list[str] | None:
    """What every language has to keep, in any order. None if the passage is not of its kind."""
    if kind == "prose":
        return sorted(each[0] for each in FIXED.finditer(passage))
    if kind == "comment":
        return None if "\n" in passage else []
    try:
        literal = ast.parse(f"({passage})", mode="eval").body
    except SyntaxError:
        return None
    fields = [
        each for each in getattr(literal, "values", []) if isinstance(each, ast.FormattedValue)
    ]
    return sorted(map(ast.dump, fields)) if _strings(literal) == [literal] else None
