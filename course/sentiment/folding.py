"""Scoring many texts on a CPU, with the embedding folded into the GRU's input weights.

What a token adds to the gates depends on the token alone. Once training is over, that can be
worked out for the whole vocabulary, and most of a step's arithmetic becomes a look-up.
"""

from itertools import product
from typing import Any

import keras
import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax
from threadpoolctl import threadpool_limits

from course.jobs import run_jobs
from course.sentiment.counting import Floats
from course.text import pad
from course.training.batching import group_by_length

TOKENS_AT_ONCE = 400_000


def folded_probabilities(model: keras.Model, rows: list[NDArray[np.int32]]) -> Floats:
    """What a model from `network.build` predicts for these unpadded rows."""
    tables = [layer for layer in model.layers if isinstance(layer, keras.layers.Embedding)]
    embeddings = np.hstack([table.get_weights()[0] for table in tables])  # (size, dim)
    weights = model.get_layer("recurrent_1").get_weights()  # three for each direction
    readers = [_fold(embeddings, *weights[i : i + 3]) for i in range(0, len(weights), 3)]
    groups = group_by_length(np.array([*map(len, rows)]), TOKENS_AT_ONCE, "padded tokens")
    peaks = np.empty((len(rows), len(readers), len(weights[1])), np.float32)

    def read(job: tuple[NDArray[np.intp], int]) -> None:
        longest_first, backward = job[0][::-1], job[1]
        ids = pad([rows[i][:: -1 if backward else 1] for i in longest_first])
        peaks[longest_first, backward] = _peaks(ids, *readers[backward])

    with threadpool_limits(1):  # the products are too small to share, so share out the texts
        run_jobs(read, [*product(groups, range(len(readers)))], None, "", verbose=0)
    kernel, bias = model.get_layer("output").get_weights()
    return softmax(peaks.reshape(len(rows), -1) @ kernel + bias, axis=1)


def _fold(embeddings: Floats, kernel: Floats, recurrent: Floats, bias: Floats) -> Any:
    """Each array gets a first axis for the gates: update, reset, candidate."""
    table, recurrent, inner_bias = (
        np.stack(np.split(each, 3, axis=1))
        for each in (embeddings @ kernel + bias[0], recurrent, bias[1:])
    )
    # NumPy has a fast tanh, and sigmoid(x) = (1 + tanh(x / 2)) / 2. Do the halving beforehand.
    table[:2] = (table[:2] + inner_bias[:2]) / 2
    return table, recurrent / 2, inner_bias[2] / 2


def _peaks(ids: NDArray[np.int32], table: Floats, recurrent: Floats, inner_bias: Floats) -> Floats:
    """Each unit's largest state over time, for rows from the longest to the shortest."""
    state = np.zeros((len(ids), table.shape[2]), np.float32)
    peaks = np.full_like(state, -np.inf)
    for tokens, live in zip(ids.T, np.count_nonzero(ids, axis=0), strict=True):
        h = state[:live]  # the rows that have ended take no more steps
        x, inner = table.take(tokens[:live], axis=1), h @ recurrent  # (3, live, units) each
        gates = np.tanh(x[:2] + inner[:2], out=x[:2])
        gates += 1  # twice the update gate, and twice the reset gate
        candidate = np.tanh(x[2] + gates[1] * (inner[2] + inner_bias))
        h -= candidate
        h *= gates[0]
        h *= 0.5
        h += candidate
        np.maximum(peaks[:live], h, out=peaks[:live])
    return peaks
