"""Rows of cells, as strings and before any meaning is given to them."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import dropwhile, islice, tee
from statistics import multimode

from course.datasets.readers.decoding import LARGEST, OTHER_WAY, clean

Row = tuple[int, list[str]]  # its number as the user sees it, and its cells
TOP = 30  # the header has to be among this many rows
SEPARATORS = "\t|;,"  # of two that fit alike, the one that is rarer in prose wins


class Grid:
    """One way to read some data: a sheet of a workbook, or a text cut at one kind of separator.

    `rows` can be read once. `names` are the columns', where the format itself gives them.
    `preview` stands in for the first rows, where a look at those would be slow or could fail.
    """

    def __init__(
        self,
        name: str,
        rows: Iterable[Row],
        names: list[str] | None = None,
        separator: str = "",
        preview: Iterable[Row] | None = None,
    ) -> None:
        self.name, self.names, self.separator = name, names, separator
        self.rows, preview = tee(rows) if preview is None else (iter(rows), preview)
        tidied = ((number, tidy(cells)) for number, cells in preview)
        self.top = [*islice((row for row in tidied if row[1]), TOP)]
        # How many cells most rows have, and the share that do. With one cell, it is no table.
        widths = [len(cells) for _, cells in self.top if len(cells) > 1]
        self.width = max(multimode(widths)) if len(widths) > len(self.top) / 2 else 1
        self.regularity = widths.count(self.width) / max(1, len(self.top))

    def below_titles(self) -> list[Row]:
        """The top rows without those that have one cell, unless they all have."""
        return [row for row in self.top if filled(row[1]) >= min(2, self.width)] or self.top


def filled(cells: Iterable[str]) -> int:
    return sum(map(bool, cells))


def brief(cells: Iterable[str]) -> str:
    return str([cell[:30] for cell in cells])


def tidy(cells: Iterable[str]) -> list[str]:
    """Clean cells, without the empty ones at the end."""
    cleaned = [*map(clean, cells)]
    while cleaned and not cleaned[-1]:
        cleaned.pop()
    return cleaned


def lines(text: str) -> Iterator[str]:
    """With their endings. Unlike `splitlines` and `StringIO`, this makes no copy of the whole."""
    return (line[0] for line in re.finditer(r".*\n|.+", text))


def separated(name: str, text: str, separator: str, *, keep_spaces: bool = False) -> Grid:
    """`text` cut at `separator`. Without `keep_spaces`, a quoted cell may follow a space."""
    csv.field_size_limit(max(LARGEST, csv.field_size_limit()))
    reader = partial(csv.reader, delimiter=separator, skipinitialspace=not keep_spaces)

    def quoted(part: str) -> Iterator[Row]:
        rows, number = reader(lines(part), strict=True), 1  # the line on which the row starts
        try:
            for cells in rows:
                yield number, cells
                number = rows.line_num + 1
        except csv.Error as error:
            raise ValueError(
                f"{name}, row {number}: a quoted text is not closed properly ({error}). Put the "
                f'whole text in quotes, and write "" for each quote mark inside it. {OTHER_WAY}'
            ) from error

    def cut(part: str) -> Iterator[Row]:
        is_bare = _quotes_are_text(part, separator, quoted(part))
        yield from unquoted(part, separator) if is_bare else quoted(part)

    start = [*islice(lines(text), 30 * TOP)]
    try:
        preview: Iterable[Row] = [*islice(cut("".join(start)), 3 * TOP)]
    except ValueError:  # a quote left open must not hide the header
        preview = enumerate((next(reader([line])) for line in start), start=1)
    return Grid(name, cut(text), separator=separator, preview=preview)


def _quotes_are_text(text: str, separator: str, quoted: Iterable[Row]) -> bool:
    """Whether quote marks belong to the texts, as in many corpora with tabs or bars.

    It shows in one that is left open, or that swallows other cells or whole rows.
    """
    if separator not in "\t|" or '"' not in text:
        return False
    counts = (line.count(separator) for line in lines(text) if line.strip())
    below_title = set(dropwhile(lambda count: not count, counts))
    if not below_title or 0 in below_title:
        return False
    try:
        wide = (cell for _, cells in quoted for cell in cells if separator in cell)
        return any(len(below_title) == 1 or "\n" in cell for cell in wide)
    except ValueError:
        return True


def unquoted(text: str, separator: str) -> Iterator[Row]:
    return enumerate((line.rstrip("\n").split(separator) for line in lines(text)), start=1)
