"""Solutions for lesson 15."""

from itertools import pairwise

import numpy as np


def perplexity(chances: np.ndarray) -> float:
    return np.exp(-np.log(chances).mean())


def with_temperature(logits: np.ndarray, tau: float) -> np.ndarray:
    weights = np.exp((logits - logits.max()) / tau)
    return weights / weights.sum()


def bigram_table(rows: list[list[int]], size: int) -> np.ndarray:
    counts = np.ones((size, size))
    for row in rows:
        for previous, following in pairwise(row):
            counts[previous, following] += 1
    return counts / counts.sum(axis=1, keepdims=True)
