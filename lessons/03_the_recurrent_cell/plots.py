"""Flip books, frame by frame."""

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
