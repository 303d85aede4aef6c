"""The baseline to beat: counting words."""

import numpy as np
from numpy.typing import NDArray

from course.datasets import Reviews
from course.sentiment import counting
from course.sentiment.scores import TextClassifier, training_data
from course.text import Vocabulary


class Baseline(TextClassifier):
    def __init__(
        self, counts: counting.CountingModel, classes: tuple[str, ...], vocabulary: Vocabulary
    ) -> None:
        self.counts, self.classes = counts, classes
        self._vocabulary = vocabulary  # to tell which texts are readable, as the network does

    def _probabilities(self, texts: list[str]) -> NDArray[np.floating]:
        readable = np.array([*map(self._vocabulary.readable, self._vocabulary.ids(texts))])
        return np.where(readable[:, None], np.exp(self.counts.log_probabilities(texts)), np.nan)


def baseline(
    train: Reviews, validation: Reviews | None = None, *, seed: int = 0, balance: bool = True
) -> Baseline:
    """A linear model on runs of 1 to 3 words or, where spaces don't do, of 1 to 4 characters.

    Its regularisation is chosen on `validation`. `balance` lets each class weigh the same.
    """
    train, validation = training_data(train, validation, seed)
    counts = counting.fit(train, validation, seed, balance)
    vocabulary = counts.words or Vocabulary.fit(train.texts, 4_000, subwords=True)
    return Baseline(counts, train.classes, vocabulary)
