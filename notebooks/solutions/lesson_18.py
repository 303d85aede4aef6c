"""Solutions for lesson 18."""

import numpy as np


def masked_softmax(scores: np.ndarray, real: np.ndarray) -> np.ndarray:
    scores = np.where(real, scores, -np.inf)
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


def additive_scores(
    s: np.ndarray, memory: np.ndarray, w_q: np.ndarray, w_m: np.ndarray, v: np.ndarray
) -> np.ndarray:
    return np.tanh(s @ w_q + memory @ w_m) @ v


def causal_self_attention(x: np.ndarray) -> np.ndarray:
    steps, d = x.shape
    return masked_softmax(x @ x.T / np.sqrt(d), np.tri(steps, dtype=bool)) @ x
