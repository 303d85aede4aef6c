"""Solutions for lesson 07."""

import numpy as np


def count_gru(inputs: int, units: int) -> int:
    return 3 * (inputs * units + units * units + 2 * units)


def lstm_update(
    z_i: np.ndarray, z_f: np.ndarray, z_g: np.ndarray, z_o: np.ndarray, c: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    i, f, o = (1 / (1 + np.exp(-z)) for z in (z_i, z_f, z_o))
    c = f * c + i * np.tanh(z_g)
    return o * np.tanh(c), c


def forget_bias(steps: int) -> float:
    gate = 0.5 ** (1 / steps)
    return np.log(gate / (1 - gate))  # the inverse of the sigmoid
