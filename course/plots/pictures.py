"""Rows of small pictures."""

import textwrap
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from course.plots.style import literal, new_figure


def filmstrips(rows: Mapping[str, ArrayLike], titles: Sequence[str]) -> Figure:
    """Named rows of grey pictures, each row (pictures, height, width), under column `titles`."""
    shape = {"nrows": len(rows), "ncols": len(titles), "squeeze": False}
    figure, axes = new_figure(1.4 * len(titles), 0.3 + len(rows), **shape)
    values = np.concatenate([np.ravel(pictures) for pictures in rows.values()])
    for row_axes, (name, pictures) in zip(axes, rows.items(), strict=True):
        for ax, picture in zip(row_axes, np.asarray(pictures), strict=True):
            ax.imshow(picture, cmap="gray", vmin=values.min(), vmax=values.max())
            ax.set(xticks=[], yticks=[])
        row_axes[0].set_ylabel(literal(name))
    for ax, title in zip(axes[0], titles, strict=True):
        ax.set_title(literal(title))
    return figure


def gallery(pictures: ArrayLike, captions: Sequence[str]) -> Figure:
    """Colour pictures (count, height, width, 3) in a row, each above its caption."""
    figure, axes = new_figure(1.7 * len(captions), 2.4, ncols=len(captions), squeeze=False)
    for ax, picture, caption in zip(axes[0], np.asarray(pictures), captions, strict=True):
        ax.imshow(picture)
        ax.set(xticks=[], yticks=[])
        ax.set_xlabel(literal(textwrap.fill(caption, 22)), fontsize=9)
    return figure
