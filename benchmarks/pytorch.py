"""The textbook's models beside PyTorch.

One model for each kind of cell, for the 30 epochs that the textbook runs them, with validation
after every epoch. PyTorch 2.13 runs on the CPU with its own `nn.RNN`, `nn.LSTM` and `nn.GRU`, and
with denormal numbers flushed to zero, as TensorFlow has them.
"""

from functools import partial
from itertools import islice

from benchmarks import textbook
from benchmarks.fit_speed import in_keras
from benchmarks.harness import Figures, Row, ratios, take_turns, timed

NAMES, EPOCHS = ("Embedding 16, SimpleRNN", "LSTM", "GRU"), 30


def in_torch(data: list[tuple]) -> Figures:
    from benchmarks.torch_peer import Reader, epochs

    figures: Figures = {}
    for name in NAMES:
        model = Reader(textbook.DESIGNS[name].cell, textbook.SIZE, textbook.DIM, textbook.UNITS)
        with timed(figures, name):
            list(islice(epochs(model, *data, textbook.LEARNING_RATE), EPOCHS))
    return figures


def measure() -> list[Row]:
    data = textbook.data()
    ours = partial(in_keras, data, NAMES, EPOCHS, ours=True)
    medians = take_turns({"PyTorch": partial(in_torch, data), "training.fit": ours})
    return ratios("model", medians.loc[list(NAMES)])
