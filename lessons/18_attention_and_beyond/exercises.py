"""The exercises of lesson 18, attention."""

import numpy as np
from scipy.special import softmax

from course.classroom.checks import Answer, exercise, expect, slip


def masked_softmax(scores: np.ndarray, real: np.ndarray) -> np.ndarray:
    scores = np.where(real, scores, -np.inf)
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


@exercise("18-softmax", solution=masked_softmax)
@slip("-np.inf", "0", hint="still earns")
def check_softmax(answer: Answer) -> None:
    for odds, real in (
        (np.array([[2, 2, 2]]), np.array([[1, 1, 0]], bool)),
        (np.array([[1, 3, 9], [5, 2, 7]]), np.array([[1, 1, 0], [1, 0, 0]], bool)),
    ):
        scores = np.log(odds)
        mistakes = {
            "padding is getting weight.": softmax(scores, axis=1),
            "a score of 0 still earns weight. Which score earns none?": softmax(scores * real, 1),
            "mask before the softmax, so that the rest adds up to 1.": softmax(scores, 1) * real,
        }
        right = odds * real / (odds * real).sum(axis=1, keepdims=True)
        expect(answer, (scores, real), right, "each row should add up to 1.", mistakes)


def additive_scores(
    s: np.ndarray, memory: np.ndarray, w_q: np.ndarray, w_m: np.ndarray, v: np.ndarray
) -> np.ndarray:
    return np.tanh(s @ w_q + memory @ w_m) @ v


@exercise("18-additive", solution=additive_scores)
@slip("np.tanh(s", "(s", hint="without tanh")
def check_additive(answer: Answer) -> None:
    random = np.random.default_rng(0)
    for steps, d, hidden in ((3, 2, 4), (5, 3, 2)):
        shapes = (d,), (steps, d), (d, hidden), (d, hidden), (hidden,)
        s, memory, w_q, w_m, v = (random.normal(size=shape).round(1) for shape in shapes)
        inner = s @ w_q + memory @ w_m
        mistakes = {
            "without tanh, the query would add the same to every score.": inner @ v,
            "tanh comes before v.": np.tanh(inner @ v),
            "return the scores, and not their softmax.": softmax(np.tanh(inner) @ v),
        }
        expect(
            answer,
            (s, memory, w_q, w_m, v),
            np.tanh(inner) @ v,
            "s goes through w_q, and memory through w_m. Return shape (S,).",
            mistakes,
        )


def causal_self_attention(x: np.ndarray) -> np.ndarray:
    steps, d = x.shape
    return masked_softmax(x @ x.T / np.sqrt(d), np.tri(steps, dtype=bool)) @ x


@exercise("18-self", solution=causal_self_attention)
@slip("np.tri(steps, dtype=bool)", "True", hint="see ahead")
def check_self(answer: Answer) -> None:
    random = np.random.default_rng(0)
    for steps, d in ((3, 2), (4, 5)):
        x = random.normal(size=(steps, d)).round(1)
        scores, hide = x @ x.T / np.sqrt(d), np.where(np.tri(steps), 0, -np.inf)
        mistakes = {
            "positions can see ahead.": softmax(scores, axis=1) @ x,
            "the mask is the wrong way round.": softmax(scores + hide.T, axis=1) @ x,
            "divide the scores by the root of d.": softmax(x @ x.T + hide, axis=1) @ x,
            "those are the weights. Use them to average x.": softmax(scores + hide, axis=1),
        }
        hint = "divide by the root of d, mask later positions, and average x."
        expect(answer, (x,), softmax(scores + hide, axis=1) @ x, hint, mistakes)
