"""Checks for lesson 05, backpropagation through time."""

import numpy as np

from course import bptt
from course.classroom.checks import Answer, exercise, expect


@exercise("05-clip")
def clip(answer: Answer) -> None:
    for gradient, limit, right in (
        ([3.0, -4.0], 1.0, [0.6, -0.8]),
        ([0.3, 0.4], 2.0, [0.3, 0.4]),
        ([[6.0, 0.0], [0.0, 8.0]], 5.0, [[3.0, 0.0], [0.0, 4.0]]),
        ([0.0, 0.0], 1.0, [0.0, 0.0]),
    ):
        g = np.array(gradient)
        mistakes = {
            "cutting each number on its own changes the direction.": g.clip(-limit, limit),
            "a short gradient stays as it is.": g * limit / (np.linalg.norm(g) or 1),
        }
        hint = "a long gradient keeps its direction, and gets a length of exactly `limit`."
        expect(answer, (g, limit), right, hint, mistakes)


@exercise("05-reach")
def reach(answer: Answer) -> None:
    for factor, floor, right in ((0.5, 0.1, 4), (0.9, 0.01, 44), (0.5, 0.25, 3), (0.01, 0.5, 1)):
        mistakes = {
            "after that many steps it is not yet below the floor.": right - 1,
            "it was already below the floor one step earlier.": right + 1,
        }
        expect(answer, (factor, floor), right, "return a whole number of steps.", mistakes)


@exercise("05-gradient")
def gradient(answer: Answer) -> None:
    for xs, weight in (([0.5, -1.0], 0.8), ([1.0, 0.3, -0.7, 0.2], 1.3), ([0.9], 0.5)):
        w = {"W_xh": [[1.0]], "W_hh": [[weight]], "b_h": [0.0], "W_hy": [[1.0]], "b_y": [0.0]}
        weights, x = (
            {name: np.array(value) for name, value in w.items()},
            np.reshape(xs, (1, -1, 1)),
        )
        _, h, targets = bptt.forward(weights, x, x)
        targets[0, -1] -= 1  # an error of 1 at the last step alone: the loss's gradient is h_T's
        right, last_only = (
            bptt.backward(weights, x, targets, truncate)["W_hh"].item() for truncate in (None, 1)
        )
        now, before = h.ravel()[1:], h.ravel()[:-1]
        mistakes = {
            "that is the last step's part. The previous state depends on w too.": last_only,
            "that is the last state itself, not its derivative.": h[-1].item(),
            "w multiplies the previous state, not the new one.": _slip(now, now, weight),
            "going back one step also multiplies by w.": _slip(now, before, 1),
            "the slope of tanh is 1 - h**2, where h is the tanh already.": _slip(
                np.tanh(now), before, weight
            ),
        }
        hint = "every step adds a part, and each passes through the tanh of all later steps."
        expect(answer, (xs, weight), right, hint, mistakes)


def _slip(states: np.ndarray, inputs: np.ndarray, factor: float) -> float:
    """The gradient as a learner might get it, with any of its three ingredients mistaken."""
    gradient = 0.0
    for state, multiplied in zip(states, inputs, strict=True):
        gradient = (1 - state**2) * (multiplied + factor * gradient)
    return gradient
