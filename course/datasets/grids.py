"""The cells of a CSV, TSV or xlsx file, as strings and before any meaning is given to them."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import dropwhile, islice
from pathlib import Path
from typing import Any, NamedTuple

from course.datasets.decoding import LARGEST, clean, read_text, require_small

Row = tuple[int, list[str]]  # its number as the user sees it, and its cells
WORKBOOKS = (".xlsx", ".xlsm")
TOP = 30  # the header has to be among this many rows


class Grid(NamedTuple):
    """One way to read a file: a sheet of a workbook, or a text cut at one kind of separator."""

    name: str
    top: list[Row]
    rows: Callable[[], Iterator[Row]]
    text: str = ""  # the whole file, unless it is a workbook


def grids(file: Path, encoding: str | None, sheet: str | None) -> list[Grid]:
    """Every way in which `file` could be a table."""
    if file.suffix.lower() in WORKBOOKS:
        return _sheets(file, sheet)
    text = read_text(file, encoding)
    csv.field_size_limit(max(LARGEST, csv.field_size_limit()))
    # In a first look, one line is one row: a quote left open must not hide the header.
    lines, readings = [*islice(_lines(text), TOP)], []
    for separator in "\t|;,":  # of two that fit alike, the one that is rarer in prose wins
        cut = (
            next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines
        )
        top = [(number, _clean(cells)) for number, cells in enumerate(cut, start=1)]
        readings.append(Grid(str(file), top, partial(_separated, file, text, separator), text))
    return readings


def _lines(text: str) -> Iterator[str]:
    """With their endings. Unlike `splitlines` and `StringIO`, this makes no copy of the whole."""
    return (line[0] for line in re.finditer(r".*\n|.+", text))


def _clean(cells: list[str]) -> list[str]:
    cleaned = [clean(cell) for cell in cells]
    while cleaned and not cleaned[-1]:
        cleaned.pop()
    return cleaned


def _separated(file: Path, text: str, separator: str) -> Iterator[Row]:
    # Spreadsheets quote a cell that holds a tab, a quote or a line break. Many corpora are
    # tab-separated with no quoting at all, and their quote marks belong to the text.
    lines = text.removesuffix("\n").split("\n") if separator == "\t" else []
    below_title = [*dropwhile(lambda line: "\t" not in line, filter(str.strip, lines))]
    could_be_bare = bool(below_title) and all("\t" in line for line in below_title)
    try:
        rows = list(_quoted(file, text, separator))
        fits = not any("\t" in cell and "\n" in cell for _, cells in rows for cell in cells)
    except ValueError:
        if not could_be_bare:
            raise
        fits = False
    if could_be_bare and not fits:  # a quote mark was left open, or has swallowed whole rows
        rows = [(number, _clean(line.split("\t"))) for number, line in enumerate(lines, start=1)]
    return iter(rows)


def _quoted(file: Path, text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = 1  # of the line on which the row starts
    try:
        for cells in reader:
            yield number, _clean(cells)
            number = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"{file}, row {number}: a quoted text is not closed properly ({error}). "
            'Put the whole text in quotes, and write "" for each quote mark inside it.'
        ) from error


def _sheets(file: Path, wanted: str | None) -> list[Grid]:
    import openpyxl  # slow to import, and seldom needed

    try:
        with zipfile.ZipFile(file) as archive:
            require_small(file, sum(member.file_size for member in archive.infolist()))
        book = openpyxl.load_workbook(io.BytesIO(file.read_bytes()), read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError) as error:
        raise ValueError(f"{file} is not a workbook, or is damaged or locked ({error}).") from error
    if wanted is not None and wanted not in book.sheetnames:
        raise ValueError(f"{file} has the sheets {book.sheetnames}, and none named {wanted!r}.")
    readings = []
    for sheet in book.worksheets if wanted is None else [book[wanted]]:
        sheet.reset_dimensions()  # some programs record a wrong size, which would hide rows
        rows = partial(_sheet_rows, sheet)
        readings.append(Grid(f"{file}, sheet {sheet.title!r}", list(islice(rows(), TOP)), rows))
    return readings


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        cells = ("" if value is None else unescape(str(value)) for value in values)
        yield number, _clean([cell.replace("\r\n", "\n") for cell in cells])
