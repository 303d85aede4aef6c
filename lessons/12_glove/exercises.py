"""The exercises of lesson 12, GloVe."""

import numpy as np

from course.classroom.checks import Answer, exercise, expect, slip


def ratio(X: np.ndarray, i: int, j: int, k: int) -> float:
    chances = X / X.sum(axis=1, keepdims=True)
    return chances[i, k] / chances[j, k]


@exercise("12-ratio", solution=ratio)
@slip("X / X.sum(axis=1, keepdims=True)", "X", hint="ratio of counts")
def check_ratio(answer: Answer) -> None:
    counts = np.array([[0, 2, 6], [2, 15, 3], [6, 3, 1]], float)
    for i, j, k, right in ((0, 1, 2, 5), (2, 1, 0, 6)):
        mistakes = {
            "that is a ratio of counts. Make each a probability first.": counts[i, k]
            / counts[j, k],
            "it is upside down.": 1 / right,
        }
        expect(answer, (counts, i, j, k), right, "divide each count by its row's sum.", mistakes)


def count_pairs(ids: list[int], size: int, window: int) -> np.ndarray:
    X = np.zeros((size, size))
    for distance in range(1, window + 1):
        for left, right in zip(ids, ids[distance:], strict=False):
            X[left, right] += 1 / distance
    return X + X.T


@exercise("12-count", solution=count_pairs)
@slip("X + X.T", "X", hint="both directions")
def check_count(answer: Answer) -> None:
    for ids, size, window in (
        ([0, 1, 2], 3, 2),
        ([0, 1, 0, 2, 1, 3], 4, 3),
        ([1, 1, 0], 2, 1),
        ([0, 1, 0, 1, 2], 3, 2),
    ):
        distance = np.abs(np.subtract.outer(range(len(ids)), range(len(ids))))
        weights = np.where((distance > 0) & (distance <= window), 1 / np.maximum(distance, 1), 0)
        one_hot = np.eye(size)[ids]
        mistakes = {
            "each pair counts in both directions.": np.triu(weights),
            "far pairs should count for less.": weights > 0,
            "a pair exactly `window` apart still counts.": weights * (distance < window),
        }
        mistakes = {hint: one_hot.T @ wrong @ one_hot for hint, wrong in mistakes.items()}
        hint = "add 1 / distance at [i, j] and at [j, i], each time that the pair occurs."
        expect(answer, (ids, size, window), one_hot.T @ weights @ one_hot, hint, mistakes)


def glove_loss(
    X: np.ndarray, w: np.ndarray, w_tilde: np.ndarray, b: np.ndarray, b_tilde: np.ndarray
) -> float:
    seen = X > 0
    fitted = w @ w_tilde.T + b[:, None] + b_tilde
    weights = np.minimum(1, (X[seen] / 10) ** 0.75)
    return (weights * (fitted[seen] - np.log(X[seen])) ** 2).sum()


@exercise("12-loss", solution=glove_loss)
@slip("np.minimum(1, ", "np.minimum(99, ", hint="level off")
def check_loss(answer: Answer) -> None:
    random = np.random.default_rng(0)
    for counts in (np.array([[0, 40.0], [40, 2]]), np.array([[1, 0, 5.0], [0, 0, 12], [5, 12, 0]])):
        w, w_tilde = random.normal(size=(2, len(counts), 2)).round(1)
        b, b_tilde = random.normal(size=(2, len(counts))).round(1)
        i, k = np.nonzero(counts)
        misses = (w[i] * w_tilde[k]).sum(axis=1) + b[i] + b_tilde[k] - np.log(counts[i, k])
        weights = (counts[i, k] / 10) ** 0.75
        right = np.minimum(1, weights) @ misses**2
        mistakes = {
            "the weight should level off at 1.": weights @ misses**2,
            "the weighting is missing.": misses @ misses,
            "L is a sum, and not a mean.": right / len(i),
        }
        hint = "use x_max = 10 and only the cells above zero. b goes with the rows of X."
        expect(answer, (counts, w, w_tilde, b, b_tilde), right, hint, mistakes)
