"""Fitting a vocabulary and encoding.

`Vocabulary.fit` and `encode` beside Keras's `TextVectorization` (`adapt`, then one call on all
the texts), with 20,000 words and length 500, on IMDB reviews.
"""

from functools import partial

from benchmarks.harness import Figures, Row, ratios, take_turns, timed
from course import datasets, text


def run(ours: bool) -> Figures:
    import keras

    keras.ops.zeros(1)  # starts TensorFlow, off the clock
    reviews, figures = datasets.imdb(textbook=True), {}
    texts = reviews.train.texts + reviews.validation.texts
    for count in (25_000, 500):
        with timed(figures, f"{count:,} reviews"):
            if ours:
                text.Vocabulary.fit(texts[:count], 20_000).encode(texts[:count], 500)
            else:
                layer = keras.layers.TextVectorization(20_000, output_sequence_length=500)
                layer.adapt(texts[:count])
                layer(texts[:count]).numpy()
    return figures


def measure() -> list[Row]:
    contenders = {"TextVectorization": partial(run, False), "Vocabulary": partial(run, True)}
    return ratios("input", take_turns(contenders))
