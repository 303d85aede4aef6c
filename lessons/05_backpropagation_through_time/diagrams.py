"""A gradient on its way back through time."""

from itertools import pairwise

from matplotlib.figure import Figure

from course.plots.canvas import Canvas
from course.plots.diagrams import chain
from course.plots.style import ORANGE


def backward_pass() -> Figure:
    """The unrolled graph with a loss at every step, and the gradient's way back through it."""
    canvas = Canvas(7.4, 2.5)
    xs, losses = ([f"${name}_{t}$" for t in range(1, 5)] for name in "xL")
    states = chain(canvas, 0.5, 0.35, xs, losses, step=1.5)
    for state in states:
        canvas.arrow(
            (state.x + 0.13, 1.77), (state.x + 0.13, 1.33), text=r"$W_{hy}^\top$", colour=ORANGE
        )
    for before, after in pairwise(states):
        y = after.y - 0.12
        canvas.arrow((after.x - 0.23, y), (before.x + 0.23, y), colour=ORANGE)
        canvas.label(
            before.x + 0.75, y - 0.17, r"$\tanh'$, $W_{hh}^\top$", color=ORANGE, fontsize=9
        )
    canvas.label(5.7, 1.15, "forward: values", ha="left")
    canvas.label(5.7, 0.8, "back: gradients", ha="left", color=ORANGE)
    return canvas.figure
