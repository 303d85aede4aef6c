"""Labelled texts."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course.arguments import as_texts
from course.datasets.kinds.rows import Rows

MOST_CLASSES = 1000


class Reviews(Rows):
    """Texts with one label each. Label `i` means `classes[i]`; of two classes, 1 is positive.

    Index it with a slice or an array of positions to get a part: `reviews[:1000]`.
    """

    columns, noun = ("texts", "labels"), "texts"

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
        self.classes = tuple(map(_plain, classes))
        super().__init__(name)

    def strata(self) -> dict[str, NDArray[np.bool_]]:
        return {f"Class {self.classes[i]!r}": self.labels == i for i in np.unique(self.labels)}


def _plain(name: Any) -> Any:
    """A class's name as it will come back from a saved file: a number, or else a string."""
    name = name.item() if isinstance(name, np.generic) else name
    return name if type(name) in (int, float, bool) else str(name)


def _as_labels(labels: ArrayLike, count: int) -> NDArray[np.int32]:
    array = np.asarray(labels)
    if array.shape != (count,):
        raise ValueError(f"{count} texts, but labels of shape {array.shape}. Pass one per text.")
    if array.dtype.kind not in "biuf" or not np.isin(array, range(MOST_CLASSES)).all():
        raise ValueError(
            "Pass labels as whole numbers from 0 to 999 (0 negative, 1 positive), "
            "and any names for them as classes=[...]."
        )
    return array.astype(np.int32)
