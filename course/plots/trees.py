"""Trees that grow from left to right, such as the branches of a search."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from matplotlib.figure import Figure

from course.plots.canvas import Canvas, Node
from course.plots.style import GREY, INK, literal

Path = tuple[int, ...]


def tree(boxes: Mapping[Path, tuple[str, str]], width: float, numbered: bool = False) -> Figure:
    """Draw a (label, role) for each path from the root, (). Each leaf gets a line of its own."""
    children: dict[Path, list[Path]] = {path: [] for path in boxes}
    for path in filter(None, boxes):
        children[path[:-1]].append(path)
    leaves, lines = sum(not below for below in children.values()), count()
    canvas = Canvas((width + 0.4) * (1 + max(map(len, boxes))), 0.4 * leaves + 0.1)

    def draw(path: Path) -> Node:
        below = [draw(child) for child in children[path]]
        y = (below[0].y + below[-1].y) / 2 if below else 0.4 * (leaves - next(lines)) - 0.15
        label, role = boxes[path]
        node = canvas.box(
            (width + 0.4) * len(path) + width / 2 + 0.05, y, label, role, (width, 0.3)
        )
        for child, box in zip(children[path], below, strict=True):
            fork = node.x + width / 2 + 0.12
            colour = GREY if boxes[child][1] == "padding" else INK
            canvas.arrow((fork - 0.12, y), (fork, y), (fork, box.y), box, colour=colour)
            if numbered:
                canvas.label(fork + 0.1, box.y + 0.11, str(child[-1]), fontsize=8)
        return node

    draw(())
    return canvas.figure


def search_tree(branches: Iterable[Any], tokens: Sequence[str], dropped: int = 2) -> Figure:
    """The trace of one row's search. Each box has the probability of the whole path up to it.

    At each depth, the best `dropped` of the branches that were not kept are drawn too, in grey.
    """
    boxes: dict[Path, tuple[str, str]] = {(): ("<start>", "plain")}
    shown: dict[int, int] = {}
    for branch in sorted(branches, key=lambda branch: -branch.log_probability):
        depth, token = len(branch.tokens), tokens[branch.tokens[-1]]
        shown[depth] = shown.get(depth, 0) + (not branch.kept)
        if branch.kept or shown[depth] <= dropped:
            role = "padding" if not branch.kept else "output" if token == "<end>" else "state"
            name = literal(token.replace("▁", "") or "▁")
            boxes[branch.tokens] = (f"{name} {math.exp(branch.log_probability):.2f}", role)
    return tree(boxes, width=1.15)
