"""What every classifier shares: checked data, named classes, and their scores."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.class_weight import compute_sample_weight

from course.arguments import as_texts
from course.datasets import Reviews
from course.datasets.splitting import require_rows, with_validation
from course.scores import NO_OPINION, Score, are_unequal, class_measures


class TextClassifier(ABC):
    classes: tuple[str, ...]

    @abstractmethod
    def _probabilities(self, texts: list[str]) -> NDArray[np.floating]:
        """(texts, classes), with a row of NaN for each text that has no known token."""

    def predict(self, texts: Iterable[str]) -> NDArray[np.floating]:
        """For two classes, P(positive) per text; for more, a row of probabilities per text.

        A text with no token that the model knows gets NaN: there is nothing to judge it by.
        """
        probabilities = self._probabilities(as_texts(texts))
        return probabilities[:, 1] if len(self.classes) == 2 else probabilities

    def classify(self, texts: Iterable[str]) -> list[str | None]:
        """The name of each text's likeliest class, or None if it has no known token."""
        return [None if i == NO_OPINION else self.classes[i] for i in self._labels(texts)]

    def evaluate(self, data: Reviews) -> Score:
        """The accuracy with its error bar, and F1. A text with no known token counts as wrong."""
        require_rows(data, Reviews)
        _require_classes(data, self.classes)
        labels = self._labels(data.texts)
        measures = class_measures(data.labels, labels, self.classes)
        accuracy, low, high, margin = (measures[n] for n in ("accuracy", "low", "high", "margin"))
        lopsided = 2 * margin - (high - low) > 0.005
        bar = f"({low:.3f} to {high:.3f})" if lopsided else f"± {margin:.3f}"
        summary = f"accuracy {accuracy:.3f} {bar}, mean F1 {measures['f1']:.3f} "
        summary += f"on {len(data):,} texts of {data.name}"
        if unread := int((labels == NO_OPINION).sum()):
            summary += f" ({unread:,} with no known token, counted as wrong)"
        if are_unequal(data.labels):
            summary += f"; {measures['commonest']}"
        return Score(accuracy, summary, **measures, unread=unread, data=data.name)

    def _labels(self, texts: Iterable[str]) -> NDArray[np.intp]:
        probabilities = self._probabilities(as_texts(texts))
        return np.where(np.isnan(probabilities[:, 0]), NO_OPINION, probabilities.argmax(axis=1))


def training_data(train: Reviews, validation: Reviews | None, seed: int) -> tuple[Reviews, Reviews]:
    """Check both parts. If `validation` is missing, hold out a tenth of `train` for it."""
    require_rows(train, Reviews)
    if len(present := np.unique(train.labels)) < 2:
        raise ValueError(
            f"Every training text is {train.classes[present[0]]!r}. "
            "Pass texts of at least two classes."
        )
    train, validation = with_validation(Reviews, train, validation, seed)
    _require_classes(validation, train.classes)
    return train, validation


def row_weights(labels: NDArray[np.integer], balance: bool = True) -> NDArray[np.float32]:
    """With `balance`, the rows of each class weigh the same in all. The mean weight is 1."""
    return compute_sample_weight("balanced" if balance else None, labels).astype(np.float32)


def _require_classes(reviews: Reviews, classes: tuple[str, ...]) -> None:
    moved = any(
        name in classes and classes.index(name) != i for i, name in enumerate(reviews.classes)
    )
    if moved or reviews.labels.max() >= len(classes):
        raise ValueError(
            f"These texts have the classes {reviews.classes}, and the model has {classes}. "
            "Pass labels that are numbered as in training."
        )
