"""Checks for lesson 08, stacking and dropout."""

import numpy as np

from course import params
from course.classroom.checks import Answer, call, exercise, expect, require


@exercise("08-count")
def count(answer: Answer) -> None:
    for inputs, units in ((16, [8]), (16, [8, 8]), (5, [7, 3, 2])):
        right = params.stacked(params.lstm, inputs, units).total or 0
        mistakes = {
            "that is one block per layer. How many does an LSTM have?": right / 4,
            "that is three blocks per layer. The candidate has weights too.": right * 3 / 4,
            "you have the weight matrices. What else does each block learn?": right
            - 4 * sum(units),
            "only the first layer reads the embeddings. What do the others read?": sum(
                params.lstm(inputs, size).total or 0 for size in units
            ),
        }
        expect(answer, (inputs, units), right, "count one layer, then move up.", mistakes)


@exercise("08-dropout")
def dropout(answer: Answer) -> None:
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


@exercise("08-stack")
def stack(answer: Answer) -> None:
    import keras

    for units in ([4], [6, 3], [5, 4, 2]):
        try:
            model = call(answer, units, 0.3)
        except ValueError as error:
            require("ndim" not in str(error), "a GRU got one vector. It needs one for every step.")
            raise
        require(isinstance(model, keras.Model), "return the Keras model itself.")
        require(model.built, "the model has no weights yet. Start it with keras.Input.")
        grus = [layer for layer in model.layers if isinstance(layer, keras.layers.GRU)]
        require([gru.units for gru in grus] == units, f"units={units} asks for one GRU per entry.")
        require(
            model.output_shape == (None, 1),
            f"the output has shape {model.output_shape}. Should the top GRU return every step?",
        )
        require(
            not any(gru.recurrent_dropout for gru in grus),
            "recurrent_dropout rules out the cuDNN kernel. Use the other kind.",
        )
        require(all(gru.dropout == 0.3 for gru in grus), "give every GRU the dropout rate.")
