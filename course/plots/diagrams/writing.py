"""Networks that give an output at every step: taggers, language models and translators."""

from collections.abc import Sequence
from itertools import pairwise

from matplotlib.figure import Figure

from course.plots.canvas import Canvas, Node
from course.plots.diagrams.networks import LEFT, RISE, STEP, embedded, row
from course.plots.style import BLUE, GREY, ORANGE, literal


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


def encoder_decoder(source: Sequence[str], target: Sequence[str]) -> Figure:
    """An encoder reads `source`, and hands its last state to a decoder that writes `target`."""
    canvas = Canvas(1.15 * (len(source) + len(target) + 1) + 1.1, 3.1)
    read = _reader(canvas, source, 0.55, "h", "state")
    written = _reader(canvas, ["<start>", *target], read[-1].x + 2.1, "s", "gate")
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


def attention(source: Sequence[str], target: Sequence[str]) -> Figure:
    """About to write the last word of `target`, the decoder looks at every encoder state."""
    canvas = Canvas(1.15 * (len(source) + len(target)) + 1.1, 4.5)
    read = _reader(canvas, source, 0.55, "h", "state")
    written = _reader(canvas, ["<start>", *target[:-1]], read[-1].x + 2.1, "s", "gate")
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


def _reader(canvas: Canvas, words: Sequence[str], left: float, name: str, role: str) -> list[Node]:
    states = []
    for t, word in enumerate(words):
        states.append(canvas.box(left + 1.15 * t, 1.3, f"${name}_{t + 1}$", role, (0.6, 0.42)))
        canvas.arrow(canvas.box(states[-1].x, 0.3, literal(word), "plain"), states[-1])
    for before, after in pairwise(states):
        canvas.arrow(before, after)
    return states
