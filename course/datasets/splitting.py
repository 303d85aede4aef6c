"""Splitting any kind of data into train, validation and test."""

from dataclasses import dataclass
from math import ceil
from typing import Any, Generic

import numpy as np
from numpy.typing import NDArray

from course.datasets.kinds.rows import Data, Rows


@dataclass(frozen=True)
class Splits(Generic[Data]):
    """Learn from `train`, choose settings on `validation`, and score once on `test`."""

    train: Data
    validation: Data
    test: Data


def shuffled(rows: NDArray[np.intp], seed: int = 0) -> NDArray[np.intp]:
    # NumPy promises that RandomState, unlike default_rng, draws alike in every release.
    return np.random.RandomState(seed).permutation(rows)


def split(data: Data, seed: int = 0, *, validation: float = 0.1, test: float = 0.1) -> Splits[Data]:
    """Split the rows at random, each class in the same shares.

    Copies of a text stay in one part. So do pairs with one source, and whole documents.
    """
    if not isinstance(data, Rows):
        raise TypeError(
            f"Pass datasets.Reviews, Pairs, Tagged or Texts, not a {type(data).__name__}."
        )
    if min(validation, test) < 0 or validation + test >= 1:
        raise ValueError("Pass shares for validation and test from 0 up, with a sum below 1.")
    require_rows(data, Rows)
    groups = data.groups()
    return split_groups(data, groups, np.bincount(groups), seed, validation, test)


def split_groups(
    data: Data,
    groups: NDArray[np.intp],
    sizes: NDArray[np.intp] | None = None,
    seed: int = 0,
    validation: float = 0.1,
    test: float = 0.1,
) -> Splits[Data]:
    """Deal whole groups into the parts. A group counts as its entry of `sizes`, or else as 1."""
    sizes = np.ones(len(data), np.intp) if sizes is None else sizes
    distinct = shuffled(np.unique(groups), seed)[::-1]
    part = np.zeros(len(data), int)  # 0 train, 1 validation, 2 test
    for name, belongs in data.strata().items():
        left = firsts = distinct[belongs[distinct]]
        if len(firsts) <= bool(validation) + bool(test):
            raise ValueError(
                f"{name} has {len(firsts)} distinct {data.noun}, too few to split. Pass more."
            )
        for number, share, to_leave in ((2, test, 1 + bool(validation)), (1, validation, 1)):
            wanted = ceil(share * sizes[firsts].sum())
            part[left[_filling(sizes[left], wanted)[: len(left) - to_leave]]] = number
            left = left[part[left] == 0]
    part = part[groups]
    return Splits(*(data[shuffled(np.flatnonzero(part == i), seed)] for i in range(3)))


def _filling(sizes: NDArray[np.intp], wanted: int) -> list[int]:
    """The first groups that each bring a part nearer to its size; failing that, the smallest."""
    taken, missing = [], wanted
    for position, size in enumerate(sizes.tolist()):
        if size < 2 * missing:
            taken.append(position)
            missing -= size
    return taken or [int(sizes.argmin())] * bool(wanted)


def require_rows(data: Any, kind: type[Rows]) -> None:
    """Refuse data of another kind, or with no rows."""
    if not isinstance(data, kind):
        raise TypeError(
            f"Pass datasets.{kind.__name__}, such as the .train of a split, "
            f"not a {type(data).__name__}."
        )
    if not len(data):
        raise ValueError(f"There are no {data.noun}. Pass at least one.")


def with_validation(
    kind: type[Data], train: Data, validation: Data | None, seed: int
) -> tuple[Data, Data]:
    """Check both parts. If `validation` is missing, hold out a tenth of `train` for it."""
    require_rows(train, kind)
    if validation is None:
        parts = split(train, seed, test=0)
        return parts.train, parts.validation
    require_rows(validation, kind)
    return train, validation
