"""How word vectors are moved."""

from matplotlib.figure import Figure

from course.plots.canvas import Canvas, Node
from course.plots.style import BLUE, GREY, ORANGE


def debiasing() -> Figure:
    """Neutralising moves a word on to the mirror. Equalising makes a pair mirror images."""
    canvas = Canvas(9.4, 3.3)
    for centre, name in ((2.3, "neutralise"), (7.1, "equalise")):
        canvas.title(centre, 3.1, name)
        canvas.arrow((centre - 2, 0.45), (centre + 2, 0.45))
        canvas.label(centre, 0.2, "he  ←  the direction $g$  →  she", color=GREY)
        canvas.arrow((centre, 0.45), (centre, 2.8), colour=GREY, head=False)
    moves = (
        ("nurse", (3.7, 2.3), (2.3, 2.3)),
        ("boss", (1.1, 1.3), (2.3, 1.3)),
        ("mother", (8.8, 2.5), (8.2, 1.7)),
        ("father", (6.4, 0.85), (6.0, 1.7)),
    )
    for word, before, after in moves:
        canvas.arrow(Node(*before, 0.14, 0.14), Node(*after, 0.14, 0.14), colour=ORANGE)
        canvas.label(*before, "○", color=BLUE)
        canvas.label(*after, "●", color=BLUE)
        canvas.label(before[0], before[1] + (-0.2 if word == "father" else 0.2), word)
    canvas.label(7.22, 1.85, r"$\nu$")
    canvas.arrow((6.0, 1.7), (8.2, 1.7), colour=GREY, head=False)
    return canvas.figure
