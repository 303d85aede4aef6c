"""Charts whose points are words."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from course.plots import style
from course.plots.style import literal, new_figure


def opinion(tokens: Sequence[str], probabilities: ArrayLike) -> Figure:
    """P(positive) after each token of a text. Of a long text, only some tokens are named."""
    chances = np.asarray(probabilities, dtype=float)
    figure, ax = new_figure(min(10, 3 + 0.3 * len(tokens)), 3.2)
    steps = np.arange(len(tokens))
    ax.axhline(0.5, color=style.GREY, linestyle=":")
    ax.plot(steps, chances, color=style.INK, linewidth=1)
    colours = style.NEGATIVE_TO_POSITIVE(chances)
    ax.scatter(steps, chances, c=colours, edgecolors=style.INK, zorder=3)
    named = steps[:: 1 + len(steps) // 50]
    ax.set_xticks(named, [literal(tokens[i]) for i in named], rotation=60, ha="right",
                  rotation_mode="anchor")  # fmt: skip
    ax.set(ylim=(-0.05, 1.05), ylabel="P(positive) so far", xlabel="token just read")
    return figure


def word_map(points: ArrayLike, groups: Mapping[str, Sequence[str]], **axis: Any) -> Figure:
    """Words at their `points`, (words, 2), in the order of `groups`. Each group has a colour."""
    figure, ax = new_figure(8.4, 5.6)
    ends = np.cumsum([len(words) for words in groups.values()])[:-1]
    gap = np.ptp(np.asarray(points), axis=0) * (0.13, 0.04)  # the room that a label needs
    shifts = np.outer(np.arange(40), (0, gap[1] / 4))  # a label may move ten lines down
    taken = np.empty((0, 2))
    for (name, words), places in zip(
        groups.items(), np.split(np.asarray(points), ends), strict=True
    ):
        ax.scatter(*places.T, s=18, label=literal(name))
        for i in np.argsort(-places[:, 1]):
            spots = places[i] + (gap[0] / 5, 0) - shifts
            overlaps = (abs(spots[:, None] - taken) < gap).all(axis=-1).sum(axis=1)
            label = spots[overlaps.argmin()]  # the nearest free spot, or else the least crowded
            taken = np.vstack([taken, label])
            line = {"arrowstyle": "-", "color": style.GREY, "lw": 0.5, "relpos": (0, 0.5)}
            ax.annotate(literal(words[i]), places[i], label, va="center", arrowprops=line)
    ax.set(xticks=[], yticks=[], **axis)
    ax.margins(0.14)
    figure.legend(loc="outside right upper")
    return figure
