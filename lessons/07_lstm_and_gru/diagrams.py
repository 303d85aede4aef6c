"""The insides of the gated cells."""

from matplotlib.figure import Figure

from course.plots.canvas import Canvas, Node
from course.plots.style import BLUE


def _gates(canvas: Canvas, labels: dict[float, str]) -> list[Node]:
    """A row of small layers, all fed by the input and the previous state."""
    source = canvas.box(0.6, 0.3, "$x_t,\\ h_{t-1}$", "input", (1.0, 0.42))
    boxes = []
    for x, label in labels.items():
        boxes.append(canvas.box(x, 1.15, label, "state" if "tanh" in label else "gate", (1.1, 0.5)))
        canvas.arrow(source, (x, 0.3), boxes[-1])
    return boxes


def lstm() -> Figure:
    canvas, top = Canvas(8.6, 3.5), 3.1
    forget, write, candidate, reveal = _gates(
        canvas,
        {
            1.9: "forget $f$\nsigmoid",
            3.2: "input $i$\nsigmoid",
            4.5: "candidate $g$\ntanh",
            5.8: "output $o$\nsigmoid",
        },
    )
    kept, total = canvas.operation(1.9, top, "×"), canvas.operation(4.5, top, "+")
    written, shown = canvas.operation(4.5, 2.1, "×"), canvas.operation(7.0, 1.15, "×")
    squash = canvas.box(7.0, 2.1, "tanh", "plain")
    old, new = canvas.box(0.6, top, "$c_{t-1}$"), canvas.box(8.1, top, "$c_t$")
    for stops in ((old, kept), (kept, total), (total, new)):
        canvas.arrow(*stops, colour=BLUE)
    for wire in (
        (forget, kept),
        (write, Node(3.2, 2.1), written),
        (candidate, written),
        (written, total),
        (Node(7.0, top), squash),
        (squash, shown),
        (reveal, shown),
        (shown, canvas.box(8.1, 1.15, "$h_t$", "output")),
    ):
        canvas.arrow(*wire)
    return canvas.figure


def gru() -> Figure:
    canvas, top = Canvas(8.2, 3.5), 3.1
    update, candidate, reset = _gates(
        canvas, {2.2: "update $z$\nsigmoid", 4.8: "candidate $g$\ntanh", 7.2: "reset $r$\nsigmoid"}
    )
    kept, total = canvas.operation(2.2, top, "×"), canvas.operation(4.8, top, "+")
    written, rest = canvas.operation(4.8, 2.1, "×"), canvas.box(3.5, 2.1, "$1 - z$", "plain")
    old, new = canvas.box(0.6, top, "$h_{t-1}$"), canvas.box(7.2, top, "$h_t$", "output")
    for stops in ((old, kept), (kept, total), (total, new)):
        canvas.arrow(*stops, colour=BLUE)
    for stops in (
        (update, kept),
        (Node(2.2, 2.1), rest),
        (rest, written),
        (candidate, written),
        (written, total),
    ):
        canvas.arrow(*stops)
    canvas.arrow(reset, candidate, text="scales what\nit sees of $h_{t-1}$")
    return canvas.figure
