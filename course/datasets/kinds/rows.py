"""What all kinds of data share."""

import copy
from collections.abc import Hashable, Iterable, Mapping
from types import MappingProxyType
from typing import Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course.text import normalize


class Rows:
    """Columns of equal length. Index with a slice or an array of positions to get a part."""

    columns: tuple[str, ...]  # the attributes that hold one item for each row
    noun: str
    skipped: Mapping[str, int] = MappingProxyType({})  # what a reader left out of a file, by cause

    def __init__(self, name: str) -> None:
        """Call this once the columns are set."""
        self.name = name
        sizes = {column: len(getattr(self, column)) for column in self.columns}
        if len(set(sizes.values())) > 1:
            counts = ", ".join(f"{size} {column}" for column, size in sizes.items())
            raise ValueError(f"The lists differ in length: {counts}. Pass one for each.")

    def __len__(self) -> int:
        return len(getattr(self, self.columns[0]))

    def __getitem__(self, rows: slice | ArrayLike) -> Self:
        positions = np.atleast_1d(np.arange(len(self))[rows])  # type: ignore[index]
        part = copy.copy(self)
        for column in self.columns:
            items = getattr(self, column)
            is_list = isinstance(items, list)
            setattr(part, column, [items[i] for i in positions] if is_list else items[positions])
        return part

    def __repr__(self) -> str:
        return f"<{len(self):,} {self.noun} of {self.name}>"

    def groups(self) -> NDArray[np.intp]:
        """For each row, the first of those that a split keeps with it: the copies of its text."""
        return first_of_each(normalize(text).strip() for text in getattr(self, self.columns[0]))

    def strata(self) -> dict[str, NDArray[np.bool_]]:
        """The sets of rows, by name, that are each split in the same shares."""
        return {"The data": np.ones(len(self), bool)}


Data = TypeVar("Data", bound=Rows)


def first_of_each(keys: Iterable[Hashable]) -> NDArray[np.intp]:
    """For each key, the position at which it first occurs."""
    first: dict[Hashable, int] = {}
    return np.fromiter((first.setdefault(key, i) for i, key in enumerate(keys)), np.intp)
