"""The cells of a text or a workbook, as strings and before any meaning is given to them."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import dropwhile, islice
from pathlib import Path
from statistics import multimode
from typing import Any

from course.datasets.readers.decoding import LARGEST, OTHER_WAY, clean, require_small

Row = tuple[int, list[str]]  # its number as the user sees it, and its cells
TOP = 30  # the header has to be among this many rows
SEPARATORS = "\t|;,"  # of two that fit alike, the one that is rarer in prose wins


@dataclass
class Grid:
    """One way to read some data: a sheet of a workbook, or a text cut at one kind of separator."""

    name: str
    rows: Callable[[], Iterable[Row]]
    first_rows: Callable[[], Iterable[Row]] | None = None  # a quicker look, that never fails
    separator: str = ""
    names: list[str] | None = None  # of the columns, where the format itself gives them

    @cached_property
    def top(self) -> list[Row]:
        """The first rows that are not empty, tidied."""
        rows = ((number, tidy(cells)) for number, cells in (self.first_rows or self.rows)())
        return list(islice((row for row in rows if row[1]), TOP))

    @cached_property
    def width(self) -> int:
        """How many cells most rows have. Unless most have several, the text is no table."""
        widths = [len(cells) for _, cells in self.top if len(cells) > 1]
        return max(multimode(widths)) if len(widths) > len(self.top) / 2 else 1

    @property
    def regularity(self) -> float:
        """The share of the top rows that are cut into that many cells."""
        fitting = sum(len(cells) == self.width > 1 for _, cells in self.top)
        return fitting / max(1, len(self.top))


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

    def rows(part: str = text) -> Iterable[Row]:
        quoted = partial(_quoted, name, part, reader)
        return unquoted(part, separator) if _is_bare(part, separator, quoted) else quoted()

    def first_rows() -> Iterable[Row]:
        start = [*islice(lines(text), 30 * TOP)]
        try:
            return [*islice(rows("".join(start)), 3 * TOP)]
        except ValueError:  # a quote left open must not hide the header
            return ((number, next(reader([line]))) for number, line in enumerate(start, start=1))

    return Grid(name, rows, first_rows, separator)


def _quoted(name: str, text: str, reader: Callable[..., Any]) -> Iterator[Row]:
    rows, number = reader(lines(text), strict=True), 1  # the line on which the row starts
    try:
        for cells in rows:
            yield number, cells
            number = rows.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"{name}, row {number}: a quoted text is not closed properly ({error}). Put the "
            f'whole text in quotes, and write "" for each quote mark inside it. {OTHER_WAY}'
        ) from error


def _is_bare(text: str, separator: str, quoted: Callable[[], Iterable[Row]]) -> bool:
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
        wide = (cell for _, cells in quoted() for cell in cells if separator in cell)
        return any(len(below_title) == 1 or "\n" in cell for cell in wide)
    except ValueError:
        return True


def unquoted(text: str, separator: str) -> Iterator[Row]:
    return enumerate((line.rstrip("\n").split(separator) for line in lines(text)), start=1)


def sheets(file: Path, wanted: str | None) -> list[Grid]:
    import openpyxl  # slow to import, and seldom needed

    try:
        with zipfile.ZipFile(file) as archive:
            require_small(file, sum(member.file_size for member in archive.infolist()))
        book = openpyxl.load_workbook(io.BytesIO(file.read_bytes()), read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError) as error:
        raise ValueError(f"{file} is not a workbook, or is damaged or locked ({error}).") from error
    if wanted is not None and wanted not in book.sheetnames:
        raise ValueError(f"{file} has the sheets {book.sheetnames}, and none named {wanted!r}.")
    return [
        Grid(f"{file}, sheet {sheet.title!r}", partial(_sheet_rows, sheet))
        for sheet in (book.worksheets if wanted is None else [book[wanted]])
    ]


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some programs record a wrong size, which would hide rows
    for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        cells = ("" if value is None else unescape(str(value)) for value in values)
        yield number, [cell.replace("\r\n", "\n") for cell in cells]
