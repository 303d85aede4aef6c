"""Telling the format of what a reader was given, and opening it as grids."""

import io
import json
import os
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from course.datasets.readers import decoding
from course.datasets.readers.decoding import OTHER_WAY
from course.datasets.readers.grids import SEPARATORS, Grid, Row, lines, separated
from course.paths import FilePath

PathOrFrame: TypeAlias = FilePath | pd.DataFrame
_FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__(\S+)")


@dataclass
class Opened:
    """Every way in which some data could be a table."""

    name: str
    grids: list[Grid]
    suffix: str = ""
    text: str | None = None  # of a file that could also be something other than a table
    other_way: str = OTHER_WAY  # what to advise if it is none that we can read


def open_data(
    data: PathOrFrame, encoding: str | None, sheet: str | None, *, keep_spaces: bool = False
) -> Opened:
    if isinstance(data, pd.DataFrame | pd.Series):
        return Opened("your DataFrame", [_frame("The DataFrame", pd.DataFrame(data))], other_way="")
    file = as_file(data)
    if file.is_dir():
        raise IsADirectoryError(f"{file} is a folder. Pass the name of a file.")
    if file.suffix.lower() in (".xlsx", ".xlsm"):
        return Opened(file.name, _sheets(file, sheet))
    text, suffix = decoding.read_text(file, encoding), decoding.suffix(file)
    first = next(filter(str.strip, lines(text)), "")
    if suffix in (".json", ".jsonl", ".ndjson") or first.startswith('{"'):
        return Opened(file.name, [_frame(str(file), _json(file, text))])
    if re.search(r"^__label__[^\s,]+\s|\s__label__\S+$", first):
        return Opened(file.name, [Grid(str(file), _fasttext(text), ["text", "label"])])
    grids = [separated(str(file), text, each, keep_spaces=keep_spaces) for each in SEPARATORS]
    return Opened(file.name, grids, suffix, text)


def open_aligned(paths: Sequence[FilePath], encoding: str | None) -> Opened:
    """Two files, in which lines of the same number belong together."""
    if len(paths) != 2:
        raise ValueError(
            f"Pass two aligned files, not {len(paths)} items. Lists of sentences go straight "
            "into datasets.Pairs(sources, targets)."
        )
    one, other = map(as_file, paths)
    sides = []
    for file in (one, other):
        text = decoding.decode(decoding.read_bytes(file), file, encoding)
        # A stray carriage return inside a line must not shift all the lines after it.
        ending = "\n" if "\n" in text else "\r"
        sides.append(text.removesuffix(ending).split(ending))
    shorter, longer = sorted(sides, key=len)
    if any(map(str.strip, longer[len(shorter) :])):
        raise ValueError(
            f"{one} has {len(sides[0]):,} lines, and {other} has {len(sides[1]):,}. "
            "Aligned files need one line each for every pair."
        )
    rows = enumerate(map(list, zip(*sides, strict=False)), start=1)
    grid = Grid(f"{one} and {other}", rows, ["source", "target"])
    return Opened(f"{one.name} and {other.name}", [grid])


def as_file(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(
            f"Pass the path of a file, or a pandas DataFrame, not a {type(path).__name__}. "
            "Lists go straight into datasets.Reviews, Pairs, Tagged or Texts."
        )
    return Path(path).expanduser()


def _frame(name: str, frame: pd.DataFrame) -> Grid:
    numbers = frame.index if pd.api.types.is_integer_dtype(frame.index) else range(len(frame))
    cells = ([*map(_cell, row)] for row in frame.itertuples(index=False, name=None))
    return Grid(name, zip(numbers, cells, strict=False), [*map(_cell, frame.columns)])


def _cell(value: Any) -> str:
    """The value as it would stand in a CSV file that pandas wrote."""
    if isinstance(value, str):
        return value.replace("\r\n", "\n")
    if isinstance(value, bytes):
        return decoding.decode(value, f"The cell {value!r:.40}")
    if isinstance(value, list | tuple | np.ndarray):
        return repr([*map(_cell, value)])
    return "" if pd.isna(value) else str(value)


def _sheets(file: Path, wanted: str | None) -> list[Grid]:
    """Not by pandas.read_excel, which would hide a #NAME? that has taken the place of a text."""
    import openpyxl  # slow to import, and seldom needed
    from openpyxl.utils.escape import unescape

    try:
        with zipfile.ZipFile(file) as archive:
            decoding.require_small(file, sum(member.file_size for member in archive.infolist()))
        book = openpyxl.load_workbook(io.BytesIO(file.read_bytes()), read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError) as error:
        raise ValueError(f"{file} is not a workbook, or is damaged or locked ({error}).") from error
    if wanted is not None and wanted not in book.sheetnames:
        raise ValueError(f"{file} has the sheets {book.sheetnames}, and none named {wanted!r}.")
    grids = []
    for sheet in book.worksheets if wanted is None else [book[wanted]]:
        sheet.reset_dimensions()  # some programs record a wrong size, which would hide rows
        rows = (["" if v is None else _cell(unescape(str(v))) for v in row] for row in sheet.values)
        grids.append(Grid(f"{file}, sheet {sheet.title!r}", enumerate(rows, start=1)))
    return grids


def _json(file: Path, text: str) -> pd.DataFrame:
    """An object on each line, or one list of them. {"a": {"b": 1}} has the column a.b."""
    is_list = text.lstrip().startswith("[")
    records = {}
    for number, part in enumerate([text] if is_list else lines(text), start=1):
        try:
            if part.strip():
                records[number] = json.loads(part, strict=False)
        except ValueError as error:
            raise ValueError(
                f"{file}, row {number}: JSON Lines needs one whole object on each line, and "
                f"JSON one list of objects ({error}). {OTHER_WAY}"
            ) from error
    if is_list:
        records = dict(enumerate(records[1], start=1))
    for number, record in records.items():
        if not isinstance(record, dict):
            raise ValueError(f"{file}, row {number}: {record!r:.40} is no JSON object. {OTHER_WAY}")
        records[number] = dict(_flat(record))
    return pd.DataFrame([*records.values()], [*records], dtype=object)


def _flat(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    # pandas.json_normalize would turn a column's 1 into 1.0 where another row lacks it.
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _fasttext(text: str) -> Iterator[Row]:
    """The text and the label of lines such as "__label__good a warm story"."""
    for number, parts in enumerate(map(_FASTTEXT_LABEL.split, lines(text)), start=1):
        labels = parts[1::2]
        yield number, ["".join(parts[::2]), repr(labels) if labels[1:] else "".join(labels)]
