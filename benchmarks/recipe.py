"""From raw text to a trained classifier.

The usual tutorial recipe (10,000 words, the last 500 tokens padded on the left, Embedding 100, GRU
128, RMSprop, batches of 64) in Keras and in PyTorch, on our IMDB split, beside `sentiment.train`.
A recipe's clock runs from the raw texts to the end of its best epoch, as if it knew when to stop:
the first round finds that epoch, with a patience of 2, and later rounds repeat the same seed up to
it. If PyTorch is still improving when it has used up the Keras recipe's time, it is the slower of
the two, and is stopped and not run again. Our clock runs to the end of `sentiment.train`. It leaves
out learning the shipped word vectors, which the rows without `vectors=False` use. "Light" is
`vectors=False, epochs=2, bidirectional=False, units=32, max_length=500`. Ratios are to the faster
recipe. The "rounds" column says how many rounds each figure rests on.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.harness import REPEATS, Figures, Row, fresh, timed
from course import datasets

WORDS, LENGTH = 10_000, 500


def until_best(
    accuracies: Iterator[float], start: float, last: int | None, limit: float = np.inf
) -> Figures:
    best = {"accuracy": 0.0, "epoch": 0, "training": 0.0}
    for epoch, accuracy in enumerate(accuracies, start=1):
        print(f"epoch {epoch}: {accuracy:.3f} after {perf_counter() - start:.0f} s", flush=True)
        if accuracy > best["accuracy"]:
            best = {"accuracy": accuracy, "epoch": epoch, "training": perf_counter() - start}
        if epoch == last or epoch - best["epoch"] >= 2:
            break
        if best["training"] > limit:
            return best | {"stopped": 1}
    return best | {"stopped": 0}


def keras_recipe(texts: list[str]) -> tuple[Callable[[list[str]], np.ndarray], Any]:
    """The recipe's way from texts to ids, and its untrained model."""
    import keras

    keras.utils.set_random_seed(0)
    vectorize = keras.layers.TextVectorization(WORDS, ragged=True)
    vectorize.adapt(texts)

    def encode(texts: list[str]) -> np.ndarray:
        return keras.utils.pad_sequences(vectorize(texts).numpy(), LENGTH)

    layers = keras.layers
    model = keras.Sequential(
        [layers.Embedding(WORDS, 100), layers.GRU(128), layers.Dense(1, activation="sigmoid")]
    )
    model.compile("rmsprop", "binary_crossentropy", metrics=["accuracy"])
    return encode, model


def in_keras(last: int | None) -> Figures:
    import keras  # noqa: F401  (before the clock starts)

    reviews, start = datasets.imdb(), perf_counter()
    encode, model = keras_recipe(reviews.train.texts)
    x, held_x = encode(reviews.train.texts), encode(reviews.validation.texts)

    def epochs() -> Iterator[float]:
        while True:
            validation = held_x, reviews.validation.labels
            history = model.fit(x, reviews.train.labels, 64, verbose=0, validation_data=validation)
            yield history.history["val_accuracy"][0]

    return until_best(epochs(), start, last)


def in_torch(last: int | None, limit: float) -> Figures:
    from benchmarks.torch_peer import Reader, epochs

    reviews, start = datasets.imdb(), perf_counter()
    parts = reviews.train, reviews.validation
    words = [[re.findall(r"[\w']+", text.lower()) for text in part.texts] for part in parts]
    counts = Counter(word for review in words[0] for word in review)
    id_of = {word: i for i, (word, _) in enumerate(counts.most_common(WORDS - 2), start=2)}

    def encode(review: list[str]) -> list[int]:
        return [0] * (LENGTH - len(review)) + [id_of.get(word, 1) for word in review[-LENGTH:]]

    pairs = [(np.array([*map(encode, w)]), p.labels) for w, p in zip(words, parts, strict=True)]
    return until_best(epochs(Reader("GRU", WORDS, 100, 128), *pairs, 1e-3), start, last, limit)


def ours(_last: int | None, **options: object) -> Figures:
    from course import sentiment

    reviews, figures = datasets.imdb(), {}
    with timed(figures, "training"):
        classifier = sentiment.train(reviews.train, reviews.validation, verbose=0, **options)
    accuracy = classifier.evaluate(reviews.validation).accuracy
    return figures | {"accuracy": accuracy, "epoch": len(classifier.history["loss"])}


def measure() -> list[Row]:
    keras_runs: list[Figures] = []
    contenders = {
        "recipe in Keras": in_keras,
        "recipe in PyTorch": in_torch,
        "ours, defaults": ours,
        "ours, `epochs=1`": partial(ours, epochs=1),
        "ours, `vectors=False`": partial(ours, vectors=False),
        "ours, light": partial(
            ours, vectors=False, epochs=2, bidirectional=False, units=32, max_length=500
        ),
    }
    runs = {name: keras_runs if job is in_keras else [] for name, job in contenders.items()}
    for _ in range(REPEATS):
        for name, rounds in runs.items():
            if rounds and rounds[0].get("stopped"):
                continue
            job = partial(contenders[name], rounds[0]["epoch"] if rounds else None)
            if contenders[name] is in_torch:
                job = partial(job, limit=keras_runs[0]["training"])
            rounds.append(fresh(job))
            print(name, rounds[-1], flush=True)
    return table(runs)


def table(runs: dict[str, list[Figures]]) -> list[Row]:
    medians = pd.DataFrame({name: pd.DataFrame(r).median() for name, r in runs.items()}).T
    finished = medians[medians["stopped"] == 0]  # the recipes that reached their best
    return [
        {
            "contender": f"{name} (stopped)" if figures["stopped"] == 1 else name,
            "rounds": len(runs[name]),
            "validation accuracy": round(figures["accuracy"], 3),
            "epochs": int(figures["epoch"]),
            "training, s": round(figures["training"], 1),
            "times as soon": round(finished["training"].min() / figures["training"], 1),
        }
        for name, figures in medians.iterrows()
    ]
