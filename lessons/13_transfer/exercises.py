"""The exercises of lesson 13, transfer."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from course.classroom.checks import Answer, call, exercise, expect, require, slip

if TYPE_CHECKING:  # grading reads this file without loading Keras, which takes seconds
    import keras


def fill_table(tokens: list[str], words: list[str], matrix: np.ndarray) -> np.ndarray:
    vector_of = dict(zip(words, matrix, strict=True))
    nothing = np.zeros(matrix.shape[1])
    return np.array([vector_of.get(token, nothing) for token in tokens])


@exercise("13-table", solution=fill_table)
@slip("in tokens]", "in tokens if token in words]", hint="still needs its row")
def check_table(answer: Answer) -> None:
    words, matrix = ["bad", "film", "good"], np.array([[-1, 0.5], [0.2, 2], [1, 0.5]])
    for tokens, rows in (
        (["<pad>", "good", "flim", "bad"], [3, 2, 3, 0]),
        (["film", "<unk>", "bad"], [1, 3, 0]),
    ):
        right = np.vstack([matrix, [0, 0]])[rows]
        mistakes = {
            "a token with no vector still needs its row.": right[right.any(axis=1)],
            "the rows have to follow the order of `tokens`.": matrix,
        }
        expect(answer, (tokens, words, matrix), right, "row i belongs to tokens[i].", mistakes)


def average_vectors(ids: np.ndarray, table: np.ndarray) -> np.ndarray:
    real = (ids != 0)[:, :, None]
    return (table[ids] * real).sum(axis=1) / real.sum(axis=1)


@exercise("13-average", solution=average_vectors)
@slip("real.sum(axis=1)", "ids.shape[1]", hint="own length")
def check_average(answer: Answer) -> None:
    vectors = np.random.default_rng(0).normal(size=(5, 3)).round(1)
    for ids in (np.array([[1, 4, 0, 0], [2, 2, 3, 1]]), np.array([[3, 0], [0, 4]])):
        mistakes = {
            "padding is being averaged in.": vectors[ids].mean(axis=1),
            "leave padding out of the sum too.": vectors[ids].sum(1) / (ids > 0).sum(1)[:, None],
            "divide by each row's own length.": (vectors[ids] * (ids > 0)[..., None]).mean(axis=1),
        }
        right = [vectors[row[row > 0]].mean(axis=0) for row in ids]
        expect(
            answer,
            (ids, vectors),
            right,
            "padding may be on either side. Return shape (batch, d).",
            mistakes,
        )


def frozen_embedding(table: np.ndarray) -> keras.Layer:
    import keras

    return keras.layers.Embedding(*table.shape, weights=table, mask_zero=True, trainable=False)


@exercise("13-frozen", solution=frozen_embedding)
@slip(", trainable=False", "", hint="would still change")
def check_frozen(answer: Answer) -> None:
    import keras

    for shape in ((5, 3), (4, 6)):
        vectors = np.random.default_rng(0).normal(size=shape).astype("float32")
        layer = call(answer, vectors)
        require(isinstance(layer, keras.layers.Embedding), "return a keras.layers.Embedding.")
        require((layer.input_dim, layer.output_dim) == shape, "take both sizes from the table.")
        rows = keras.ops.convert_to_numpy(layer(np.array([1, 3])))
        require(np.allclose(rows, vectors[[1, 3]]), "the layer's vectors are not the table's.")
        require(layer.mask_zero, "the layer does not mask padding.")
        require(not layer.trainable_weights, "training would still change the table.")
