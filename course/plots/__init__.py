"""Figures and coloured text. They take arrays, train nothing, and import no Keras.

Each figure is returned: a notebook shows it as a cell's last value, and `.savefig(path)` keeps it.
"""

from course.plots import diagrams
from course.plots.canvas import Canvas
from course.plots.charts import bars, curves, filmstrips, grid, histogram, lines, opinion
from course.plots.style import use_style
from course.plots.words import coloured_text, try_box

__all__ = [
    "Canvas",
    "bars",
    "coloured_text",
    "curves",
    "diagrams",
    "filmstrips",
    "grid",
    "histogram",
    "lines",
    "opinion",
    "try_box",
    "use_style",
]
