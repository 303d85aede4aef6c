"""Four places for the loop."""

from matplotlib.figure import Figure

from course.plots.canvas import Canvas, Node
from course.plots.style import BLUE, GREY


def _loop(canvas: Canvas, source: Node, target: Node) -> None:
    """A one-step delay from the right side of `source` to the right side of `target`."""
    side, gap = source.x + source.width / 2, 0.1 * (source == target)
    reach = 0.35
    high, low = source.y + gap, target.y - gap
    canvas.arrow((side, high), (side + reach, high), (side + reach, low), (side, low), colour=BLUE)


def feedback_patterns() -> Figure:
    """Elman, Jordan, fully recurrent and recurrent MLP. Blue arrows arrive one step later."""
    canvas, wide = Canvas(10.4, 3.3), (1.15, 0.42)

    def column(x: float, title: str, middle: str, top: str, top_role: str) -> list[Node]:
        canvas.title(x, 3.1, title)
        labels = zip(("input", middle, top), ("input", "state", top_role), strict=True)
        boxes = [canvas.box(x, 0.65 + 0.9 * i, *label, wide) for i, label in enumerate(labels)]
        canvas.arrow(boxes[0], boxes[1])
        canvas.arrow(boxes[1], boxes[2])
        return boxes[1:]

    hidden, _ = column(0.8, "Elman", "hidden", "output", "output")
    context = canvas.box(2.05, 0.65, "context", "state", (0.95, 0.42))
    canvas.arrow(hidden, (context.x, hidden.y), context, text="copy", colour=BLUE)
    canvas.arrow(context, hidden)
    hidden, output = column(3.8, "Jordan", "hidden", "output", "output")
    _loop(canvas, output, hidden)

    canvas.title(6.4, 3.1, "Fully recurrent")
    layer = canvas.box(6.4, 1.55, "", "plain", (1.9, 0.56))
    emitted = canvas.box(5.95, 1.55, "L outputs", "output", (0.84, 0.4))
    canvas.box(6.85, 1.55, "M others", "state", (0.84, 0.4))
    canvas.arrow(canvas.box(6.4, 0.65, "input", "input", wide), layer)
    canvas.arrow(emitted, canvas.box(5.95, 2.45, "output", "output"))
    _loop(canvas, layer, layer)
    canvas.label(7.8, 1.2, "all L + M", color=BLUE, fontsize=9)

    for own in column(9.2, "Recurrent MLP", "layer 1", "layer 2", "output"):
        _loop(canvas, own, own)
    canvas.label(5.2, 0.12, "black: within one step        blue: to the next step", color=GREY)
    return canvas.figure
