"""The one kind of result that `evaluate` gives, for every model and baseline of every task."""

from typing import Any, Self

from scipy.stats import binomtest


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


def accuracy_of(right: int, count: int) -> dict[str, Any]:
    """An accuracy with Wilson's 95% interval, which stays honest for few items or no mistake."""
    accuracy = right / count
    low, high = map(float, binomtest(right, count).proportion_ci(method="wilson"))
    margin = max(accuracy - low, high - accuracy)
    return {"accuracy": accuracy, "low": low, "high": high, "margin": margin, "count": count}
