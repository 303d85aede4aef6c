"""Solutions for lesson 06."""

import keras


def count_parameters(size: int, dim: int, units: int) -> int:
    embedding = size * dim
    recurrent = dim * units + units * units + units
    dense = units + 1
    return embedding + recurrent + dense


def build_reader(size: int, dim: int, units: int) -> keras.Model:
    return keras.Sequential(
        [
            keras.Input(shape=(None,), dtype="int32"),
            keras.layers.Embedding(size, dim, mask_zero=True),
            keras.layers.SimpleRNN(units),
            keras.layers.Dense(1, activation="sigmoid"),
        ]
    )


def early_stopping(losses: list[float], patience: int) -> tuple[int, int]:
    best = 1
    for epoch, loss in enumerate(losses, start=1):
        if loss < losses[best - 1]:
            best = epoch
        elif epoch - best >= patience:
            return epoch, best
    return len(losses), best
