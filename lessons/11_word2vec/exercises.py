"""The exercises of lesson 11, word2vec."""

import numpy as np
from scipy.special import expit

from course.classroom.checks import Answer, exercise, expect, slip


def sigmoid(x: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-x))


def noise_distribution(counts: np.ndarray) -> np.ndarray:
    weights = counts**0.75
    return weights / weights.sum()


@exercise("11-noise", solution=noise_distribution)
@slip("counts**0.75", "counts", hint="plain frequencies")
def check_noise(answer: Answer) -> None:
    for counts, powers in np.array([[[81, 16, 1], [27, 8, 1]], [[1, 256, 625], [1, 64, 125]]]):
        mistakes = {
            "those are the plain frequencies. Flatten them first.": counts / counts.sum(),
            "they should add up to 1. Divide after taking the power.": (counts / counts.sum())
            ** 0.75,
            "they should add up to 1.": powers,
        }
        expect(answer, (counts,), powers / powers.sum(), "which power does word2vec use?", mistakes)


def path_probability(v: np.ndarray, fork_vectors: np.ndarray, turns: np.ndarray) -> float:
    branch_1 = sigmoid(fork_vectors @ v)
    return np.where(turns == 1, branch_1, 1 - branch_1).prod()


@exercise("11-path", solution=path_probability)
@slip("1 - branch_1", "branch_1", hint="always take branch 1")
def check_path(answer: Answer) -> None:
    random = np.random.default_rng(0)
    for turns in (np.array([1, 0, 1]), np.array([0, 0])):
        v, forks = random.normal(size=2).round(1), random.normal(size=(len(turns), 2)).round(1)
        taken = expit((2 * turns - 1) * (forks @ v))
        mistakes = {
            "you always take branch 1. What is the chance of branch 0?": expit(forks @ v).prod(),
            "the two branches are swapped.": (1 - taken).prod(),
            "every turn has to be taken, so multiply.": taken.sum(),
        }
        expect(answer, (v, forks, turns), taken.prod(), "use one sigmoid for each fork.", mistakes)


def updated_vector(v: np.ndarray, u: np.ndarray, rate: float) -> np.ndarray:
    labels = np.arange(len(u)) == 0
    return v + rate * (labels - sigmoid(u @ v)) @ u


@exercise("11-step", solution=updated_vector)
@slip("v + rate", "v - rate", hint="sign")
def check_step(answer: Answer) -> None:
    random = np.random.default_rng(0)
    for rows, rate in ((3, 0.1), (6, 0.5)):
        v, u = random.normal(size=4).round(1), random.normal(size=(rows, 4)).round(1)
        errors = (np.arange(rows) == 0) - expit(u @ v)
        change = rate * errors @ u
        mistakes = {
            "that step makes the loss larger. Mind the sign.": v - change,
            "that is the change. Return the new vector.": change,
            "the negatives push on it too.": v + rate * errors[0] * u[0],
            "the loss is a sum over the rows, and not a mean.": v + change / rows,
        }
        expect(answer, (v, u, rate), v + change, "each row adds rate * error * that row.", mistakes)
