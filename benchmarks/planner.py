"""What the planner of `training.fit` is worth.

One small case for each of its rules, on random ids in batches of 64, for three epochs. "Always
XLA" is `compile(jit_compile=True, steps_per_execution=32)` and `fit`, in a process that has not
imported `course.training`, and so lacks its XLA flag. Rows of mixed lengths are padded for Keras,
and given to `training.fit` with `by_length=True`. The runs are short, so compiling weighs much;
"last epoch" shows what a long run would take.
"""

from functools import partial
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from benchmarks.harness import Figures, Row, take_turns, timed

BATCH_SIZE, EPOCHS = 64, 3


class Case(NamedTuple):
    batches: int
    steps: int
    cell: str | None = "LSTM"
    units: int = 8
    depth: int = 1
    words: int = 500
    dim: int = 16
    filters: int = 0  # of a Conv1D before the recurrent layer
    masked: bool = False
    mixed_lengths: bool = False


CASES = {
    "Masked SimpleRNN(8), 20 steps": Case(400, 20, "SimpleRNN", masked=True),
    "The textbook's LSTM(8), 100 steps": Case(150, 100),
    "The same for 15 batches in all": Case(5, 100),
    "LSTM(256), 30 steps": Case(20, 30, units=256, dim=64),
    "A table of 50,000 words": Case(60, 100, words=50_000, dim=128),
    "Conv1D(64, 5) before the LSTM": Case(100, 100, filters=64, dim=32),
    "ConvLSTM1D(8, 3), 10 steps": Case(10, 10, "ConvLSTM1D", dim=64),
    "No recurrent layer": Case(400, 100, None),
    "Self-attention, 30 steps": Case(60, 30, "MultiHeadAttention", dim=32),
    "Two LSTMs, 500 steps": Case(20, 500, depth=2, units=16),
    "Masked GRU(8), 5 to 400 steps": Case(60, 400, "GRU", masked=True, mixed_lengths=True),
}


def data(case: Case) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(0)
    x = random.integers(1, case.words, (case.batches * BATCH_SIZE, case.steps), np.int32)
    if case.mixed_lengths:  # as with reviews, most are short and a few are long
        lengths = random.lognormal(np.log(case.steps / 5), 0.7, (len(x), 1)).clip(5)
        x[np.arange(case.steps) >= lengths] = 0
    return x, x[:, 0] % 2


def build(case: Case, **options: Any) -> Any:
    import keras
    from keras import layers

    keras.utils.set_random_seed(0)
    model = keras.Sequential([keras.Input((None,), dtype="int32")])
    model.add(layers.Embedding(case.words, case.dim, mask_zero=case.masked))
    if case.filters:
        model.add(layers.Conv1D(case.filters, 5, activation="relu"))
    if case.cell == "ConvLSTM1D":  # each embedding is read as a line of pixels
        model.add(layers.Reshape((-1, case.dim, 1)))
        model.add(layers.ConvLSTM1D(case.units, 3))
        model.add(layers.GlobalAveragePooling1D())
    elif case.cell == "MultiHeadAttention":
        x = model.outputs[0]
        x = x + layers.MultiHeadAttention(4, case.units)(x, x)
        model = keras.Sequential([keras.Model(model.inputs[0], x), layers.GlobalAveragePooling1D()])
    elif case.cell:
        for level in range(1, case.depth + 1):
            model.add(getattr(layers, case.cell)(case.units, return_sequences=level < case.depth))
    else:
        model.add(layers.GlobalAveragePooling1D())
    model.add(layers.Dense(1, activation="sigmoid"))
    model.compile("adam", "binary_crossentropy", **options)
    return model


def run(ours: bool, **options: Any) -> Figures:
    import keras

    fit, figures = keras.Model.fit, {}
    if ours:
        from course.training import fit
    for name, case in CASES.items():
        model, (x, y) = build(case, **options), data(case)
        ends: list[float] = []
        clock = keras.callbacks.LambdaCallback(
            on_epoch_end=lambda *_, ends=ends: ends.append(perf_counter())
        )
        by_length = {"by_length": case.mixed_lengths} if ours else {}
        with timed(figures, name):
            fit(model, x, y, BATCH_SIZE, EPOCHS, 0, [clock], **by_length)
        figures[f"{name}: last epoch"] = ends[-1] - ends[-2]
    return figures


def measure() -> list[Row]:
    medians = take_turns(
        {
            "plain fit": partial(run, False),
            "always XLA": partial(run, False, jit_compile=True, steps_per_execution=32),
            "training.fit": partial(run, True),
        }
    )
    return [
        {"case": name} | {f"{contender}, s": round(value, 2) for contender, value in row.items()}
        for name, row in medians.iterrows()
    ]
