"""What each ingredient of lesson 09 is worth.

The network of lesson 09, trained as it is there, and then with one ingredient at a time taken away.
The figures are accuracies on the IMDB validation split after three epochs, for seeds 0, 1 and 2.
The error bar of one is ±0.013. The other settings were not tuned again for each row.
"""

from functools import partial
from typing import Any

import numpy as np

from benchmarks.harness import Row, fresh
from course import datasets, text

CHANGES: dict[str, dict[str, Any]] = {
    "the whole model": {},
    "500 words, not 20,000": {"size": 500},
    "the last 100 tokens, not 1,000": {"length": 100},
    "one direction": {"both_ways": False},
    "last states, not pooling": {"pooling": False},
    "no penalty": {"penalty": 0.0},
}


def accuracy(
    seed: int,
    size: int = 20_000,
    length: int = 1000,
    both_ways: bool = True,
    pooling: bool = True,
    penalty: float = 1e-4,
) -> float:
    import keras

    from course import layers, training

    reviews = datasets.imdb()
    vocabulary = text.Vocabulary.fit(reviews.train.texts, size)
    x, held_out = (vocabulary.encode(p.texts, length) for p in (reviews.train, reviews.validation))
    keras.utils.set_random_seed(seed)
    reader, regularizer = keras.layers.GRU(16, return_sequences=pooling), keras.regularizers.L2
    model = keras.Sequential(
        [
            keras.Input(shape=(None,), dtype="int32"),
            keras.layers.Embedding(
                size, 32, mask_zero=True, embeddings_regularizer=regularizer(penalty)
            ),
            keras.layers.Bidirectional(reader) if both_ways else reader,
            layers.MaskedMaxPooling() if pooling else keras.layers.Identity(),
            keras.layers.Dense(1, activation="sigmoid"),
        ]
    )
    schedule = keras.optimizers.schedules.CosineDecay(1e-2, decay_steps=3 * len(x) // 64)
    model.compile(keras.optimizers.Adam(schedule), "binary_crossentropy")
    training.fit(model, x, reviews.train.labels, 64, 3, verbose=0, by_length=True)
    chances = training.predict(model, held_out)[:, 0]
    return float(np.mean((chances > 0.5) == reviews.validation.labels))


def measure() -> list[Row]:
    rows = []
    for name, change in CHANGES.items():
        scores = [fresh(partial(accuracy, seed, **change)) for seed in range(3)]
        by_seed = ", ".join(f"{score:.3f}" for score in scores)
        rows.append({"model": name, "by seed": by_seed, "mean": round(float(np.mean(scores)), 3)})
        print(rows[-1], flush=True)
    return rows
