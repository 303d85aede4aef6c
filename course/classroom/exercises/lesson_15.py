"""Checks for lesson 15, the next word."""

import numpy as np

from course.classroom.checks import Answer, exercise, expect


@exercise("15-perplexity")
def perplexity(answer: Answer) -> None:
    for chances, right in (([0.5, 0.125], 4), ([0.1, 1, 0.01], 10), ([0.2] * 600, 5)):
        mistakes = {
            "that is the mean loss. One step is left.": np.log(right),
            "average the logarithms, and not the probabilities.": 1 / np.mean(chances),
            "mind the sign.": 1 / right,
        }
        hint = "take the mean of the logarithms; a long product would round to zero."
        expect(answer, (np.array(chances),), right, hint, mistakes)


@exercise("15-temperature")
def temperature(answer: Answer) -> None:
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


@exercise("15-bigrams")
def bigrams(answer: Answer) -> None:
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
