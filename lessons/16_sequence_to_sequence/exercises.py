"""The exercises of lesson 16, sequence to sequence."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from course.classroom.checks import Answer, exercise, expect, slip


def teacher_forcing(ids: list[int]) -> tuple[list[int], list[int]]:
    return [1, *ids], [*ids, 3]


@exercise("16-teacher", solution=teacher_forcing)
@slip("[1, *ids], [*ids, 3]", "[*ids, 3], [1, *ids]", hint="swapped")
def check_teacher(answer: Answer) -> None:
    for ids in ([7, 5, 9], [4], []):
        mistakes = {
            "the two lists are swapped.": ([*ids, 3], [1, *ids]),
            "the labels are the inputs, so it would learn to copy.": ([1, *ids, 3], [1, *ids, 3]),
            "it would never learn to stop.": ([1, *ids][:-1], ids),
        }
        hint = "each label is the token that comes after the input in the same place."
        expect(answer, (ids,), ([1, *ids], [*ids, 3]), hint, mistakes)


def ngram_precision(output: list[str], reference: list[str], n: int) -> float:
    ours, theirs = (
        Counter(tuple(words[i : i + n]) for i in range(len(words) - n + 1))
        for words in (output, reference)
    )
    return sum(min(count, theirs[gram]) for gram, count in ours.items()) / ours.total()


@exercise("16-precision", solution=ngram_precision)
@slip("min(count, theirs[gram])", "count * (gram in theirs)", hint="no more often")
def check_precision(answer: Answer) -> None:
    reference = ["the", "puppy", "is", "on", "the", "bed"]
    repeats = "an n-gram counts no more often than the reference has it."
    for output, n, right, mistakes in (
        ("the puppy sleeps", 1, 2 / 3, {"divide by the output's n-grams.": 2 / 6}),
        ("the the the the", 1, 2 / 4, {repeats: 1, "the reference has this word twice.": 1 / 4}),
        ("on the bed is the puppy", 2, 3 / 5, {"six words make five bigrams.": 3 / 6}),
        ("the bed the bed the", 2, 1 / 4, {repeats: 2 / 4}),
        ("puppy is on a bed", 3, 1 / 3, {}),
    ):
        hint = "count runs of n words on both sides."
        expect(answer, (output.split(), reference, n), right, hint, mistakes)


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


@exercise("16-greedy", solution=greedy_decode)
@slip("chances, state =", "chances, _ =", hint="handed on")
def check_greedy(answer: Answer) -> None:
    def step(token: int, state: int) -> tuple[np.ndarray, int]:
        """Writes 4, 5, 6, 4, ... until the state has counted down to zero."""
        best = 3 if state == 0 else {1: 4, 4: 5, 5: 6}.get(int(token), 4)
        return 0.05 + 0.65 * (np.arange(7) == best), state - 1

    for state, limit, right in ((2, 5, [4, 5]), (0, 5, []), (9, 4, [4, 5, 6, 4])):
        mistakes = {
            "leave the end token out.": [*right, 3],
            "leave the start token out.": [1, *right],
            "feed each token back in.": [4] * len(right),
            "it never ends. Is the new state handed on?": [4, 5, 6, 4, 5][:limit],
        }
        expect(answer, (step, state, limit), right, "stop at the end token or the limit.", mistakes)
