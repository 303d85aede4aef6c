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


def gru_step(x: np.ndarray, h: np.ndarray, W_x: np.ndarray, W_h: np.ndarray) -> np.ndarray:
    x_z, x_r, x_g = np.split(x @ W_x, 3, axis=1)
    h_z, h_r, h_g = np.split(h @ W_h, 3, axis=1)
    z, r = 1 / (1 + np.exp(-x_z - h_z)), 1 / (1 + np.exp(-x_r - h_r))
    return z * h + (1 - z) * np.tanh(x_g + r * h_g)
