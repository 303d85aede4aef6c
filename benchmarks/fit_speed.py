"""Training the textbook's models.

Ten epochs of each model on the textbook's data, with validation after every epoch. The textbook
trains for 30 to 60 epochs, over which our few seconds of compiling weigh less than they do here;
"a later epoch" is the median of the epochs after the first. The one-hot model spends its time on
moving 12.8 MB a batch, which compiling does not remove.
"""

from collections.abc import Iterable
from functools import partial
from time import perf_counter

import numpy as np

from benchmarks import textbook
from benchmarks.harness import Figures, Row, ratios, take_turns, timed


def in_keras(data: list[tuple], names: Iterable[str], epochs: int, ours: bool) -> Figures:
    import keras

    from course import training

    (x, y), validation = data
    fit, figures = training.fit if ours else keras.Model.fit, {}
    for name in names:
        model = textbook.build(textbook.DESIGNS[name])
        ends: list[float] = []
        clock = keras.callbacks.LambdaCallback(
            on_epoch_end=lambda *_, ends=ends: ends.append(perf_counter())
        )
        with timed(figures, name):
            fit(model, x, y, textbook.BATCH_SIZE, epochs, 0, [clock], validation_data=validation)
        figures[f"{name}: a later epoch"] = float(np.median(np.diff(ends)))
    return figures


def measure() -> list[Row]:
    run = partial(in_keras, textbook.data(), list(textbook.DESIGNS), 10)
    contenders = {"plain fit": partial(run, False), "training.fit": partial(run, True)}
    return ratios("model", take_turns(contenders))
