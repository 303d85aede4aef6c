"""Batches of rows that are about equally long, so that few steps are spent on padding."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal

import keras
import numpy as np
from numpy.typing import NDArray

from course.text import pad

Integers = NDArray[np.intp]
Column = Sequence[NDArray[Any]]  # for each row an array, whose first axis may vary in length
Unit = Literal["rows", "tokens", "padded tokens"]


def group_by_length(lengths: Integers, size: int, unit: Unit) -> list[Integers]:
    """The positions of the rows from the shortest to the longest, cut into batches of `size`.

    Counting tokens gives each update as much to learn from. Counting padding too bounds memory.
    """
    order = np.argsort(lengths, kind="stable")
    if unit == "rows":
        return np.split(order, range(size, len(order), size))
    if unit == "tokens":
        return np.split(order, np.flatnonzero(np.diff(lengths[order].cumsum() // size)) + 1)
    batches, order = [], order[lengths[order] > 0]
    while len(order):
        count = -(-size // lengths[order[-1]])
        batches.append(order[-count:])
        order = order[:-count]
    return batches[::-1]


def padded_batches(rows: Column, tokens: int) -> Iterator[tuple[list[int], NDArray[Any]]]:
    """For scoring: the positions of some rows, and those rows padded to about `tokens` in all.

    Empty rows are left out.
    """
    lengths = np.array([len(row) for row in rows], int)
    for batch in reversed(group_by_length(lengths, tokens, "padded tokens")):
        yield batch.tolist(), pad([rows[i] for i in batch])


class Batches(keras.utils.PyDataset):
    """For training: `take(rows, *widths)` of each group. With `shuffle`, new groups every epoch.

    `lengths` has a line for each column that needs a width of its own, as a source and its target
    do: (columns, rows). Rows are grouped by the last line, then roughly by the first.
    """

    def __init__(
        self,
        take: Callable[..., Any],
        lengths: Integers,
        size: int,
        unit: Unit,
        *,
        shuffle: bool,
        devices: int = 1,
    ) -> None:
        super().__init__()
        self._take, self._lengths, self._devices = take, lengths, devices
        groups = group_by_length(lengths[-1], size, unit)
        rows, self._cuts = np.concatenate(groups), np.cumsum([*map(len, groups)])[:-1]
        if devices > 1:
            # Keras fails unless the devices get equal shares of an epoch's first batch. So only
            # the last group may be uneven, it is not the only one, and it never goes first.
            cuts = self._cuts if len(groups) > 1 else np.array([len(rows) // 2])
            even = np.unique(np.maximum(cuts // devices, 1) * devices)
            self._cuts = even[even < len(rows)]
        self._groups = np.split(rows, self._cuts)
        # Seeded from NumPy's global generator, which keras.utils.set_random_seed sets.
        self._random = np.random.default_rng(np.random.randint(2**31)) if shuffle else None  # noqa: NPY002
        self.rewind()

    def __len__(self) -> int:
        return len(self._groups)

    @property
    def widths(self) -> Integers:
        """The longest row of each batch, in ascending order."""
        return np.array([self._lengths[-1, rows].max() for rows in self._groups])

    def limit_to(self, widths: Sequence[int]) -> None:
        """Round every length up to one of the sorted `widths`, or to the longest."""
        longest = self._lengths.max()
        allowed = np.array([*(width for width in widths if width < longest), longest])
        self._lengths = allowed[np.searchsorted(allowed, self._lengths)]

    def rewind(self) -> None:
        """Show both extremes first: Keras takes a width that two batches share for fixed."""
        self._order = np.roll(np.arange(len(self)), 1)

    def on_epoch_begin(self) -> None:
        if self._random is not None:
            jitter = 2 * self._random.random(self._lengths.shape[1])
            rows = np.lexsort((self._lengths[0] + jitter, self._lengths[-1]))
            self._groups = np.split(rows, self._cuts)
            self._order = self._random.permutation(len(self))
        if len(self._groups[self._order[0]]) % self._devices:
            self._order = np.roll(self._order, -1)

    def __getitem__(self, index: int) -> Any:
        rows = self._groups[self._order[index]]
        widths = self._lengths[:, rows].max(axis=1)
        if index == 1 and len(widths) > 1:  # one column's extremes need not be another's
            first = self._lengths[:, self._groups[self._order[0]]].max(axis=1)
            widths += (widths == first) & (np.ptp(self._lengths, axis=1) > 0)
        return self._take(rows, *widths)
