"""Labelled texts, and their split into train, validation and test."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course.arguments import as_texts
from course.text import normalize


class Reviews:
    """Texts with one label each. Label `i` means `classes[i]`; of two classes, 1 is positive.

    Index it with a slice or an array of positions to get a part: `reviews[:1000]`.
    """

    def __init__(
        self,
        texts: Iterable[str],
        labels: ArrayLike,
        classes: Sequence[str] | None = None,
        name: str = "your reviews",
    ) -> None:
        self.texts = as_texts(texts, allow_none=True)
        self.labels = _as_labels(labels, len(self.texts))
        needed = int(self.labels.max(initial=1)) + 1
        if classes is None:
            classes = ("negative", "positive") if needed == 2 else [*map(str, range(needed))]
        if len(classes) < needed:
            raise ValueError(f"Labels run from 0 to {needed - 1}. Pass {needed} class names.")
        self.classes = tuple(classes)
        self.name = name

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, rows: slice | ArrayLike) -> "Reviews":
        positions = np.atleast_1d(np.arange(len(self))[rows])  # type: ignore[index]
        texts = [self.texts[i] for i in positions]
        return Reviews(texts, self.labels[positions], self.classes, self.name)

    def __repr__(self) -> str:
        return f"<{len(self):,} texts of {self.name}>"

    def first_copies(self) -> NDArray[np.intp]:
        """For each text, the position at which it first occurs."""
        first: dict[str, int] = {}
        keys = (normalize(text).strip() for text in self.texts)
        return np.fromiter((first.setdefault(key, i) for i, key in enumerate(keys)), np.intp)


def _as_labels(labels: ArrayLike, count: int) -> NDArray[np.int32]:
    array = np.asarray(labels)
    if array.shape != (count,):
        raise ValueError(f"{count} texts, but labels of shape {array.shape}. Pass one per text.")
    if array.dtype.kind not in "biuf" or not np.isin(array, range(1000)).all():
        raise ValueError(
            "Pass labels as whole numbers from 0 to 999 (0 negative, 1 positive), "
            "and any names for them as classes=[...]."
        )
    return array.astype(np.int32)


@dataclass(frozen=True)
class Splits:
    """Learn from `train`, choose settings on `validation`, and score once on `test`."""

    train: Reviews
    validation: Reviews
    test: Reviews


def shuffled(rows: NDArray[np.intp], seed: int = 0) -> NDArray[np.intp]:
    # NumPy promises that RandomState, unlike default_rng, draws alike in every release.
    return np.random.RandomState(seed).permutation(rows)


def split(data: Reviews, seed: int = 0, *, validation: float = 0.1, test: float = 0.1) -> Splits:
    """Split at random, each class in the same shares. Copies of a text stay in one part."""
    if not isinstance(data, Reviews):
        raise TypeError(f"Pass datasets.Reviews(texts, labels), not a {type(data).__name__}.")
    if min(validation, test) < 0 or validation + test >= 1:
        raise ValueError("Pass shares for validation and test from 0 up, with a sum below 1.")
    as_texts(data.texts)
    first_copies = data.first_copies()
    distinct = shuffled(np.unique(first_copies), seed)
    part = np.zeros(len(data), int)  # 0 train, 1 validation, 2 test
    for label in np.unique(data.labels):
        rows = distinct[data.labels[distinct] == label]
        held_out = np.ceil(np.array([validation, test]) * len(rows)).astype(int)
        if held_out.sum() >= len(rows):
            raise ValueError(
                f"Class {data.classes[label]!r} has {len(rows)} distinct texts, too few to "
                "split. Pass more texts of it."
            )
        part[rows] = np.repeat([0, 1, 2], [len(rows) - held_out.sum(), *held_out])
    part = part[first_copies]
    return Splits(*(data[shuffled(np.flatnonzero(part == i), seed)] for i in range(3)))
