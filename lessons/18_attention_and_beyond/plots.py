"""Pictures with their captions."""

import textwrap
from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from course.plots.style import literal, new_figure


def gallery(pictures: ArrayLike, captions: Sequence[str]) -> Figure:
    """Colour pictures (count, height, width, 3) in a row, each above its caption."""
    figure, axes = new_figure(1.7 * len(captions), 2.4, ncols=len(captions), squeeze=False)
    for ax, picture, caption in zip(axes[0], np.asarray(pictures), captions, strict=True):
        ax.imshow(picture)
        ax.set(xticks=[], yticks=[])
        ax.set_xlabel(literal(textwrap.fill(caption, 22)), fontsize=9)
    return figure
