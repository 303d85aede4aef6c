"""The exercises of lesson 14, bias in word vectors."""

import numpy as np

from course.classroom.checks import Answer, exercise, expect, slip


def direct_bias(words: np.ndarray, g: np.ndarray) -> float:
    cosines = words @ g / np.linalg.norm(words, axis=1) / np.linalg.norm(g)
    return np.abs(cosines).mean()


@exercise("14-direct", solution=direct_bias)
@slip("np.abs(cosines)", "cosines", hint="cancelling")
def check_direct(answer: Answer) -> None:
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


def neutralise(w: np.ndarray, g: np.ndarray) -> np.ndarray:
    rest = w - (w @ g) * g
    return rest / np.linalg.norm(rest)


@exercise("14-neutralise", solution=neutralise)
@slip("rest / np.linalg.norm(rest)", "rest", hint="length 1")
def check_neutralise(answer: Answer) -> None:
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


def effect_size(x: np.ndarray, y: np.ndarray, a: np.ndarray, b: np.ndarray) -> float:
    s_x, s_y = ((w @ a.T).mean(axis=1) - (w @ b.T).mean(axis=1) for w in (x, y))
    return (s_x.mean() - s_y.mean()) / np.concatenate([s_x, s_y]).std(ddof=1)


@exercise("14-weat", solution=effect_size)
@slip("ddof=1", "", hint="ddof")
def check_weat(answer: Answer) -> None:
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
