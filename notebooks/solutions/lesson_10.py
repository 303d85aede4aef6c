"""Solutions for lesson 10."""

from collections import Counter

import numpy as np


def masked_accuracy(labels: np.ndarray, guesses: np.ndarray) -> float:
    return (labels == guesses)[labels != 0].mean()


def most_frequent_tag(words: list[str], tags: list[str], word: str) -> str:
    own = [tag for other, tag in zip(words, tags, strict=True) if other == word]
    return Counter(own or tags).most_common(1)[0][0]


def masked_loss(labels: np.ndarray, probabilities: np.ndarray) -> float:
    rows, steps = np.nonzero(labels)
    return -np.log(probabilities[rows, steps, labels[rows, steps]]).mean()
