"""A text read in both directions, and pooled."""

from collections.abc import Sequence
from itertools import pairwise

from matplotlib.figure import Figure

from course.plots.canvas import Canvas
from course.plots.diagrams import LEFT, RISE, STEP, embedded, row
from course.plots.style import BLUE, GREY, ORANGE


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
