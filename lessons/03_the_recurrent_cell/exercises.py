"""The exercises of lesson 03, the recurrent cell."""

import numpy as np

from course import params
from course.classroom.checks import Answer, exercise, expect, slip


def count_simple_rnn(inputs: int, units: int) -> int:
    return inputs * units + units * units + units


@exercise("03-count", solution=count_simple_rnn)
@slip("units * units + units", "units * units", hint="What else does a unit learn")
def check_count(answer: Answer) -> None:
    for inputs, units in ((10, 16), (3, 5), (96, 2)):
        right = params.simple_rnn(inputs, units).total or 0
        mistakes = {
            "you have both weight matrices. What else does a unit learn?": right - units,
            "that is a Dense layer. What else does each unit read?": right - units * units,
            "each unit reads the whole previous state, not only its own number.": (inputs + 2)
            * units,
            "W_hy and b_y belong to the Dense layer on top.": right + units + 1,
        }
        expect(answer, (inputs, units), right, "write down each weight's shape.", mistakes)


def step(
    x: np.ndarray, h: np.ndarray, W_xh: np.ndarray, W_hh: np.ndarray, b_h: np.ndarray
) -> np.ndarray:
    return np.tanh(x @ W_xh + h @ W_hh + b_h)


@exercise("03-step", solution=step)
@slip("return np.tanh(x", "return (x", hint="between -1 and 1")
@slip("h @ W_hh", "h @ W_hh.T", hint="transposing")
def check_step(answer: Answer) -> None:
    from course import bptt  # here, since it loads Keras

    for seed in range(2):
        w, random = bptt.random_weights(2, 3, 1, seed), np.random.default_rng(seed)
        x, h = random.normal(size=(4, 2)), random.uniform(-1, 1, (4, 3))
        right = bptt.forward(w, x[:, None], np.zeros((4, 1, 1)), h_0=h)[1][1]
        z = np.arctanh(right)
        mistakes = {
            "the sum is right. What keeps the state between -1 and 1?": z,
            "the bias is missing.": np.tanh(z - w["b_h"]),
            "the previous state is missing.": np.tanh(z - h @ w["W_hh"]),
            "the bias belongs inside the tanh.": np.tanh(z - w["b_h"]) + w["b_h"],
            "that is the sigmoid. The cell uses tanh.": 1 / (1 + np.exp(-z)),
            "that is ReLU. The cell uses tanh.": np.maximum(z, 0),
            "W_hh needs no transposing.": np.tanh(z + h @ (w["W_hh"].T - w["W_hh"])),
            "the old state has a matrix too.": np.tanh(z - h @ w["W_hh"] + h),
        }
        arguments = x, h, w["W_xh"], w["W_hh"], w["b_h"]
        hint = "multiply the input and the old state each by its own matrix, and add the bias."
        expect(answer, arguments, right, hint, mistakes)


def last_real_state(states: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    return states[np.arange(len(states)), lengths - 1]


@exercise("03-last", solution=last_real_state)
@slip("np.arange(len(states))", ":", hint="together")
def check_last(answer: Answer) -> None:
    for lengths in (np.array([2, 1]), np.array([3, 4, 1])):
        rows = np.arange(len(lengths))
        states = np.arange(len(rows) * 8.0).reshape(-1, 4, 2)  # (batch, steps, units)
        mistakes = {
            "that is the last step, which in a short row is padding.": states[:, -1],
            "one step too far. Steps count from 0.": states[rows, lengths % 4],
            "each row has its own length. Index rows and steps together.": states[:, lengths - 1],
        }
        hint = "pick one step for each row, and return shape (batch, units)."
        expect(answer, (states, lengths), states[rows, lengths - 1], hint, mistakes)


def delay_line(units: int) -> np.ndarray:
    W_hh = np.zeros((units, units))
    for unit in range(units - 1):
        W_hh[unit, unit + 1] = 1  # each unit hands its number to the next
    return W_hh


@exercise("03-delay", solution=delay_line)
@slip("[unit, unit + 1]", "[unit + 1, unit]", hint="rows are sources")
def check_delay(answer: Answer) -> None:
    for units in (2, 3, 5):
        right = np.eye(units, k=1)
        mistakes = {
            "that keeps each number where it is. Move it one unit along.": np.eye(units),
            "that moves numbers towards unit 0. In h @ W, rows are sources.": right.T,
            "the last unit's number comes round again. Let it drop out.": np.roll(
                np.eye(units), 1, axis=1
            ),
        }
        hint = "return a (units, units) matrix. Which unit should unit 1 copy?"
        expect(answer, (units,), right, hint, mistakes)
