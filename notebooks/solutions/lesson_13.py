"""Solutions for lesson 13."""

import keras
import numpy as np


def fill_table(tokens: list[str], words: list[str], matrix: np.ndarray) -> np.ndarray:
    vector_of = dict(zip(words, matrix, strict=True))
    nothing = np.zeros(matrix.shape[1])
    return np.array([vector_of.get(token, nothing) for token in tokens])


def average_vectors(ids: np.ndarray, table: np.ndarray) -> np.ndarray:
    real = (ids != 0)[:, :, None]
    return (table[ids] * real).sum(axis=1) / real.sum(axis=1)


def frozen_embedding(table: np.ndarray) -> keras.Layer:
    return keras.layers.Embedding(*table.shape, weights=table, mask_zero=True, trainable=False)
