"""Checks for lesson 09, a strong classifier."""

import numpy as np

from course.classroom.checks import Answer, exercise, expect


@exercise("09-margin")
def margin(answer: Answer) -> None:
    for accuracy, count, right in ((0.5, 100, 0.098), (0.9, 2500, 0.01176), (0.8, 16, 0.196)):
        mistakes = {
            "that is one standard error. How many cover 95%?": right / 1.96,
            "that is the whole width of the interval. Return half of it.": right * 2,
            "close: use 1.96, not 2.": right / 1.96 * 2,
            "the square root is missing.": right**2 / 1.96,
        }
        expect(answer, (accuracy, count), right, "follow the formula in the lesson.", mistakes)


@exercise("09-pooling")
def pooling(answer: Answer) -> None:
    random = np.random.default_rng(0)
    for lengths, steps in (([2, 1], 3), ([4, 1, 3], 4)):
        mask = np.arange(steps) < np.array(lengths)[:, None]
        states = random.uniform(-1, -0.1, (len(lengths), steps, 2)).round(1)
        states[~mask] = 0.9
        right = [row[:length].max(axis=0) for row, length in zip(states, lengths, strict=True)]
        mistakes = {
            "padded steps took part. Use the mask.": states.max(axis=1),
            "a padded step set to 0 still beats a negative state. What beats nothing?": (
                states * mask[..., None]
            ).max(axis=1),
        }
        expect(answer, (states, mask), right, "return shape (batch, units).", mistakes)


@exercise("09-batches")
def batches(answer: Answer) -> None:
    for lengths, batch_size, right, mistakes in (
        ([9, 2, 8, 1], 2, 22, {
            "those are batches in the given order. Sort first.": 34,
            "you padded everything to the longest text. Each batch has its own width.": 36,
            "that counts real tokens only. The padding that is left is computed too.": 20,
            "that is one row of each batch. Every row is as wide.": 11,
        }),
        ([5, 1, 7, 3, 20], 2, 40, {
            "the last batch has fewer rows than the others.": 60,
            "you left out the last, smaller batch.": 20,
            "sort from the shortest to the longest.": 51,
        }),
        ([4, 6, 5], 8, 18, {"the last batch has fewer rows than `batch_size`.": 48}),
    ):  # fmt: skip
        hint = "a batch costs its number of rows times its longest row."
        expect(answer, (lengths, batch_size), right, hint, mistakes)
