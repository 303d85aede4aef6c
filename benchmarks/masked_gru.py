"""The masked GRU on whole IMDB reviews that several benchmarks train."""

from typing import Any

from course import datasets, text

SIZE = 20_000


def data() -> list[tuple]:
    """The training and the validation pair, padded on the right to 500 tokens."""
    reviews = datasets.imdb()
    vocabulary = text.Vocabulary.fit(reviews.train.texts, SIZE)
    parts = reviews.train, reviews.validation
    return [(vocabulary.encode(part.texts, 500), part.labels) for part in parts]


def build(units: int, **compile_options: Any) -> Any:
    import keras

    model = keras.Sequential(
        [
            keras.Input((None,), dtype="int32"),
            keras.layers.Embedding(SIZE, 32, mask_zero=True),
            keras.layers.GRU(units),
            keras.layers.Dense(1, activation="sigmoid"),
        ]
    )
    optimizer = keras.optimizers.Adam(3e-3)
    model.compile(optimizer, "binary_crossentropy", metrics=["accuracy"], **compile_options)
    return model
