"""How text reaches a network."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from course.plots.canvas import Canvas
from course.plots.style import BLUE, GREY, literal


def flow(stages: Mapping[str, object]) -> Figure:
    """Boxes from top to bottom. Each key names the step that produces its value."""
    shown = {literal(step): literal(value) for step, value in stages.items()}
    width = 0.6 + 0.085 * max(map(len, shown.values()))
    canvas = Canvas(width + 2.0, 0.72 * len(shown))
    above = None
    for row, (step, value) in enumerate(shown.items()):
        y = 0.72 * (len(shown) - row - 0.5)
        role = "input" if row == 0 else "output" if row == len(shown) - 1 else "state"
        box = canvas.box(1.9 + width / 2, y, value, role, (width, 0.42))
        canvas.label(1.75, y, step, ha="right")
        if above:
            canvas.arrow(above, box)
        above = box
    return canvas.figure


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
