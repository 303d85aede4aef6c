"""Solutions for lesson 09."""

import numpy as np


def error_bar(accuracy: float, count: int) -> float:
    # For ±0.005 at 0.89, count = 0.89 * 0.11 * (1.96 / 0.005) ** 2, or about 15,000 reviews.
    return 1.96 * (accuracy * (1 - accuracy) / count) ** 0.5


def max_over_time(states: np.ndarray, mask: np.ndarray) -> np.ndarray:
    return np.where(mask[:, :, None], states, -np.inf).max(axis=1)


def steps_computed(lengths: list[int], batch_size: int) -> int:
    ordered = sorted(lengths)
    batches = [ordered[first : first + batch_size] for first in range(0, len(ordered), batch_size)]
    return sum(len(batch) * max(batch) for batch in batches)
