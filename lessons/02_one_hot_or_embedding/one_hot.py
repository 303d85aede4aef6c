"""One-hot vectors beside embeddings: bytes, parameters, time and accuracy."""

from time import perf_counter

import numpy as np
import pandas as pd

from course import training
from course.arguments import require_at_least
from course.backend import keras
from course.datasets import Splits
from course.text import Vocabulary


def memory(texts: int, length: int, size: int, dim: int) -> pd.DataFrame:
    """The bytes that each way of holding `texts` texts would take. Nothing is allocated."""
    require_at_least(1, texts=texts, length=length, size=size, dim=dim)
    forms = {
        "ids": ((texts, length), "int32"),
        "embedded": ((texts, length, dim), "float32"),
        "one-hot": ((texts, length, size), "float32"),
        "one-hot from to_categorical": ((texts, length, size), "float64"),
    }
    rows = [
        (name, shape, dtype, int(np.prod(shape, dtype=object)) * np.dtype(dtype).itemsize)
        for name, (shape, dtype) in forms.items()
    ]
    return pd.DataFrame(rows, columns=["form", "shape", "type", "bytes"]).set_index("form")


def build(size: int, length: int, dim: int | None = None, units: int = 8) -> keras.Model:
    """A SimpleRNN that reads one-hot vectors or, if `dim` is given, embeddings."""
    require_at_least(1, size=size, length=length, units=units, dim=1 if dim is None else dim)
    ids = keras.Input((length,), dtype="int32")  # (batch, length)
    if dim is None:
        # Inside the model, one-hot vectors exist for one batch at a time.
        vectors = keras.ops.one_hot(ids, size)  # (batch, length, size)
    else:
        vectors = keras.layers.Embedding(size, dim)(ids)  # (batch, length, dim)
    state = keras.layers.SimpleRNN(units)(vectors)  # (batch, units)
    return keras.Model(ids, keras.layers.Dense(1, activation="sigmoid")(state))


def compare(
    reviews: Splits,
    size: int = 500,
    dim: int = 16,
    length: int = 100,
    *,
    epochs: int = 10,
    learning_rate: float = 5e-4,
    seed: int = 0,
    verbose: int = 1,
) -> pd.DataFrame:
    """Train both models of `build` on the same ids, and tabulate what each cost and reached."""
    require_at_least(1, epochs=epochs, dim=dim)
    if len(reviews.train.classes) != 2:
        raise ValueError("The comparison is of two-class models. Pass labels that are 0 or 1.")
    vocabulary = Vocabulary.fit(reviews.train.texts, size)
    train, validation = (
        (vocabulary.encode(part.texts, length, padding="pre"), part.labels)
        for part in (reviews.train, reviews.validation)
    )
    batch_size, rows = 64, {}
    sizes = memory(batch_size, length, len(vocabulary), dim)["bytes"]
    for name, width in (("one-hot", None), ("embedded", dim)):
        keras.utils.set_random_seed(seed)
        model = build(len(vocabulary), length, width)
        optimizer = keras.optimizers.RMSprop(learning_rate)
        model.compile(optimizer, "binary_crossentropy", metrics=["accuracy"])
        start = perf_counter()
        history = training.fit(
            model, *train, batch_size, epochs, verbose, validation_data=validation
        )
        rows[name] = {
            "bytes per batch": sizes[name],
            "parameters": model.count_params(),
            "seconds": round(perf_counter() - start, 1),
            "best validation accuracy": round(max(history.history["val_accuracy"]), 3),
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis(reviews.train.name)
