"""A decoder that looks back at the source."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from course.plots.canvas import Canvas
from course.plots.diagrams import reader
from course.plots.style import ORANGE, literal


def attention(source: Sequence[str], target: Sequence[str]) -> Figure:
    """About to write the last word of `target`, the decoder looks at every encoder state."""
    canvas = Canvas(1.15 * (len(source) + len(target)) + 1.1, 4.5)
    read = reader(canvas, source, 0.55, "h", "state")
    written = reader(canvas, ["<start>", *target[:-1]], read[-1].x + 2.1, "s", "gate")
    canvas.arrow(read[-1], written[0])
    middle, now = (read[0].x + read[-1].x) / 2, written[-1]
    scores = canvas.box(
        middle, 2.3, "score each state, then softmax", "plain", (1.15 * len(source) - 0.2, 0.42)
    )
    context = canvas.box(middle, 3.3, r"context $c = \sum_j a_j h_j$", "input", (2.2, 0.55))
    for state in read:
        canvas.arrow(state, (state.x, 2.09))
    canvas.arrow((now.x - 0.2, 1.51), (now.x - 0.2, 2.3), scores, text="the query", colour=ORANGE)
    canvas.arrow(scores, context, text="weights $a_j$")
    dense = canvas.box(now.x, 3.3, "Dense", "plain")
    canvas.arrow(context, dense)
    canvas.arrow(now, dense)
    canvas.arrow(dense, canvas.box(now.x, 4.2, literal(target[-1]), "output"))
    return canvas.figure
