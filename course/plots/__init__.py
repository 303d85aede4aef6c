"""Figures and coloured text. They take arrays, train nothing, and import no Keras.

Each figure is returned: a notebook shows it as a cell's last value, and `.savefig(path)` keeps it.
"""

from course.lessons import provided_by_lessons
from course.plots import diagrams
from course.plots.canvas import Canvas
from course.plots.charts import (
    bars,
    confusion,
    curves,
    grid,
    histogram,
    lines,
    scatter,
)
from course.plots.style import use_style
from course.plots.trees import search_tree
from course.plots.word_charts import opinion, word_map
from course.plots.words import answer_box, coloured_text, try_box

__all__ = [
    "Canvas",
    "answer_box",
    "bars",
    "coloured_text",
    "confusion",
    "curves",
    "diagrams",
    "grid",
    "histogram",
    "lines",
    "opinion",
    "scatter",
    "search_tree",
    "try_box",
    "use_style",
    "word_map",
]

__getattr__ = provided_by_lessons(__name__)
