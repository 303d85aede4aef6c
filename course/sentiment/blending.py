"""A network's opinion and a counting model's, joined. They err on different texts."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from course import storage
from course.datasets import Reviews
from course.sentiment.counting import CountingModel, Floats
from course.sentiment.scores import row_weights

_ARRAYS = [field.name for field in fields(CountingModel) if field.name != "words"]


@dataclass(frozen=True)
class Blend:
    counts: CountingModel
    shares: tuple[float, float] = (0.5, 0.5)  # by which each one's log-probabilities are multiplied

    def probabilities(self, network: Floats, texts: list[str]) -> Floats:
        joined = _joined(self.shares, network, self.counts.log_probabilities(texts))
        return np.exp(joined).astype(network.dtype)

    def tuned(self, network: Floats, validation: Reviews, balance: bool) -> Self:
        """With the shares that suit `validation` best. On few texts they stay near a half."""
        counted = self.counts.log_probabilities(validation.texts)
        weights = row_weights(validation.labels, balance)

        def loss(shares: Floats) -> float:
            right = _joined(shares, network, counted)[range(len(validation)), validation.labels]
            return 5 * np.sum((shares - 0.5) ** 2) - np.nansum(weights * right)

        first, second = minimize(loss, (0.5, 0.5), bounds=[(0, None)] * 2).x.tolist()
        return replace(self, shares=(first, second))

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {f"counts/{name}": getattr(self.counts, name) for name in _ARRAYS}

    @classmethod
    def read(cls, contents: storage.Contents) -> Self:
        keys, *floats = (contents.weights[f"counts/{name}"] for name in _ARRAYS)
        words = contents.vocabularies[1] if contents.vocabularies[1:] else None
        counts = CountingModel(words, keys, *(each.astype(np.float32) for each in floats))
        return cls(counts, tuple(contents.settings["shares"]))


def _joined(shares: Any, network: Floats, counted: Floats) -> Floats:
    logits = shares[0] * np.log(np.maximum(network, 1e-30), dtype=float) + shares[1] * counted
    return log_softmax(logits, axis=1)
