"""Solutions for lesson 05."""

import numpy as np


def reach(factor: float, floor: float) -> int:
    steps = 0
    while factor**steps >= floor:
        steps += 1
    return steps


def clip(gradient: np.ndarray, limit: float) -> np.ndarray:
    length = np.linalg.norm(gradient)
    return gradient * limit / length if length > limit else gradient


def gradient_of_last_state(xs: list[float], w: float) -> float:
    h = [0.0]
    for x in xs:
        h.append(np.tanh(x + w * h[-1]))
    gradient, d_h = 0.0, 1.0
    for t in range(len(xs), 0, -1):
        d_z = d_h * (1 - h[t] ** 2)
        gradient += d_z * h[t - 1]
        d_h = d_z * w
    return gradient
