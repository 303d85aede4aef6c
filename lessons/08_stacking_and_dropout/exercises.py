"""The exercises of lesson 08, stacking and dropout."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from course import params
from course.classroom.checks import Answer, call, exercise, expect, require, slip

if TYPE_CHECKING:  # grading reads this file without loading Keras, which takes seconds
    import keras


def count_stack(inputs: int, units: list[int]) -> int:
    total = 0
    for size in units:
        total += 4 * (inputs * size + size * size + size)
        inputs = size  # the next layer reads this one's states
    return total


@exercise("08-count", solution=count_stack)
@slip("inputs = size", "", hint="only the first")
def check_count(answer: Answer) -> None:
    for inputs, units in ((16, [8]), (16, [8, 8]), (5, [7, 3, 2])):
        right = params.stacked(params.lstm, inputs, units).total or 0
        mistakes = {
            "that is one block per layer. How many does an LSTM have?": right / 4,
            "that is three blocks per layer. The candidate has weights too.": right * 3 / 4,
            "you have the weight matrices. What else does each block learn?": right
            - 4 * sum(units),
            "two bias vectors are the GRU's peculiarity. An LSTM has one.": right + 4 * sum(units),
            "only the first layer reads the embeddings. What do the others read?": sum(
                params.lstm(inputs, size).total or 0 for size in units
            ),
        }
        expect(answer, (inputs, units), right, "count one layer, then move up.", mistakes)


def build_stack(units: list[int], rate: float) -> keras.Model:
    import keras

    model = keras.Sequential([keras.Input((100,), dtype="int32"), keras.layers.Embedding(500, 16)])
    for depth, size in enumerate(units, start=1):
        model.add(keras.layers.GRU(size, dropout=rate, return_sequences=depth < len(units)))
    model.add(keras.layers.Dense(1, activation="sigmoid"))
    return model


@exercise("08-stack", solution=build_stack)
@slip("dropout=rate", "dropout=0.3", hint="that is passed")
@slip("dropout=rate", "dropout=rate, unroll=True", hint="unroll")
@slip(', activation="sigmoid"', "", hint="sigmoid")
@slip("depth < len(units)", "False", hint="every step")
@slip("dropout=rate", "recurrent_dropout=rate", hint="the other kind")
def check_stack(answer: Answer) -> None:
    import keras

    from course import training

    for units, rate in (([4], 0.3), ([6, 6], 0.1), ([5, 4, 2], 0.5)):
        try:
            model = call(answer, units, rate)
        except ValueError as error:
            require("ndim" not in str(error), "a GRU got one vector. It needs one for every step.")
            raise
        require(isinstance(model, keras.Model), "return the Keras model itself.")
        require(model.built, "the model has no weights yet. Start it with keras.Input.")
        grus = [layer for layer in model.layers if isinstance(layer, keras.layers.GRU)]
        require([gru.units for gru in grus] == units, f"units={units} asks for one GRU per entry.")
        require(not grus[-1].return_sequences, "the top GRU should return only its last state.")
        tables = [layer for layer in model.layers if isinstance(layer, keras.layers.Embedding)]
        require(
            [table.embeddings.shape for table in tables] == [(500, 16)],
            "start with Embedding(500, 16).",
        )
        last = getattr(model.layers[-1], "activation", None)
        require(
            model.output_shape == (None, 1) and last is keras.activations.sigmoid,
            "end with one unit and a sigmoid.",
        )
        require(
            not any(gru.recurrent_dropout for gru in grus),
            "recurrent_dropout rules out the cuDNN kernel. Use the other kind.",
        )
        obstacles = {reason for each in training.cudnn_obstacles(model).values() for reason in each}
        require(not obstacles, f"cuDNN is ruled out: {', '.join(sorted(obstacles))}.")
        require(all(gru.dropout == rate for gru in grus), "give every GRU the rate that is passed.")


def sequence_dropout(x: np.ndarray, rate: float, rng: np.random.Generator) -> np.ndarray:
    batch, _, features = x.shape
    keep = rng.random((batch, 1, features)) >= rate  # the 1 broadcasts over the steps
    return x * keep / (1 - rate)


@exercise("08-dropout", solution=sequence_dropout)
@slip("(batch, 1, features)", "x.shape", hint="every step")
@slip(" / (1 - rate)", "", hint="average changes")
def check_dropout(answer: Answer) -> None:
    random = np.random.default_rng(0)
    for rate in (0.25, 0.6):
        x = random.uniform(1, 2, (300, 5, 10))  # (batch, steps, features), none of them zero
        result = np.asarray(call(answer, x, rate, np.random.default_rng(1)))
        require(result.shape == x.shape, f"keep the shape {x.shape}; yours is {result.shape}.")
        dropped = result == 0
        require(
            (dropped == dropped[:, :1]).all(),
            "a feature that is dropped must stay dropped at every step of that text.",
        )
        require(dropped.any(), "nothing was dropped.")
        require((dropped != dropped[:1]).any(), "each text needs a mask of its own.")
        require((dropped != dropped[..., :1]).any(), "you drop whole texts. Drop single features.")
        require(
            abs(dropped.mean() - rate) < 0.05,
            f"you dropped {dropped.mean():.0%} at rate {rate}. The rate is the share that goes.",
        )
        require(
            np.allclose(result[~dropped] * (1 - rate), x[~dropped], rtol=1e-4),
            "the right features go, but the average changes. Scale the survivors to make up.",
        )
