"""Solutions for lesson 03."""

import numpy as np


def count_simple_rnn(inputs: int, units: int) -> int:
    return inputs * units + units * units + units


def step(
    x: np.ndarray, h: np.ndarray, W_xh: np.ndarray, W_hh: np.ndarray, b_h: np.ndarray
) -> np.ndarray:
    return np.tanh(x @ W_xh + h @ W_hh + b_h)


def last_real_state(states: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    return states[np.arange(len(states)), lengths - 1]


def delay_line(units: int) -> np.ndarray:
    W_hh = np.zeros((units, units))
    for unit in range(units - 1):
        W_hh[unit, unit + 1] = 1  # each unit hands its number to the next
    return W_hh
