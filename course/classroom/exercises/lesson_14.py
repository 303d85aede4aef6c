"""Checks for lesson 14, bias in word vectors."""

import numpy as np

from course.classroom.checks import Answer, exercise, expect


@exercise("14-direct")
def direct(answer: Answer) -> None:
    for words, g, cosines in (
        ([[3.0, 4], [-8, 6]], [2.0, 0], [0.6, -0.8]),
        ([[5.0, 12], [7, 0], [4, -3]], [0, -3.0], [-12 / 13, 0, 0.6]),
    ):
        mistakes = {
            "leans in opposite directions are cancelling out.": np.mean(cosines),
            "scale the words and g to length 1 first.": np.abs(np.array(words) @ g).mean(),
            "g needs scaling too.": np.abs(cosines).mean() * np.linalg.norm(g),
        }
        arguments = np.array(words), np.array(g)
        expect(answer, arguments, np.abs(cosines).mean(), "average the cosines' sizes.", mistakes)


@exercise("14-neutralise")
def neutralise(answer: Answer) -> None:
    for w, g, rest in np.array([
        [[0.6, 0.8, 0], [1, 0, 0], [0, 0.8, 0]],
        [[1, 0, 0], [-0.6, 0, 0.8], [0.64, 0, 0.48]],
    ]):  # fmt: skip
        mistakes = {
            "scale the result back to length 1.": rest,
            "take out only as much of g as the word has.": (w - g) / np.linalg.norm(w - g),
        }
        hint = "the result should have no lean along g."
        expect(answer, (w, g), rest / np.linalg.norm(rest), hint, mistakes)


@exercise("14-weat")
def weat(answer: Answer) -> None:
    random = np.random.default_rng(0)
    for sizes in ((2, 2, 3, 1), (4, 4, 2, 5)):
        lists = [random.normal(size=(size, 3)) for size in sizes]
        x, y, a, b = (each / np.linalg.norm(each, axis=1, keepdims=True) for each in lists)
        s = np.vstack([x, y]) @ (a.mean(axis=0) - b.mean(axis=0))
        gap = s[: len(x)].mean() - s[len(x) :].mean()
        mistakes = {
            "close: pass ddof=1.": gap / s.std(),
            "that is the gap. Divide it by the spread.": gap,
            "the sign is the wrong way round.": -gap / s.std(ddof=1),
        }
        expect(answer, (x, y, a, b), gap / s.std(ddof=1), "first find s for each target.", mistakes)
