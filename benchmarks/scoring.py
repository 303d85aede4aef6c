"""Scoring 25,000 reviews.

From the raw IMDB texts to probabilities, with `sentiment.pretrained()` and with the Keras recipe of
the section above. The recipe's weights are untrained, which does not change its time. It runs in
its own batches of 64, and in larger ones, which is the cheapest way to speed it up.
"""

from functools import partial

from benchmarks.harness import Figures, Row, take_turns, timed
from benchmarks.recipe import keras_recipe
from course import datasets


def run(batch_size: int | None) -> Figures:
    from course import sentiment

    reviews, figures = datasets.imdb(textbook=True), {}
    texts = reviews.train.texts + reviews.validation.texts
    if batch_size:
        encode, model = keras_recipe(reviews.train.texts)
        with timed(figures, "seconds"):
            model.predict(encode(texts), batch_size, verbose=0)
    else:
        classifier = sentiment.pretrained()
        with timed(figures, "seconds"):
            classifier.predict(texts)
    return figures


def measure() -> list[Row]:
    sizes = {"recipe, batches of 64": 64, "recipe, batches of 512": 512, "ours": None}
    seconds = take_turns({name: partial(run, size) for name, size in sizes.items()}).loc["seconds"]
    return [
        {"contender": name, "seconds": round(value, 1)}
        | {"ours is this many times as fast": round(value / seconds["ours"], 1)}
        for name, value in seconds.items()
    ]
