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
        self, take: Callable[..., Any], lengths: Integers, size: int, unit: Unit, shuffle: bool
    ) -> None:
        super().__init__()
        self._take, self._lengths = take, lengths
        self._groups = group_by_length(lengths[-1], size, unit)
        self.widths = np.array([lengths[-1, rows[-1]] for rows in self._groups])  # ascending
        # Keras takes a width that the first two batches share for fixed. Show it both extremes.
        self._order = np.roll(np.arange(len(self)), 1)
        # Seeded from NumPy's global generator, which keras.utils.set_random_seed sets.
        self._random = np.random.default_rng(np.random.randint(2**31)) if shuffle else None  # noqa: NPY002

    def __len__(self) -> int:
        return len(self._groups)

    def limit_to(self, widths: Sequence[int]) -> None:
        """Round every length up to one of the sorted `widths`, or to the longest."""
        longest = self._lengths.max()
        allowed = np.array([*(width for width in widths if width < longest), longest])
        self._lengths = allowed[np.searchsorted(allowed, self._lengths)]

    def on_epoch_begin(self) -> None:
        if self._random is not None:
            jitter = 2 * self._random.random(self._lengths.shape[1])
            rows = np.lexsort((self._lengths[0] + jitter, self._lengths[-1]))
            self._groups = np.split(rows, np.cumsum([*map(len, self._groups)])[:-1])
            self._order = self._random.permutation(len(self))

    def __getitem__(self, index: int) -> Any:
        rows = self._groups[self._order[index]]
        widths = self._lengths[:, rows].max(axis=1)
        if index == 1 and len(widths) > 1:  # one column's extremes need not be another's
            first = self._lengths[:, self._groups[self._order[0]]].max(axis=1)
            widths += (widths == first) & (np.ptp(self._lengths, axis=1) > 0)
        return self._take(rows, *widths)
