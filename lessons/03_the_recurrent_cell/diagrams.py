"""Where recurrence comes from, and the shapes that it takes."""

from matplotlib.figure import Figure

from course.plots.canvas import Canvas
from course.plots.diagrams import SMALL, chain
from course.plots.style import BLUE, GREY


def towards_recurrence() -> Figure:
    """Four steps from a dense network on padded input to a recurrent one."""
    canvas = Canvas(8.6, 5.4)
    xs, last = ["$x_1$", "$x_2$", "$x_3$"], ["", "", "$y$"]
    titles = {
        (0.1, 5.25): "1. Pad, and read everything at once",
        (4.5, 5.25): "2. Give each input a layer",
        (0.1, 2.45): "3. Start from zero: all layers look alike",
        (4.5, 2.45): "4. Share the weights",
    }
    for (x, y), title in titles.items():
        canvas.title(x, y, title, ha="left")

    hidden = canvas.box(2.0, 3.95, "one dense layer", "state", (3.4, 0.36))
    for i, label in enumerate([*xs, "0", "0"]):
        x = 0.7 + 0.65 * i
        canvas.arrow(canvas.box(x, 3.15, label, "input" if i < 3 else "padding", SMALL), (x, 3.77))
    canvas.arrow(hidden, canvas.box(2.0, 4.75, "$y$", "output", SMALL))

    own = ["$A_1$", "$A_2$", "$A_3$"]
    chain(canvas, 5.9, 3.15, xs, last, upward=own, along=["$B_2$", "$B_3$"])
    for left, upward, along in (
        (1.5, own, ["$B_1$", "$B_2$", "$B_3$"]),
        (5.9, ["$W_{xh}$"] * 3, ["$W_{hh}$"] * 3),
    ):
        first, *_ = chain(canvas, left, 0.3, xs, last, upward=upward, along=along[1:])
        canvas.arrow(canvas.box(left - 0.95, first.y, "0", "padding", SMALL), first, text=along[0])
    return canvas.figure


def folded() -> Figure:
    """One cell with a loop, beside the same cell unrolled over time."""
    canvas = Canvas(8.0, 2.3)
    state = canvas.box(1.0, 1.1, "$h$", "state", SMALL)
    canvas.arrow(canvas.box(1.0, 0.3, "$x$", "input", SMALL), state, text="$W_{xh}$")
    canvas.arrow(state, canvas.box(1.0, 1.9, "$y$", "output", SMALL), text="$W_{hy}$")
    canvas.arrow((0.77, 1.2), (0.45, 1.2), (0.45, 1.0), (0.77, 1.0), colour=BLUE)
    canvas.label(0.2, 1.1, "$W_{hh}$", color=BLUE, fontsize=9)
    canvas.label(2.1, 1.1, "=", fontsize=18)
    xs, ys = ([f"${name}_{t}$" for t in range(1, 5)] for name in "xy")
    states = chain(
        canvas, 3.9, 0.3, xs, ys, step=1.1, upward=["$W_{xh}$"] * 4, along=["$W_{hh}$"] * 3
    )
    canvas.arrow(canvas.box(2.8, 1.1, "0", "padding", SMALL), states[0], text="$W_{hh}$")
    for state in states:
        canvas.label(state.x + 0.07, 1.5, "$W_{hy}$", ha="left", fontsize=9)
    return canvas.figure


def shapes() -> Figure:
    """Many to one, one to many, and the two kinds of many to many."""
    canvas, x, y = Canvas(9.6, 2.9), "$x$", "$y$"
    for left, title, example, inputs, outputs in (
        (0.35, "many to one", "review → opinion", [x, x, x], ["", "", y]),
        (2.6, "one to many", "picture → caption", [x, "", ""], [y, y, y]),
        (4.85, "many to many", "words → tags", [x, x, x], [y, y, y]),
        (7.1, "many to many, later", "French → English", [x, x, "", ""], ["", "", y, y]),
    ):
        states = chain(canvas, left, 0.65, inputs, outputs, step=0.7)
        middle = (states[0].x + states[-1].x) / 2
        canvas.title(middle, 2.72, title)
        canvas.label(middle, 0.15, example, color=GREY)
    return canvas.figure
