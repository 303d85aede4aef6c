"""The exercises of lesson 05, backpropagation through time."""

import numpy as np

from course.classroom.checks import Answer, exercise, expect, slip


def reach(factor: float, floor: float) -> int:
    steps = 0
    while factor**steps >= floor:
        steps += 1
    return steps


@exercise("05-reach", solution=reach)
@slip("return steps", "return steps - 1", hint="not yet below")
def check_reach(answer: Answer) -> None:
    for factor, floor, right in ((0.5, 0.1, 4), (0.9, 0.01, 44), (0.5, 0.25, 3), (0.01, 0.5, 1)):
        mistakes = {
            "after that many steps it is not yet below the floor.": right - 1,
            "it was already below the floor one step earlier.": right + 1,
        }
        expect(answer, (factor, floor), right, "return a whole number of steps.", mistakes)


def clip(gradient: np.ndarray, limit: float) -> np.ndarray:
    length = np.linalg.norm(gradient)
    return gradient * limit / length if length > limit else gradient


@exercise("05-clip", solution=clip)
@slip("if length > limit", "if length > 0", hint="short gradient")
def check_clip(answer: Answer) -> None:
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


def gradient_of_last_state(xs: list[float], w: float) -> float:
    h = [0.0]
    for x in xs:
        h.append(np.tanh(x + w * h[-1]))
    gradient, d_h = 0.0, 1.0
    for t in range(len(xs), 0, -1):
        d_z = d_h * (1 - h[t] ** 2)
        gradient += d_z * h[t - 1]
        d_h = d_z * w
    return gradient


@exercise("05-gradient", solution=gradient_of_last_state)
@slip("d_h = d_z * w", "d_h = 0", hint="previous state depends")
@slip("d_z * h[t - 1]", "d_z * h[t]", hint="not the new one")
@slip("d_h = d_z * w", "d_h = d_z", hint="also multiplies")
@slip("h[t] ** 2", "np.tanh(h[t]) ** 2", hint="tanh already")
def check_gradient(answer: Answer) -> None:
    from course import bptt  # here, since it loads Keras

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
            "w multiplies the previous state, not the new one.": _mistaken(now, now, weight),
            "going back one step also multiplies by w.": _mistaken(now, before, 1),
            "the slope of tanh is 1 - h**2, where h is the tanh already.": _mistaken(
                np.tanh(now), before, weight
            ),
        }
        hint = "every step adds a part, and each passes through the tanh of all later steps."
        expect(answer, (xs, weight), right, hint, mistakes)


def _mistaken(states: np.ndarray, inputs: np.ndarray, factor: float) -> float:
    """The gradient as a learner might get it, with any of its three ingredients mistaken."""
    gradient = 0.0
    for state, multiplied in zip(states, inputs, strict=True):
        gradient = (1 - state**2) * (multiplied + factor * gradient)
    return gradient
