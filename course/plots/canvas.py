"""The primitives of every diagram: boxes, arrows, wires and labels, placed in inches."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from matplotlib.patches import Circle, FancyArrowPatch, FancyBboxPatch

from course.plots import style

Point = tuple[float, float]

# One colour for each role, the same in every lesson.
FILLS = {
    "input": "#DFF2E9",
    "state": "#D6E9F7",
    "output": "#FBE3D0",
    "gate": "#FBF0C8",
    "plain": "#FFFFFF",
    "padding": "#EEEEEE",
}


@dataclass(frozen=True)
class Node:
    x: float
    y: float
    width: float = 0.0
    height: float = 0.0

    def edge_towards(self, other: "Node") -> Point:
        """Where the line from this centre to the other's leaves this box."""
        dx, dy = other.x - self.x, other.y - self.y
        share = min(size / 2 / abs(d) for size, d in ((self.width, dx), (self.height, dy)) if d)
        return self.x + share * dx, self.y + share * dy


class Canvas:
    """A blank figure of `width` by `height` inches, with (0, 0) at the bottom left."""

    def __init__(self, width: float, height: float) -> None:
        self.figure, self._ax = style.new_figure(width, height)
        self._ax.set(xlim=(0, width), ylim=(0, height), aspect="equal")
        self._ax.set_axis_off()

    def label(self, x: float, y: float, text: str, **options: Any) -> None:
        """Text centred on a point. Mathematics goes between dollar signs."""
        self._ax.text(x, y, text, **{"ha": "center", "va": "center", "color": style.INK, **options})

    def title(self, x: float, y: float, text: str, **options: Any) -> None:
        """A bold label, in the one font of ours that has a bold weight."""
        self.label(x, y, text, weight="bold", family="DejaVu Sans", **options)

    def box(
        self, x: float, y: float, text: str = "", role: str = "state", size: Point = (0.8, 0.42)
    ) -> Node:
        corner = (x - size[0] / 2, y - size[1] / 2)
        outline = style.GREY if role == "padding" else style.INK
        shape = "round,pad=0,rounding_size=0.06"
        self._ax.add_patch(FancyBboxPatch(corner, *size, shape, fc=FILLS[role], ec=outline, lw=0.9))
        self.label(x, y, text, color=outline)
        return Node(x, y, *size)

    def operation(self, x: float, y: float, symbol: str) -> Node:
        """A circle for an element-wise operation such as × or +."""
        self._ax.add_patch(Circle((x, y), 0.16, fc="white", ec=style.INK, lw=0.9))
        self.label(x, y, symbol)
        return Node(x, y, 0.32, 0.32)

    def arrow(
        self, *stops: Node | Point, text: str = "", colour: str = style.INK, head: bool = True
    ) -> None:
        """An arrow through boxes or points, with `text` beside its longest leg."""
        nodes = [stop if isinstance(stop, Node) else Node(*stop) for stop in stops]
        corners = [(node.x, node.y) for node in nodes[1:-1]]
        points = [nodes[0].edge_towards(nodes[1]), *corners, nodes[-1].edge_towards(nodes[-2])]
        self._ax.plot(*zip(*points[:-1], strict=True), color=colour, lw=1.1)
        self._ax.add_patch(
            FancyArrowPatch(
                points[-2], points[-1], arrowstyle="-|>" if head else "-", mutation_scale=11,
                color=colour, lw=1.1, shrinkA=0, shrinkB=0,
            )
        )  # fmt: skip
        if text:
            (x0, y0), (x1, y1) = max(
                pairwise(points), key=lambda leg: abs(complex(*leg[0]) - complex(*leg[1]))
            )
            x, y = (x0 + x1) / 2, (y0 + y1) / 2
            if abs(x1 - x0) > abs(y1 - y0):
                self.label(x, y + 0.05, text, va="bottom", fontsize=9, color=colour)
            else:
                self.label(x + 0.07, y, text, ha="left", fontsize=9, color=colour)
