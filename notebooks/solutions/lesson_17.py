"""Solutions for lesson 17."""

import numpy as np


def count_decodings(size: int, limit: int) -> int:
    return sum((size - 1) ** length for length in range(limit))


def best_hypothesis(hypotheses: list[list[float]], alpha: float) -> int:
    return int(np.argmax([np.log(each).sum() / len(each) ** alpha for each in hypotheses]))


def beam_step(totals: np.ndarray, log_p: np.ndarray, width: int) -> list[tuple[int, int]]:
    candidates = totals[:, None] + log_p
    best = np.argsort(-candidates, axis=None)[:width]
    return [divmod(position, log_p.shape[1]) for position in best]
