"""The look that all figures share."""

from functools import cache
from typing import Any

import matplotlib.pyplot as plt
from cycler import cycler
from matplotlib import font_manager
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from course import paths

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
BLUE, ORANGE, GREEN, PINK, SKY, YELLOW = (
    "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#56B4E9", "#E69F00",
)  # fmt: skip
INK, GREY = "#222222", "#8A8A8A"
# Light enough at both ends for black text.
NEGATIVE_TO_POSITIVE = LinearSegmentedColormap.from_list("sign", ["#F0884B", "#FFFFFF", "#4FA8DE"])
LOW_TO_HIGH = LinearSegmentedColormap.from_list("amount", ["#FFFFFF", "#4FA8DE"])


@cache
def use_style() -> None:
    """Set matplotlib's defaults, once, with a font that has Hangul."""
    korean = paths.inside("koreanize-matplotlib", "koreanize_matplotlib/fonts/NanumGothic.ttf")
    font_manager.fontManager.addfont(korean)
    plt.rcParams.update(
        {
            "font.family": ["DejaVu Sans", "NanumGothic"],  # later fonts fill in missing glyphs
            "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, PINK, SKY, YELLOW]),
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.titlesize": 11,
            "legend.frameon": False,
        }
    )


def new_figure(width: float, height: float, **options: Any) -> tuple[Figure, Any]:
    """A figure and its axes, taken off pyplot's list so that a notebook shows it only once."""
    use_style()
    figure, axes = plt.subplots(figsize=(width, height), layout="constrained", **options)
    plt.close(figure)
    return figure, axes


def literal(label: object) -> str:
    """Keep matplotlib from reading "$5 or $6" as mathematics."""
    return str(label).replace("$", r"\$")
