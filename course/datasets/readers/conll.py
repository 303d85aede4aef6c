"""The CoNLL family: a word on each line, columns between tabs or spaces, and comments."""

import re
from collections.abc import Iterator
from itertools import islice
from statistics import mode

from course.datasets.readers.formats import Opened
from course.datasets.readers.grids import Grid, Row, lines, separated, unquoted

CONLLU = ["id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"]
_CONLLU_WORD = re.compile(r"^1(\t[^\t\n]*){9}[\t ]*$", re.MULTILINE)
_NOT_A_WORD = re.compile(r"\d+[-.]\d+")  # a range such as 1-2, or an empty node such as 8.1
_DOCUMENT_START = re.compile(r"^-DOCSTART-.*", re.MULTILINE)
# Comments stand above a sentence. Even there, "#" or "#fun" may be a word.
_ABOVE_A_SENTENCE = re.compile(r"(?:\A|^[ \t]*\n)(?:#.*\n?)+", re.MULTILINE)


def with_conll(data: Opened) -> Opened:
    """A text file with its readings as CoNLL too."""
    text, name = data.text, data.grids[0].name
    if text is None:
        return data
    if data.suffix == ".conllu" or _CONLLU_WORD.search(text, endpos=100_000):
        return Opened(data.name, [Grid(name, _conllu(name, text), CONLLU)])
    text = _DOCUMENT_START.sub("", text)
    plain = (line for line in lines(text) if line.strip() and not line.startswith("#"))
    sample = [*islice(plain, 100)] or [""]
    separator = "\t" if mode("\t" in line for line in sample) else " "
    width = mode(len(_cells(line, separator)) for line in sample) or 1
    is_numbered = width > 2 and mode(_cells(line, separator)[0].isdecimal() for line in sample)

    def blanked(block: re.Match[str]) -> str:
        """Comments become empty lines, so that the other rows keep their numbers."""
        rows = block[0].split("\n")
        for i, line in enumerate(rows):
            if not is_numbered and _is_word(line, separator, width):
                return "\n" * i + "\n".join(rows[i:])
        return "\n" * block[0].count("\n")

    text = _ABOVE_A_SENTENCE.sub(blanked, text) if "#" in text else text
    if separator == "\t":
        grids = [separated(name, text, "\t", keep_spaces=True), *data.grids[1:]]
    else:
        spaced = Grid(name, _spaced(text, width), separator=" ")
        fits_best = all(spaced.regularity > grid.regularity for grid in data.grids)
        grids = [spaced] if fits_best else data.grids
    return Opened(data.name, grids, data.suffix, text)


def _cells(line: str, separator: str) -> list[str]:
    cells = line.rstrip().split(separator)
    return cells if separator == "\t" else [*filter(None, cells)]


def _is_word(line: str, separator: str, width: int) -> bool:
    cells = _cells(line, separator)
    if len(cells) != width or re.match(r"#+ \S", cells[0]):
        return False
    is_bare_mark = separator == " " and not cells[0].strip("#")
    return not is_bare_mark or ("=" not in cells and (cells[-1].isupper() or cells[-1] == "#"))


def _spaced(text: str, width: int) -> Iterator[Row]:
    for number, line in enumerate(lines(text), start=1):
        cells = _cells(line, " ")
        has_no_word = line[0] == " " and len(cells) == width - 1
        yield number, [""] * has_no_word + cells


def _conllu(name: str, text: str) -> Iterator[Row]:
    for number, cells in unquoted(text, "\t"):
        first = cells[0].strip()
        if first == "1":
            yield number, []  # a sentence starts, even with no empty line above it
        if first.isdecimal() and len(cells) >= len(CONLLU):
            yield number, cells
        elif first and not first.startswith("#") and not _NOT_A_WORD.fullmatch(first):
            raise ValueError(
                f"{name}, row {number}: CoNLL-U needs a word's number and nine more columns, "
                f"separated by tabs. This row has {len(cells)}, and begins {first[:30]!r}."
            )
