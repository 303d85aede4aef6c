"""Training a translator, beside PyTorch.

`seq2seq.train` with one layer and attention, and the same network in PyTorch 2.13 with `nn.GRU`,
packed sequences and its own Muon. Both learn the same subwords from Tatoeba's short pairs, get
batches of equally many tokens, and score the validation pairs after each epoch. A time runs from
the texts to the trained network. The losses are those of the validation pairs, with label
smoothing.
"""

from functools import partial

from benchmarks.harness import Figures, Row, ratios, take_turns, timed
from course import datasets, pieces

SIZE = 4000
CASES = {  # pairs, epochs, units, sentences in a batch
    "3,000 pairs, 3 epochs, 128 units": (3000, 3, 128, 32),
    "50,000 pairs, 1 epoch, 256 units": (50_000, 1, 256, 192),
}


def in_torch(parts: list[datasets.Pairs], epochs: int, units: int, rows: int) -> float:
    from benchmarks.torch_translator import Network, fit

    source, target = (pieces.learn_pieces(s, SIZE) for s in (parts[0].sources, parts[0].targets))
    train, validation = ((source.ids(part.sources), target.ids(part.targets)) for part in parts)
    tokens = rows * sum(len(row) - 1 for row in train[1]) // len(parts[0])
    return fit(Network(len(source), len(target), units), train, validation, epochs, tokens)


def ours(parts: list[datasets.Pairs], epochs: int, units: int, rows: int) -> float:
    from course import seq2seq

    trained = seq2seq.train(
        *parts, size=SIZE, epochs=epochs, units=units, batch_size=rows, verbose=0
    )
    return trained.history["val_loss"][-1]


def run(torch: bool) -> Figures:
    __import__("benchmarks.torch_translator" if torch else "course.seq2seq")  # before the clock
    data, figures = datasets.tatoeba(), {}
    train, validation = (part[part.target_words() <= 8] for part in (data.train, data.validation))
    for name, (pairs, *run) in CASES.items():
        with timed(figures, name):
            parts = [train[:pairs], validation[: pairs // 10]]
            figures[f"{name}: loss"] = (in_torch if torch else ours)(parts, *run)
    return figures


def measure() -> list[Row]:
    medians = take_turns({"PyTorch": partial(run, True), "seq2seq.train": partial(run, False)})
    losses = medians.filter(like="loss", axis=0).round(2).add_suffix(", loss").to_dict("records")
    return [a | b for a, b in zip(ratios("run", medians.loc[list(CASES)]), losses, strict=True)]
