"""The exercises of lesson 04, where the loop goes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from course import params
from course.classroom.checks import Answer, call, exercise, expect, require, slip

if TYPE_CHECKING:  # grading reads this file without loading Keras, which takes seconds
    import keras


def count_fully_recurrent(inputs: int, outputs: int, hidden: int) -> int:
    reads = inputs + outputs + hidden
    return (outputs + hidden) * (reads + 1)


@exercise("04-count", solution=count_fully_recurrent)
@slip("inputs + outputs + hidden", "inputs + hidden", hint="fed back too")
def check_count(answer: Answer) -> None:
    for n, outputs, hidden in ((3, 2, 4), (1, 1, 7), (10, 5, 0)):
        right, width = params.fully_recurrent(n, outputs, hidden).total or 0, outputs + hidden
        mistakes = {
            "the L outputs are fed back too. How many values does a unit read?": right
            - outputs * width,
            "you have the weights. What else does each unit learn?": right - width,
        }
        hint = "count what one unit reads, then count the units."
        expect(answer, (n, outputs, hidden), right, hint, mistakes)


def run_jordan(x: np.ndarray, W_xh: np.ndarray, W_yh: np.ndarray, W_hy: np.ndarray) -> np.ndarray:
    y, outputs = np.zeros((len(x), W_hy.shape[1])), []
    for t in range(x.shape[1]):
        h = np.tanh(x[:, t] @ W_xh + y @ W_yh)
        y = np.tanh(h @ W_hy)
        outputs.append(y)
    return np.stack(outputs, axis=1)


@exercise("04-jordan", solution=run_jordan)
@slip("append(y)", "append(h)", hint="hidden values")
@slip(" + y @ W_yh", "", hint="nothing is fed back")
def check_jordan(answer: Answer) -> None:
    import keras

    from course.layers import JordanCell

    random = np.random.default_rng(0)
    for steps in (1, 4):
        x, layer = random.normal(size=(2, steps, 3)), keras.layers.RNN(JordanCell(5, 2), True)
        right = keras.ops.convert_to_numpy(layer(x))
        W_xh, W_yh, _, W_hy, _ = layer.get_weights()
        before = np.pad(right, [(0, 0), (1, 0), (0, 0)])[:, :-1]
        mistakes = {
            "return the output of every step, not only the last.": right[:, -1],
            "time comes second: (batch, steps, outputs).": right.swapaxes(0, 1),
            "reshaping does not swap axes. Stack along axis 1.": right.swapaxes(0, 1).reshape(
                right.shape
            ),
            "those are the hidden values. Return the outputs.": np.tanh(x @ W_xh + before @ W_yh),
            "nothing is fed back. Keep each output for the next step.": np.tanh(
                np.tanh(x @ W_xh) @ W_hy
            ),
        }
        hint = "start from an output of zeros, and use tanh in both layers."
        expect(answer, (x, W_xh, W_yh, W_hy), right, hint, mistakes)


def leaky_cell(features: int, keep: float) -> keras.layers.Layer:
    import keras

    class LeakyCell(keras.layers.Layer):
        state_size = features

        def call(self, x: Any, states: list[Any]) -> tuple[Any, list[Any]]:
            h = keep * states[0] + (1 - keep) * x
            return h, [h]

    return LeakyCell()


@exercise("04-cell", solution=leaky_cell)
@slip("return h, [h]", "return h", hint="two things")
@slip("state_size = features", "state_size = 1", hint="each feature")
@slip("return h, [h]", "return h, states", hint="hand on")
def check_cell(answer: Answer) -> None:
    import keras

    random = np.random.default_rng(0)
    for keep in (0.75, 0.0, 0.4):
        x = random.normal(size=(2, 4, 3)).astype("float32")
        made = call(answer, 3, keep)
        require(isinstance(made, keras.layers.Layer), "return an instance of your cell class.")
        require(not isinstance(made, keras.layers.RNN), "return the cell without the RNN loop.")
        require(hasattr(made, "state_size"), "RNN has to know the size of the state. Set it.")
        require(np.sum(made.state_size) == 3, "the state has one number for each feature.")
        step = made(keras.ops.ones((2, 3)), [keras.ops.zeros((2, 3))])
        require(
            isinstance(step, tuple | list) and len(step) == 2,
            "`call` returns two things: the output, and a list of new states.",
        )
        require(not made.weights, "this cell needs no weights.")
        states = keras.ops.convert_to_numpy(keras.layers.RNN(made, return_sequences=True)(x))
        ago = np.subtract.outer(np.arange(4), np.arange(4))  # (output step, input step)
        right = np.tril((1 - keep) * keep ** np.abs(ago)) @ x
        require(not np.allclose(states[:, 0], keep * x[:, 0]), "`keep` is the old state's share.")
        require(np.allclose(states[:, 0], right[:, 0], atol=1e-5), "check the first step by hand.")
        require(
            np.allclose(states, right, atol=1e-5),
            "the first step is right, and later ones are not. Do you hand on the new state?",
        )
