"""Recurrent networks drawn out over time."""

from collections.abc import Sequence
from itertools import pairwise

from matplotlib.figure import Figure

from course.plots.canvas import Canvas, Node
from course.plots.style import BLUE, GREY, INK, ORANGE, literal

STEP, RISE, LEFT = 1.4, 0.88, 2.9  # inches: between time steps, between layers, to the first step


def row(canvas: Canvas, level: float, name: str, labels: Sequence[str], role: str) -> list[Node]:
    """One box per time step, with the row's name in the margin."""
    y = 0.3 + level * RISE
    canvas.label(0.05, y, name, ha="left", color=GREY)
    return [canvas.box(LEFT + i * STEP, y, label, role) for i, label in enumerate(labels)]


def embedded(canvas: Canvas, words: Sequence[str]) -> list[Node]:
    tokens = row(canvas, 0, "tokens", [literal(word) for word in words], "plain")
    vectors = row(canvas, 1, "Embedding", [f"$x_{t + 1}$" for t in range(len(words))], "input")
    for token, vector in zip(tokens, vectors, strict=True):
        canvas.arrow(token, vector)
    return vectors


def unrolled(words: Sequence[str], layers: Sequence[str], *, dropout: bool = False) -> Figure:
    """Stacked recurrent layers reading `words`, with a Dense layer on the last state.

    With `dropout`, the arrows that each kind of dropout thins out are coloured.
    """
    canvas = Canvas(LEFT + STEP * (len(words) - 0.4), RISE * (len(layers) + 2) + 0.6)
    below = embedded(canvas, words)
    up, along = (ORANGE, BLUE) if dropout else (INK, INK)
    named = len(layers) == 1 and not dropout  # stacked layers have weights of their own
    for depth, name in enumerate(layers, start=1):
        mark = f"^{{({depth})}}" if len(layers) > 1 else ""
        labels = [f"$h_{t + 1}{mark}$" for t in range(len(words))]
        states = row(canvas, depth + 1, name.replace(", ", ",\n"), labels, "state")
        first = canvas.box(LEFT - 1.15, states[0].y, "0", "padding", (0.36, 0.36))
        for source, state in zip(below, states, strict=True):
            canvas.arrow(source, state, text="$W_{xh}$" * named, colour=up)
        for before, state in pairwise([first, *states]):
            canvas.arrow(before, state, text="$W_{hh}$" * named, colour=along)
        below = states
    top = below[-1].y + RISE
    canvas.label(0.05, top, "Dense, sigmoid", ha="left", color=GREY)
    output = canvas.box(below[-1].x, top, "P(positive)", "output", (1.15, 0.42))
    canvas.arrow(below[-1], output, text="$W_{hy}$" * named)
    if dropout:
        canvas.label(LEFT - 0.4, top, "↑ dropout", ha="left", color=up)
        canvas.label(LEFT + 0.8, top, "→ recurrent_dropout", ha="left", color=along)
    return canvas.figure


def bidirectional(words: Sequence[str]) -> Figure:
    """Two layers that read `words` in opposite directions, pooled over time."""
    steps = range(1, len(words) + 1)
    canvas = Canvas(LEFT + STEP * (len(words) - 0.3), RISE * 5 + 0.6)
    vectors = embedded(canvas, words)
    forward = row(
        canvas, 2, "GRU, left to right", [rf"$\overrightarrow{{h}}_{t}$" for t in steps], "state"
    )
    backward = row(
        canvas, 3, "GRU, right to left", [rf"$\overleftarrow{{h}}_{t}$" for t in steps], "gate"
    )
    middle, y = (forward[0].x + forward[-1].x) / 2, backward[0].y + RISE
    label = "largest value of each feature of both states, over $t$"
    pool = canvas.box(middle, y, label, "plain", (STEP * len(words), 0.42))
    canvas.label(0.05, y, "max over time", ha="left", color=GREY)
    for x, ahead, back in zip(vectors, forward, backward, strict=True):
        canvas.arrow(x, ahead)
        # These two wires pass the other direction's box on its outside: the two never mix.
        canvas.arrow(x, (x.x + 0.56, x.y), (x.x + 0.56, back.y - 0.44), (x.x + 0.2, back.y - 0.44),
                     (x.x + 0.2, back.y - 0.21), colour=GREY)  # fmt: skip
        canvas.arrow((x.x - 0.2, ahead.y + 0.21), (x.x - 0.2, ahead.y + 0.44),
                     (x.x - 0.56, ahead.y + 0.44), (x.x - 0.56, y - 0.21), colour=GREY)  # fmt: skip
        canvas.arrow(back, (x.x, y - 0.21))
    for states, colour in ((forward, BLUE), (backward[::-1], ORANGE)):
        for before, after in pairwise(states):
            canvas.arrow(before, after, colour=colour)
    canvas.label(0.05, y + RISE, "Dense, sigmoid", ha="left", color=GREY)
    canvas.arrow(pool, canvas.box(middle, y + RISE, "P(positive)", "output", (1.15, 0.42)))
    return canvas.figure
