"""An encoder that hands its last state to a decoder."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from course.plots.canvas import Canvas
from course.plots.diagrams import reader
from course.plots.style import GREY, ORANGE, literal


def encoder_decoder(source: Sequence[str], target: Sequence[str]) -> Figure:
    """An encoder reads `source`, and hands its last state to a decoder that writes `target`."""
    canvas = Canvas(1.15 * (len(source) + len(target) + 1) + 1.1, 3.1)
    read = reader(canvas, source, 0.55, "h", "state")
    written = reader(canvas, ["<start>", *target], read[-1].x + 2.1, "s", "gate")
    canvas.arrow(read[-1], written[0], text="the last state", colour=ORANGE)
    for state, word in zip(written, [*target, "<end>"], strict=True):
        answer = canvas.box(state.x, 2.3, literal(word), "output")
        canvas.arrow(state, answer)
        if word != "<end>":
            between = state.x + 0.57
            canvas.arrow(answer, (between, 2.3), (between, 0.3), (state.x + 0.75, 0.3), colour=GREY)
    for name, states in (("encoder", read), ("decoder", written)):
        canvas.title((states[0].x + states[-1].x) / 2, 2.9, name)
    return canvas.figure
