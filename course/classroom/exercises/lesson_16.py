"""Checks for lesson 16, sequence to sequence."""

import numpy as np

from course.classroom.checks import Answer, exercise, expect


@exercise("16-teacher")
def teacher(answer: Answer) -> None:
    for ids in ([7, 5, 9], [4], []):
        mistakes = {
            "the two lists are swapped.": ([*ids, 3], [1, *ids]),
            "the labels are the inputs, so it would learn to copy.": ([1, *ids, 3], [1, *ids, 3]),
            "it would never learn to stop.": ([1, *ids][:-1], ids),
        }
        hint = "each label is the token that comes after the input in the same place."
        expect(answer, (ids,), ([1, *ids], [*ids, 3]), hint, mistakes)


@exercise("16-precision")
def precision(answer: Answer) -> None:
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


@exercise("16-greedy")
def greedy(answer: Answer) -> None:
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
