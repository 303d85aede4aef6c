"""A one-hot vector times a matrix picks out one row."""

from matplotlib.figure import Figure

from course.plots.canvas import Canvas
from course.plots.style import BLUE, GREY


def lookup() -> Figure:
    """A one-hot row times a table is one row of that table."""
    canvas, side, chosen = Canvas(8.2, 3.1), 0.44, 3
    for i in range(5):
        role = "input" if i == chosen else "plain"
        canvas.box(0.4 + i * side, 1.6, str(int(i == chosen)), role, (side, side))
        canvas.label(3.25, 2.5 - i * side, f"id {i}", color=BLUE if i == chosen else GREY)
        for j in range(3):
            role = "state" if i == chosen else "plain"
            canvas.box(3.8 + j * side, 2.5 - i * side, f"$e_{{{i}{j}}}$", role, (side, side))
    for j in range(3):
        canvas.box(6.1 + j * side, 1.6, f"$e_{{{chosen}{j}}}$", "state", (side, side))
    canvas.label(2.7, 1.6, "×", fontsize=16)
    canvas.label(5.4, 1.6, "=", fontsize=16)
    canvas.label(1.28, 0.2, f"one-hot of id {chosen}: $(V,)$")
    canvas.label(4.24, 0.2, "table $E$: $(V, d)$")
    canvas.label(6.54, 0.2, f"row {chosen} of $E$: $(d,)$")
    return canvas.figure
