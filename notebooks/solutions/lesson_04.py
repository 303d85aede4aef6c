"""Solutions for lesson 04."""

from typing import Any

import keras
import numpy as np


def count_fully_recurrent(inputs: int, outputs: int, hidden: int) -> int:
    reads = inputs + outputs + hidden
    return (outputs + hidden) * (reads + 1)


def run_jordan(x: np.ndarray, W_xh: np.ndarray, W_yh: np.ndarray, W_hy: np.ndarray) -> np.ndarray:
    y, outputs = np.zeros((len(x), W_hy.shape[1])), []
    for t in range(x.shape[1]):
        h = np.tanh(x[:, t] @ W_xh + y @ W_yh)
        y = np.tanh(h @ W_hy)
        outputs.append(y)
    return np.stack(outputs, axis=1)


def leaky_cell(features: int, keep: float) -> keras.layers.Layer:
    class LeakyCell(keras.layers.Layer):
        state_size = features

        def call(self, x: Any, states: list[Any]) -> tuple[Any, list[Any]]:
            h = keep * states[0] + (1 - keep) * x
            return h, [h]

    return LeakyCell()
