"""Solutions for lesson 19."""

import numpy as np


def majority_accuracy(train_labels: np.ndarray, test_labels: np.ndarray) -> float:
    return np.mean(test_labels == np.bincount(train_labels).argmax())


def count_leaks(train_texts: list[str], test_texts: list[str]) -> int:
    def plain(text: str) -> str:
        return " ".join(text.lower().split())

    known = set(map(plain, train_texts))
    return sum(plain(text) in known for text in test_texts)


def balanced_accuracy(labels: np.ndarray, guesses: np.ndarray) -> float:
    return np.mean([np.mean(guesses[labels == label] == label) for label in np.unique(labels)])
