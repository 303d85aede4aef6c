"""Solutions for homework.ipynb."""

from itertools import pairwise

import numpy as np


def last_states(states: np.ndarray, ids: np.ndarray) -> np.ndarray:
    return states[np.arange(len(ids)), (ids != 0).sum(axis=1) - 1]


def stack_parameters(inputs: int, units: list[int]) -> int:
    return sum(4 * size * (below + size + 1) for below, size in pairwise([inputs, *units]))


def masked_rnn(x: np.ndarray, mask: np.ndarray, W_xh: np.ndarray, W_hh: np.ndarray) -> np.ndarray:
    h = np.zeros(len(W_hh))
    for x_t in x[mask]:
        h = np.tanh(x_t @ W_xh + h @ W_hh)
    return h
