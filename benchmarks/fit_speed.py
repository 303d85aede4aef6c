"""Training the textbook's models.

Ten epochs of each model on the textbook's data, with validation after every epoch: plain
`model.fit`, the same architecture in PyTorch on the CPU, and `training.fit`. The textbook trains
for 30 to 60 epochs, over which our few seconds of compiling weigh less than they do here.
"""

from functools import partial
from itertools import islice

from benchmarks import textbook
from benchmarks.harness import Figures, Row, take_turns, timed
from benchmarks.textbook import BATCH_SIZE, DESIGNS

EPOCHS = 10


def in_keras(train: tuple, validation: tuple, ours: bool) -> Figures:
    import keras

    from course import training

    fit, figures = training.fit if ours else keras.Model.fit, {}
    for name, design in DESIGNS.items():
        model = textbook.build(design)
        with timed(figures, name):
            fit(model, *train, BATCH_SIZE, EPOCHS, verbose=0, validation_data=validation)
    return figures


def in_torch(train: tuple, validation: tuple) -> Figures:
    from benchmarks.torch_peer import Reader, epochs

    figures: Figures = {}
    for name, design in DESIGNS.items():
        dim = None if design.one_hot else textbook.DIM
        model = Reader(
            design.cell, textbook.SIZE, dim, textbook.UNITS, design.depth, design.dropout
        )
        with timed(figures, name):
            list(islice(epochs(model, train, validation, textbook.LEARNING_RATE), EPOCHS))
    return figures


def measure() -> list[Row]:
    data = textbook.data()
    medians = take_turns(
        {
            "plain": partial(in_keras, *data, ours=False),
            "torch": partial(in_torch, *data),
            "ours": partial(in_keras, *data, ours=True),
        }
    )
    return [
        {
            "model": name,
            "plain fit, s": round(plain, 1),
            "PyTorch, s": round(torch, 1),
            "training.fit, s": round(ours, 1),
            "times plain": round(plain / ours, 2),
            "times PyTorch": round(torch / ours, 2),
        }
        for name, plain, torch, ours in medians.itertuples()
    ]
