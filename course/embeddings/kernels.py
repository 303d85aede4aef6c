"""The inner loops of word2vec and GloVe, which Numba compiles to machine code.

Threads run them on the same tables without locks. An update that is overwritten is simply lost.
"""

from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from course.embeddings.huffman import NO_ROW

Array = NDArray[Any]
ZERO, ONE = np.float32(0), np.float32(1)  # a plain 1.0 would turn the arithmetic into float64

compiled: Any = numba.njit(nogil=True, fastmath=True, cache=True, error_model="numpy")


@compiled
def learn(
    table: Array, row: int, u: Array, labels: Array, rate: float, errors: Array, change: Array
) -> None:
    """One step of logistic regression from v = `table[row]` to each vector of `u`.

    `u` is updated in place, and `change` receives the update that v should get.
    """
    dim = len(change)
    for k in range(len(u)):
        score = ZERO
        for d in range(dim):
            score += table[row, d] * u[k, d]
        errors[k] = max(score, -30 * ONE)  # so that exp cannot overflow
    for k in range(len(u)):  # rate * (label - sigmoid(score))
        errors[k] = rate * (np.float32(labels[k]) - ONE / (ONE + np.exp(-errors[k])))
    for d in range(dim):
        change[d] = ZERO
    for k in range(len(u)):
        error = errors[k]
        for d in range(dim):
            change[d] += error * u[k, d]
            u[k, d] += error * table[row, d]


@compiled
def borrow(outputs: Array, rows: Array, t: int, space: Array) -> Array:
    """A private copy of the few `rows[t]`. Cores would otherwise fight over the busiest rows."""
    asked = 0
    while asked < len(space) and rows[t, asked] != NO_ROW:
        row = rows[t, asked]
        for d in range(space.shape[1]):
            space[asked, d] = outputs[row, d]
        asked += 1
    return space[:asked]


@compiled
def give_back(outputs: Array, rows: Array, t: int, u: Array) -> None:
    for k in range(len(u)):
        row = rows[t, k]
        for d in range(u.shape[1]):
            outputs[row, d] = u[k, d]


@compiled
def skip_gram(
    inputs: Array,
    outputs: Array,
    ids: Array,
    windows: Array,
    rows: Array,
    labels: Array,
    rate: float,
) -> None:
    """Each word of the window around position t, on its own, answers the questions `rows[t]`."""
    errors, change = np.empty(rows.shape[1], np.float32), np.empty(inputs.shape[1], np.float32)
    space = np.empty((len(errors), len(change)), np.float32)
    for t in range(len(ids)):
        u, answers = borrow(outputs, rows, t, space), labels[t]
        for near in range(windows[t, 0], windows[t, 1]):
            if near != t:
                word = ids[near]
                learn(inputs, word, u, answers, rate, errors, change)
                for d in range(len(change)):
                    inputs[word, d] += change[d]
        give_back(outputs, rows, t, u)


@compiled
def cbow(
    inputs: Array,
    outputs: Array,
    ids: Array,
    windows: Array,
    rows: Array,
    labels: Array,
    rate: float,
) -> None:
    """The average of the window around position t answers the questions `rows[t]`."""
    errors, change = np.empty(rows.shape[1], np.float32), np.empty(inputs.shape[1], np.float32)
    space = np.empty((len(errors), len(change)), np.float32)
    mean = np.empty((1, len(change)), np.float32)
    for t in range(len(ids)):
        others = windows[t, 1] - windows[t, 0] - 1
        if not others:
            continue
        mean.fill(ZERO)
        for near in range(windows[t, 0], windows[t, 1]):
            if near != t:
                word, share = ids[near], ONE / np.float32(others)
                for d in range(len(change)):
                    mean[0, d] += share * inputs[word, d]
        u = borrow(outputs, rows, t, space)
        learn(mean, np.int32(0), u, labels[t], rate, errors, change)
        give_back(outputs, rows, t, u)
        # As in the original program, each word gets the whole change, and not just its share.
        for near in range(windows[t, 0], windows[t, 1]):
            if near != t:
                word = ids[near]
                for d in range(len(change)):
                    inputs[word, d] += change[d]


@compiled
def glove_pass(
    tables: Array, squares: Array, pairs: Array, targets: Array, weights: Array, rate: float
) -> float:
    """AdaGrad on ½ weight (w · c + b + b' - target)² for each pair. Returns that loss's sum.

    `tables` is (2, words, dim + 1): words, then contexts, each row ending in its bias.
    `squares` has the same shape, and holds each weight's squared gradients so far.
    """
    dim, loss = tables.shape[2] - 1, 0.0
    for n in range(len(pairs)):
        w, w_squares = tables[0, pairs[n, 0]], squares[0, pairs[n, 0]]
        c, c_squares = tables[1, pairs[n, 1]], squares[1, pairs[n, 1]]
        miss = w[dim] + c[dim] - targets[n]
        for d in range(dim):
            miss += w[d] * c[d]
        error = weights[n] * miss
        loss += 0.5 * error * miss
        for d in range(dim):
            w_gradient, c_gradient = error * c[d], error * w[d]
            w_squares[d] += w_gradient * w_gradient
            c_squares[d] += c_gradient * c_gradient
            w[d] -= rate * w_gradient / np.sqrt(w_squares[d])
            c[d] -= rate * c_gradient / np.sqrt(c_squares[d])
        w_squares[dim] += error * error
        c_squares[dim] += error * error
        w[dim] -= rate * error / np.sqrt(w_squares[dim])
        c[dim] -= rate * error / np.sqrt(c_squares[dim])
    return loss
