"""The exercises of lesson 15, the next word."""

from itertools import pairwise

import numpy as np

from course.classroom.checks import Answer, exercise, expect, slip


def perplexity(chances: np.ndarray) -> float:
    return np.exp(-np.log(chances).mean())


@exercise("15-perplexity", solution=perplexity)
@slip("np.exp(-np.log", "(-np.log", hint="mean loss")
def check_perplexity(answer: Answer) -> None:
    for chances, right in (([0.5, 0.125], 4), ([0.1, 1, 0.01], 10), ([0.2] * 600, 5)):
        mistakes = {
            "that is the mean loss. One step is left.": np.log(right),
            "average the logarithms, and not the probabilities.": 1 / np.mean(chances),
            "mind the sign.": 1 / right,
        }
        hint = "take the mean of the logarithms; a long product would round to zero."
        expect(answer, (np.array(chances),), right, hint, mistakes)


def with_temperature(logits: np.ndarray, tau: float) -> np.ndarray:
    weights = np.exp((logits - logits.max()) / tau)
    return weights / weights.sum()


@exercise("15-temperature", solution=with_temperature)
@slip(" - logits.max()", "", hint="overflow")
def check_temperature(answer: Answer) -> None:
    odds = np.array([1, 4, 9])
    for tau in (0.5, 2):
        right = odds ** (1 / tau) / (odds ** (1 / tau)).sum()
        mistakes = {
            "divide by tau, and do not multiply.": odds**tau / (odds**tau).sum(),
            "the temperature has no effect.": odds / odds.sum(),
        }
        expect(answer, (np.log(odds), tau), right, "take the softmax of logits / tau.", mistakes)
    hint = "large logits overflow. Subtracting one number from all of them changes no softmax."
    with np.errstate(all="ignore"):
        for tau in (0.5, 2):
            right = odds ** (1 / tau) / (odds ** (1 / tau)).sum()
            expect(answer, (np.log(odds) + 1000, tau), right, hint, {})


def bigram_table(rows: list[list[int]], size: int) -> np.ndarray:
    counts = np.ones((size, size))
    for row in rows:
        for previous, following in pairwise(row):
            counts[previous, following] += 1
    return counts / counts.sum(axis=1, keepdims=True)


@exercise("15-bigrams", solution=bigram_table)
@slip("axis=1, keepdims=True", "axis=0", hint="column")
def check_bigrams(answer: Answer) -> None:
    for rows, seen in (
        ([[0, 1, 1], [0, 1, 2]], np.array([[0, 2, 0], [0, 1, 1], [0, 0, 0]])),
        ([[1, 0], [1, 0, 0, 0], [1]], np.array([[2, 0], [2, 0]])),
    ):
        mistakes = {
            "those are counts. Make each row add up to 1.": seen + 1,
            "each row should add up to 1, and not each column.": (seen + 1)
            / (seen + 1).sum(axis=0),
        }
        right = (seen + 1) / (seen + 1).sum(axis=1, keepdims=True)
        expect(
            answer,
            (rows, len(seen)),
            right,
            "start at 1, and count each pair every time, within its sentence.",
            mistakes,
        )
