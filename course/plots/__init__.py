"""Figures and coloured text. They take arrays, train nothing, and import no Keras.

Each figure is returned: a notebook shows it as a cell's last value, and `.savefig(path)` keeps it.
"""

from course.plots import diagrams
from course.plots.canvas import Canvas
from course.plots.charts import (
    bars,
    curves,
    grid,
    histogram,
    lines,
    scatter,
)
from course.plots.pictures import filmstrips, gallery
from course.plots.style import use_style
from course.plots.trees import huffman_tree, search_tree
from course.plots.word_charts import opinion, word_map
from course.plots.words import answer_box, coloured_text, try_box

__all__ = [
    "Canvas",
    "answer_box",
    "bars",
    "coloured_text",
    "curves",
    "diagrams",
    "filmstrips",
    "gallery",
    "grid",
    "histogram",
    "huffman_tree",
    "lines",
    "opinion",
    "scatter",
    "search_tree",
    "try_box",
    "use_style",
    "word_map",
]
