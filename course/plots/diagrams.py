"""The diagrams that several lessons draw, and their parts. A lesson's own are in its folder."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from matplotlib.figure import Figure

from course.lessons import provided_by_lessons
from course.plots.canvas import Canvas, Node
from course.plots.style import BLUE, GREY, INK, ORANGE, literal

STEP, RISE, LEFT = 1.4, 0.88, 2.9  # inches: between time steps, between layers, to the first step
SMALL = (0.46, 0.36)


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


def every_step(
    inputs: Sequence[str], outputs: Sequence[str], layer: str, *, both_ways: bool = False
) -> Figure:
    """A recurrent `layer` with the same Dense layer on each of its states."""
    canvas = Canvas(LEFT + STEP * (len(inputs) - 0.5), RISE * 3 + 0.6)
    vectors = embedded(canvas, inputs)
    states = row(canvas, 2, layer, [f"$h_{t + 1}$" for t in range(len(inputs))], "state")
    answers = row(canvas, 3, "Dense, softmax", [literal(each) for each in outputs], "output")
    for vector, state, answer in zip(vectors, states, answers, strict=True):
        canvas.arrow(vector, state)
        canvas.arrow(state, answer, text="$W_{hy}$")
    shift = 0.08 * both_ways
    for before, after in pairwise(states):
        left, right = before.x + before.width / 2, after.x - after.width / 2
        canvas.arrow((left, before.y + shift), (right, before.y + shift), colour=BLUE)
        if both_ways:
            canvas.arrow((right, before.y - shift), (left, before.y - shift), colour=ORANGE)
    return canvas.figure


def row(canvas: Canvas, level: float, name: str, labels: Sequence[str], role: str) -> list[Node]:
    """One box per time step, with the row's name in the margin."""
    y = 0.3 + level * RISE
    canvas.label(0.05, y, name, ha="left", color=GREY)
    return [canvas.box(LEFT + i * STEP, y, label, role) for i, label in enumerate(labels)]


def embedded(canvas: Canvas, words: Sequence[str]) -> list[Node]:
    """The two lowest rows of a network: tokens, and their vectors."""
    tokens = row(canvas, 0, "tokens", [literal(word) for word in words], "plain")
    vectors = row(canvas, 1, "Embedding", [f"$x_{t + 1}$" for t in range(len(words))], "input")
    for token, vector in zip(tokens, vectors, strict=True):
        canvas.arrow(token, vector)
    return vectors


def chain(
    canvas: Canvas,
    left: float,
    bottom: float,
    inputs: Sequence[str],
    outputs: Sequence[str],
    *,
    step: float = 0.95,
    upward: Sequence[str] = (),
    along: Sequence[str] = (),
) -> list[Node]:
    """A row of states, each with an input below and an output above unless its label is empty."""
    states = []
    for t, (x, y) in enumerate(zip(inputs, outputs, strict=True)):
        at = left + t * step
        states.append(canvas.box(at, bottom + 0.8, f"$h_{t + 1}$", "state", SMALL))
        if x:
            source = canvas.box(at, bottom, x, "input", SMALL)
            canvas.arrow(source, states[-1], text=upward[t] if upward else "")
        if y:
            canvas.arrow(states[-1], canvas.box(at, bottom + 1.6, y, "output", SMALL))
    for t, (before, after) in enumerate(pairwise(states)):
        canvas.arrow(before, after, text=along[t] if along else "")
    return states


def reader(canvas: Canvas, words: Sequence[str], left: float, name: str, role: str) -> list[Node]:
    """An encoder or a decoder: a state above each word, from `left` on."""
    states = []
    for t, word in enumerate(words):
        states.append(canvas.box(left + 1.15 * t, 1.3, f"${name}_{t + 1}$", role, (0.6, 0.42)))
        canvas.arrow(canvas.box(states[-1].x, 0.3, literal(word), "plain"), states[-1])
    for before, after in pairwise(states):
        canvas.arrow(before, after)
    return states


__getattr__ = provided_by_lessons(__name__)
