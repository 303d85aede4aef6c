"""The textbook's six models.

The models of chapter 9 of Haesun Park's *혼자 공부하는 머신러닝+딥러닝* (first edition), beside the
figures in its notebooks: 500 words, the last 100 tokens, padded on the left, a random 20,000 /
5,000 split, 8 units, RMSprop at 1e-4, batches of 64, at most 100 epochs, patience 3. A run is
scored at its lowest validation loss. The accuracy is the mean of seeds 0, 1 and 2, and the error
bar of 5,000 reviews is ±0.011. The split and the tokenizer are ours.
The table is too coarse to rank close models.
"""

from typing import Any, NamedTuple

import numpy as np

from benchmarks.harness import Row
from course import datasets, text

SIZE, LENGTH, DIM, UNITS, BATCH_SIZE, LEARNING_RATE = 500, 100, 16, 8, 64, 1e-4


class Design(NamedTuple):
    cell: str
    parameters: int  # this and the next two are the book's figures
    accuracy: float
    epochs: int
    depth: int = 1
    dropout: float = 0.0
    one_hot: bool = False


DESIGNS = {
    "One-hot, SimpleRNN": Design("SimpleRNN", 4081, 0.786, 60, one_hot=True),
    "Embedding 16, SimpleRNN": Design("SimpleRNN", 8209, 0.783, 31),
    "LSTM": Design("LSTM", 8809, 0.800, 30),
    "LSTM, dropout 0.3": Design("LSTM", 8809, 0.800, 44, dropout=0.3),
    "Two LSTMs, dropout 0.3": Design("LSTM", 9353, 0.799, 33, depth=2, dropout=0.3),
    "GRU": Design("GRU", 8633, 0.791, 30),
}


def data() -> list[tuple[np.ndarray, np.ndarray]]:
    """The training and the validation pair of ids and labels."""
    reviews = datasets.imdb(textbook=True)
    vocabulary = text.Vocabulary.fit(reviews.train.texts, SIZE)
    parts = reviews.train, reviews.validation
    return [(vocabulary.encode(part.texts, LENGTH, padding="pre"), part.labels) for part in parts]


def build(design: Design, seed: int = 0) -> Any:
    import keras

    from course import one_hot

    keras.utils.set_random_seed(seed)
    if design.one_hot:
        model = one_hot.build(SIZE, LENGTH, units=UNITS)
    else:
        model = keras.Sequential([keras.Input((LENGTH,), dtype="int32")])
        model.add(keras.layers.Embedding(SIZE, DIM))
        for level in range(1, design.depth + 1):
            cell = getattr(keras.layers, design.cell)
            model.add(cell(UNITS, dropout=design.dropout, return_sequences=level < design.depth))
        model.add(keras.layers.Dense(1, activation="sigmoid"))
    model.compile(
        keras.optimizers.RMSprop(LEARNING_RATE), "binary_crossentropy", metrics=["accuracy"]
    )
    return model


def run(design: Design, seed: int) -> tuple[float, int]:
    """The validation accuracy at the lowest validation loss, and the epochs run."""
    from course import training

    train, validation = data()
    model = build(design, seed)
    log = training.fit(
        model, *train, BATCH_SIZE, 100, validation_data=validation, patience=3
    ).history
    return log["val_accuracy"][np.argmin(log["val_loss"])], len(log["loss"])


def row(name: str) -> Row:
    design = DESIGNS[name]
    accuracies, epochs = zip(*(run(design, seed) for seed in range(3)), strict=True)
    return {
        "model": name,
        "parameters": build(design).count_params(),
        "book's parameters": design.parameters,
        "accuracy": round(float(np.mean(accuracies)), 3),
        "book's accuracy": design.accuracy,
        "by seed": ", ".join(f"{accuracy:.3f}" for accuracy in accuracies),
        "epochs": ", ".join(map(str, epochs)),
        "book's epochs": design.epochs,
    }


def measure() -> list[Row]:
    return [row(name) for name in DESIGNS]
