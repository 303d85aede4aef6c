"""The exercises of lesson 06, a SimpleRNN reads reviews."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from course import params
from course.classroom.checks import Answer, call, exercise, expect, require, slip

if TYPE_CHECKING:  # grading reads this file without loading Keras, which takes seconds
    import keras


def count_parameters(size: int, dim: int, units: int) -> int:
    embedding = size * dim
    recurrent = dim * units + units * units + units
    dense = units + 1
    return embedding + recurrent + dense


@exercise("06-count", solution=count_parameters)
@slip("units * units + units", "units * units", hint="biases")
def check_count(answer: Answer) -> None:
    for size, dim, units in ((500, 16, 8), (30, 5, 3), (1000, 4, 32)):
        layers = params.embedding(size, dim), params.simple_rnn(dim, units), params.dense(units, 1)
        right = sum(layer.total or 0 for layer in layers)
        mistakes = {
            "did you count the Dense layer, and every unit's bias?": right - units - 1,
            "one number is missing. Look at the Dense layer.": right - 1,
            "the recurrent layer has biases too.": right - units,
            "the state is an input too. Which weights read it?": right - units * units,
            "the embedding table is learned as well.": right - size * dim,
        }
        expect(answer, (size, dim, units), right, "count the three layers one by one.", mistakes)


def build_reader(size: int, dim: int, units: int) -> keras.Model:
    import keras

    return keras.Sequential(
        [
            keras.Input(shape=(None,), dtype="int32"),
            keras.layers.Embedding(size, dim, mask_zero=True),
            keras.layers.SimpleRNN(units),
            keras.layers.Dense(1, activation="sigmoid"),
        ]
    )


@exercise("06-model", solution=build_reader)
@slip('"sigmoid"', '"relu"', hint="levels off at 1")
@slip('"sigmoid"', '"softmax"', hint="Softmax of one")
@slip(", mask_zero=True", "", hint="padding changes")
@slip(', activation="sigmoid"', "", hint="can be negative")
def check_model(answer: Answer) -> None:
    import keras

    for size, dim, units in ((20, 4, 3), (50, 6, 5)):
        built = call(answer, size, dim, units)
        require(isinstance(built, keras.Model), "return the Keras model itself.")
        require(built.built, "the model has no weights yet. Start it with keras.Input.")
        require(built.input_shape == (None, None), "the length must be free: shape=(None,).")
        require(
            built.output_shape == (None, 1),
            f"the output has shape {built.output_shape}. It should be one number per review.",
        )
        require(
            built.count_params() == size * dim + (dim + units + 2) * units + 1,
            "use an Embedding, a SimpleRNN and a Dense layer, with the sizes that are passed in.",
        )
        # Large random weights, so that a missing mask or sigmoid cannot hide.
        random = np.random.default_rng(0)
        built.set_weights([random.normal(size=w.shape) for w in built.get_weights()])
        rows = random.integers(1, size, (32, 3))
        bare, padded = (
            keras.ops.convert_to_numpy(built(ids)) for ids in (rows, np.pad(rows, [(0, 0), (0, 2)]))
        )
        require(
            (bare >= 0).all(),
            "the output can be negative. Which activation keeps it between 0 and 1?",
        )
        require(
            (bare <= 1).all() and bare.any(),
            "your activation does not give a probability. Which one levels off at 1?",
        )
        require(np.ptp(bare) > 0, "the output is always the same. Softmax of one unit is 1.")
        require(
            np.allclose(bare, padded, atol=1e-5),
            "padding changes the answer. Which layer can tell the others that id 0 is not a word?",
        )


def early_stopping(losses: list[float], patience: int) -> tuple[int, int]:
    best = 1
    for epoch, loss in enumerate(losses, start=1):
        if loss < losses[best - 1]:
            best = epoch
        elif epoch - best >= patience:
            return epoch, best
    return len(losses), best


@exercise("06-stopping", solution=early_stopping)
@slip(">= patience", "> patience", hint="too long")
@slip("loss < losses", "loss <= losses", hint="no improvement")
def check_stopping(answer: Answer) -> None:
    for losses, patience, right, mistakes in (
        ([0.7, 0.5, 0.6, 0.6, 0.6, 0.6], 2, (4, 2), {
            "count epochs from 1, as Keras's log does.": (3, 1),
            "you waited one epoch too long.": (5, 2),
            "the epoch that is kept is the best one, not the last.": (4, 4),
            "return the last epoch first, then the best.": (2, 4),
        }),
        ([0.7, 0.8, 0.6, 0.7, 0.5, 0.6, 0.7, 0.8], 2, (7, 5), {
            "a new best loss starts the wait afresh.": (4, 3),
        }),
        ([0.5, 0.9, 0.8, 0.7, 0.1], 3, (4, 1), {
            "compare with the best loss so far, not with the epoch before.": (5, 5),
            "training had stopped before that best epoch came.": (4, 5),
        }),
        ([0.9, 0.8, 0.7], 2, (3, 3), {}),
        ([0.5, 0.5, 0.5, 0.4], 2, (3, 1), {"an equal loss is no improvement.": (4, 4)}),
    ):  # fmt: skip
        hint = "keep track of the best epoch so far, and of how long ago it was."
        expect(answer, (losses, patience), right, hint, mistakes)
