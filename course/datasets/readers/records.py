"""Data whose format says what its columns are: DataFrames, JSON, fastText and aligned files."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from course.datasets.readers.decoding import OTHER_WAY, decode, read_bytes
from course.datasets.readers.grids import Grid, Row, lines

_FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__(\S+)")


def from_frame(name: str, frame: pd.DataFrame) -> Grid:
    numbers = frame.index if pd.api.types.is_integer_dtype(frame.index) else range(len(frame))

    def rows() -> Iterator[Row]:
        cells = ([*map(_cell, row)] for row in frame.itertuples(index=False, name=None))
        return zip(numbers, cells, strict=False)

    return Grid(name, rows, names=[*map(_cell, frame.columns)])


def _cell(value: Any) -> str:
    """The value as it would stand in a CSV file that pandas wrote."""
    if isinstance(value, str):
        return value.replace("\r\n", "\n")
    if isinstance(value, bytes):
        return decode(value, f"The cell {value!r:.40}")
    if isinstance(value, list | tuple | np.ndarray):
        return repr([*map(_cell, value)])
    return "" if pd.isna(value) else str(value)


def from_json(file: Path, text: str) -> Grid:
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
    return from_frame(str(file), pd.DataFrame([*records.values()], [*records], dtype=object))


def _flat(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    # pandas.json_normalize would turn a column's 1 into 1.0 where another row lacks it.
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def from_fasttext(file: Path, text: str) -> Grid:
    """Lines such as "__label__good a warm story"."""

    def rows() -> Iterator[Row]:
        for number, line in enumerate(lines(text), start=1):
            parts = _FASTTEXT_LABEL.split(line)
            labels = parts[1::2]
            yield number, ["".join(parts[::2]), repr(labels) if labels[1:] else "".join(labels)]

    return Grid(str(file), rows, names=["text", "label"])


def from_aligned(files: Sequence[Path], encoding: str | None) -> Grid:
    """Two files, in which lines of the same number belong together."""
    sides = []
    for file in files:
        text = decode(read_bytes(file), file, encoding)
        # A stray carriage return inside a line must not shift all the lines after it.
        ending = "\n" if "\n" in text else "\r"
        sides.append(text.removesuffix(ending).split(ending))
    shorter, longer = sorted(sides, key=len)
    if any(map(str.strip, longer[len(shorter) :])):
        raise ValueError(
            f"{files[0]} has {len(sides[0]):,} lines, and {files[1]} has {len(sides[1]):,}. "
            "Aligned files need one line each for every pair."
        )
    return Grid(
        " and ".join(map(str, files)),
        lambda: enumerate(map(list, zip(*sides, strict=False)), start=1),
        names=["source", "target"],
    )
