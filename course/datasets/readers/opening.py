"""Telling the format of what a reader was given."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from course.datasets.readers import records
from course.datasets.readers.decoding import OTHER_WAY, read_text, suffix
from course.datasets.readers.grids import SEPARATORS, Grid, lines, separated, sheets
from course.paths import FilePath

Data: TypeAlias = FilePath | pd.DataFrame
_WORKBOOKS = (".xlsx", ".xlsm")
_JSON = (".json", ".jsonl", ".ndjson")


@dataclass
class Opened:
    """Every way in which some data could be a table."""

    name: str
    grids: list[Grid]
    suffix: str = ""
    text: str | None = None  # of a file that could also be something other than a table
    other_way: str = OTHER_WAY  # what to advise if it is none that we can read

    @property
    def is_spreadsheet(self) -> bool:
        """Whether it is of a kind that usually has names above its columns."""
        return self.text is None or self.suffix == ".csv"


def as_file(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(
            f"Pass the path of a file, or a pandas DataFrame, not a {type(path).__name__}. "
            "Lists go straight into datasets.Reviews, Pairs, Tagged or Texts."
        )
    return Path(path).expanduser()


def open_data(
    data: Data, encoding: str | None, sheet: str | None, *, keep_spaces: bool = False
) -> Opened:
    if isinstance(data, pd.DataFrame | pd.Series):
        grid = records.from_frame("The DataFrame", pd.DataFrame(data))
        return Opened("your DataFrame", [grid], other_way="")
    file = as_file(data)
    if file.is_dir():
        raise IsADirectoryError(f"{file} is a folder. Pass the name of a file.")
    if file.suffix.lower() in _WORKBOOKS:
        return Opened(file.name, sheets(file, sheet))
    text = read_text(file, encoding)
    first = next(filter(str.strip, lines(text)), "")
    if suffix(file) in _JSON or first.startswith('{"'):
        return Opened(file.name, [records.from_json(file, text)])
    if re.search(r"^__label__[^\s,]+\s|\s__label__\S+$", first):
        return Opened(file.name, [records.from_fasttext(file, text)])
    grids = [separated(str(file), text, each, keep_spaces=keep_spaces) for each in SEPARATORS]
    return Opened(file.name, grids, suffix(file), text)


def open_aligned(paths: tuple[FilePath, ...] | list[FilePath], encoding: str | None) -> Opened:
    if len(paths) != 2:
        raise ValueError(
            f"Pass two aligned files, not {len(paths)} items. Lists of sentences go straight "
            "into datasets.Pairs(sources, targets)."
        )
    files = [*map(as_file, paths)]
    return Opened(" and ".join(f.name for f in files), [records.from_aligned(files, encoding)])
