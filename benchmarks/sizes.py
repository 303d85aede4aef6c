"""Other sizes.

One epoch on random ids in batches of 64, with an Embedding(5000, 32) under the named layers:
plain `fit` beside `training.fit` with its defaults. The aim is never to be slower by more
than 10% or one second, whichever is larger. Where `training.fit` changes no setting, both run the
same code, and the ratio is noise: TensorFlow's uncompiled loop can take up to twice as long in one
round as in another.
"""

from functools import partial

import numpy as np

from benchmarks.harness import Figures, Row, ratios, take_turns, timed

CASES = (  # cell, units of each layer, length, texts
    ("GRU", [16], 20, 500),
    ("SimpleRNN", [16], 20, 200_000),
    ("LSTM", [24], 1000, 500),
    ("GRU", [16, 16], 1000, 1_500),
    ("SimpleRNN", [48], 150, 12_000),
    ("LSTM", [80], 300, 3_000),
    ("GRU", [128], 60, 5_000),
    ("LSTM", [256], 40, 2_000),
)


def run(ours: bool) -> Figures:
    import keras

    from course import training

    fit, figures = training.fit if ours else keras.Model.fit, {}
    random = np.random.default_rng(0)
    for cell, units, length, count in CASES:
        model = keras.Sequential([keras.Input((length,)), keras.layers.Embedding(5000, 32)])
        for level, size in enumerate(units, start=1):
            model.add(getattr(keras.layers, cell)(size, return_sequences=level < len(units)))
        model.add(keras.layers.Dense(1, activation="sigmoid"))
        model.compile("adam", "binary_crossentropy")
        x, y = random.integers(1, 5000, (count, length)), random.integers(0, 2, count)
        with timed(figures, f"{cell} {units}, length {length:,}, {count:,} texts"):
            fit(model, x, y, 64, verbose=0)
    return figures


def measure() -> list[Row]:
    contenders = {"plain fit": partial(run, False), "training.fit": partial(run, True)}
    return ratios("case", take_turns(contenders))
