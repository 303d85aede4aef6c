"""Whole reviews, batched by length.

Embedding(20000, 32), a masked GRU(64) and Adam at 3e-3, for two epochs on IMDB reviews of up to
500 tokens, in batches of 64: padded to 500 under plain `fit`, and under
`training.fit(by_length=True)`. The rounds are not seeded. The error bar of a validation
accuracy is ±0.014.
"""

from functools import partial

from benchmarks import masked_gru
from benchmarks.harness import Figures, Row, take_turns, timed


def run(train: tuple, validation: tuple, ours: bool) -> Figures:
    import keras

    from course import training

    fit = partial(training.fit, by_length=True) if ours else keras.Model.fit
    model, figures = masked_gru.build(64), {}
    with timed(figures, "seconds"):
        history = fit(model, *train, 64, 2, verbose=0, validation_data=validation)
    return figures | {"accuracy": max(history.history["val_accuracy"])}


def measure() -> list[Row]:
    data = masked_gru.data()
    medians = take_turns(
        {"plain fit": partial(run, *data, False), "training.fit": partial(run, *data, True)}
    ).T
    return [
        {
            "trained with": name,
            "seconds": round(seconds, 1),
            "best validation accuracy": round(accuracy, 3),
            "times as fast": round(medians["seconds"].iloc[0] / seconds, 1),
        }
        for name, seconds, accuracy in medians.itertuples()
    ]
