"""The exercises of lesson 09, a strong classifier."""

import numpy as np

from course.classroom.checks import Answer, exercise, expect, slip


def error_bar(accuracy: float, count: int) -> float:
    # For ±0.005 at 0.89, count = 0.89 * 0.11 * (1.96 / 0.005) ** 2, or about 15,000 reviews.
    return 1.96 * (accuracy * (1 - accuracy) / count) ** 0.5


@exercise("09-margin", solution=error_bar)
@slip("1.96 * ", "", hint="one standard error")
def check_margin(answer: Answer) -> None:
    for accuracy, count, right in ((0.5, 100, 0.098), (0.9, 2500, 0.01176), (0.8, 16, 0.196)):
        mistakes = {
            "that is one standard error. How many cover 95%?": right / 1.96,
            "that is the whole width of the interval. Return half of it.": right * 2,
            "that is right, but rounded. Return every digit.": round(right, 3),
            "close: use 1.96, not 2.": right / 1.96 * 2,
            "the square root is missing.": right**2 / 1.96,
        }
        expect(answer, (accuracy, count), right, "follow the formula in the lesson.", mistakes)


def max_over_time(states: np.ndarray, mask: np.ndarray) -> np.ndarray:
    return np.where(mask[:, :, None], states, -np.inf).max(axis=1)


@exercise("09-pooling", solution=max_over_time)
@slip("-np.inf", "0", hint="still beats")
@slip("-np.inf", "-1", hint="below -1")
def check_pooling(answer: Answer) -> None:
    random = np.random.default_rng(0)
    for rows, lowest in (([[1, 1, 0], [1, 0, 0]], -1), ([[1, 1, 1], [0, 0, 1], [0, 1, 1]], -50)):
        mask = np.array(rows, bool)
        states = random.uniform(lowest, lowest / 10, (*mask.shape, 2)).round(1)
        states[~mask] = 0.9
        right = [row[real].max(axis=0) for row, real in zip(states, mask, strict=True)]
        mistakes = {
            "padded steps took part. Use the mask.": states.max(axis=1),
            "a padded step set to 0 still beats a negative state. What loses to all?": (
                states * mask[..., None]
            ).max(axis=1),
            "states can lie below -1.": np.where(mask[..., None], states, -1).max(axis=1),
            "the padding may be on either side.": [
                row[: real.sum()].max(axis=0) for row, real in zip(states, mask, strict=True)
            ],
        }
        expect(answer, (states, mask), right, "return shape (batch, units).", mistakes)


def steps_computed(lengths: list[int], batch_size: int) -> int:
    ordered = sorted(lengths)
    batches = [ordered[first : first + batch_size] for first in range(0, len(ordered), batch_size)]
    return sum(len(batch) * max(batch) for batch in batches)


@exercise("09-batches", solution=steps_computed)
@slip("sorted(lengths)", "lengths", hint="Sort first")
def check_batches(answer: Answer) -> None:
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
