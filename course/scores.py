"""The one kind of result that `evaluate` gives, for every model and baseline of every task."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.stats import binomtest

NO_OPINION = -1


class Score(float):
    """A task's main measure as a plain number, with all its measures as attributes.

    Each has `.count`, of the items that were scored, and `.data`, their name. It prints as a line.
    """

    def __new__(cls, value: float, *_summary: str, **_measures: Any) -> Self:
        return super().__new__(cls, value)

    def __init__(self, value: float, summary: str, **measures: Any) -> None:
        self._summary = summary
        vars(self).update(measures)

    def __repr__(self) -> str:
        return self._summary

    def __getattr__(self, name: str) -> Any:
        measures = ", ".join(each for each in vars(self) if not each.startswith("_"))
        raise AttributeError(f"This score has no {name}. It has {measures}.")


def class_measures(
    true: NDArray[np.integer], said: NDArray[np.integer], classes: Sequence[Any]
) -> dict[str, Any]:
    """All measures of a choice among `classes`, by their numbers. NO_OPINION is always wrong.

    Means are over the classes that are true or said at least once.
    """
    size = len(classes)
    counts = np.zeros((size, size + 1), int)  # NO_OPINION goes to the last column
    np.add.at(counts, (true, said), 1)
    confusion = pd.DataFrame(counts, list(classes), [*classes, "no opinion"])
    confusion = confusion.iloc[:, : size + counts[:, -1].any()]
    table = table_of(classes, counts.diagonal(), counts[:, :size].sum(0), counts.sum(1))
    met = table[counts.sum(1) + counts[:, :size].sum(0) > 0]

    name, share = classes[counts.sum(1).argmax()], counts.sum(1).max() / len(true)
    guessed_f1 = 2 * share / (1 + share) / np.count_nonzero(counts.sum(1))
    line = f"always guessing {name!r} gets accuracy {share:.3f}"
    return {
        **accuracy_of(int(counts.trace()), len(true)),
        "precision": float(met["precision"].mean()),
        "recall": float(met["recall"].mean()),
        "f1": float(met["F1"].mean()),
        "table": met,
        "confusion": confusion.rename_axis(index="true", columns="predicted"),
        "commonest": Score(share, line, accuracy=share, f1=guessed_f1, name=name),
    }


def table_of(
    names: Sequence[Any], right: ArrayLike, said: ArrayLike, true: ArrayLike
) -> pd.DataFrame:
    """From how often each class was said rightly, said at all, and true. 0 of 0 counts as 0."""
    right, said, true = (np.asarray(each, int) for each in (right, said, true))
    columns = {
        "precision": right / np.maximum(said, 1),
        "recall": right / np.maximum(true, 1),
        "F1": 2 * right / np.maximum(said + true, 1),
        "count": true,
    }
    return pd.DataFrame(columns, list(names))


def accuracy_of(right: int, count: int) -> dict[str, Any]:
    """An accuracy with Wilson's 95% interval, which stays honest for few items or no mistake."""
    accuracy = right / count
    low, high = map(float, binomtest(right, count).proportion_ci(method="wilson"))
    margin = max(accuracy - low, high - accuracy)
    return {"accuracy": accuracy, "low": low, "high": high, "margin": margin, "count": count}


def are_unequal(labels: NDArray[np.integer]) -> bool:
    """Whether one class has over a fifth more rows than another."""
    counts = np.unique(labels, return_counts=True)[1]
    return bool(counts.max() > 1.2 * counts.min())
