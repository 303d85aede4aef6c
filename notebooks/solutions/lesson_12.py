"""Solutions for lesson 12."""

import numpy as np


def ratio(X: np.ndarray, i: int, j: int, k: int) -> float:
    chances = X / X.sum(axis=1, keepdims=True)
    return chances[i, k] / chances[j, k]


def count_pairs(ids: list[int], size: int, window: int) -> np.ndarray:
    X = np.zeros((size, size))
    for distance in range(1, window + 1):
        for left, right in zip(ids, ids[distance:], strict=False):
            X[left, right] += 1 / distance
    return X + X.T


def glove_loss(
    X: np.ndarray, w: np.ndarray, w_tilde: np.ndarray, b: np.ndarray, b_tilde: np.ndarray
) -> float:
    seen = X > 0
    fitted = w @ w_tilde.T + b[:, None] + b_tilde
    weights = np.minimum(1, (X[seen] / 10) ** 0.75)
    return (weights * (fitted[seen] - np.log(X[seen])) ** 2).sum()
