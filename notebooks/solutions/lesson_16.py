"""Solutions for lesson 16."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np


def teacher_forcing(ids: list[int]) -> tuple[list[int], list[int]]:
    return [1, *ids], [*ids, 3]


def ngram_precision(output: list[str], reference: list[str], n: int) -> float:
    ours, theirs = (
        Counter(tuple(words[i : i + n]) for i in range(len(words) - n + 1))
        for words in (output, reference)
    )
    return sum(min(count, theirs[gram]) for gram, count in ours.items()) / ours.total()


def greedy_decode(step: Callable, state: Any, limit: int) -> list[int]:
    token = 1
    written: list[int] = []
    while len(written) < limit:
        chances, state = step(token, state)
        token = int(np.argmax(chances))
        if token == 3:
            break
        written.append(token)
    return written
