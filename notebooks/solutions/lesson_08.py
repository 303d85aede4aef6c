"""Solutions for lesson 08."""

import keras
import numpy as np


def count_stack(inputs: int, units: list[int]) -> int:
    total = 0
    for size in units:
        total += 4 * (inputs * size + size * size + size)
        inputs = size  # the next layer reads this one's states
    return total


def build_stack(units: list[int], rate: float) -> keras.Model:
    model = keras.Sequential([keras.Input((100,), dtype="int32"), keras.layers.Embedding(500, 16)])
    for depth, size in enumerate(units, start=1):
        model.add(keras.layers.GRU(size, dropout=rate, return_sequences=depth < len(units)))
    model.add(keras.layers.Dense(1, activation="sigmoid"))
    return model


def sequence_dropout(x: np.ndarray, rate: float, rng: np.random.Generator) -> np.ndarray:
    batch, _, features = x.shape
    keep = rng.random((batch, 1, features)) >= rate  # the 1 broadcasts over the steps
    return x * keep / (1 - rate)
