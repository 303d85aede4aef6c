"""Solutions for lesson 11."""

import numpy as np


def sigmoid(x: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-x))


def noise_distribution(counts: np.ndarray) -> np.ndarray:
    weights = counts**0.75
    return weights / weights.sum()


def path_probability(v: np.ndarray, fork_vectors: np.ndarray, turns: np.ndarray) -> float:
    branch_1 = sigmoid(fork_vectors @ v)
    return np.where(turns == 1, branch_1, 1 - branch_1).prod()


def updated_vector(v: np.ndarray, u: np.ndarray, rate: float) -> np.ndarray:
    labels = np.arange(len(u)) == 0
    return v + rate * (labels - sigmoid(u @ v)) @ u
