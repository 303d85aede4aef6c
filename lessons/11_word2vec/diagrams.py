"""word2vec's two games."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from course.plots.canvas import Canvas
from course.plots.style import literal


def word2vec(words: Sequence[str]) -> Figure:
    """CBOW beside skip-gram, for the middle one of five `words`."""
    canvas, middle = Canvas(10, 3.1), 1.35
    centre, around = literal(words[2]), [literal(word) for word in (*words[:2], *words[3:])]
    heights = [middle + offset for offset in (1.05, 0.35, -0.35, -1.05)]
    canvas.title(2.4, 2.9, "CBOW: the neighbours guess the word")
    mean = canvas.box(2.9, middle, "average", "state")
    for y, word in zip(heights, around, strict=True):
        vector = canvas.box(1.6, y, "vector", "input")
        canvas.arrow(canvas.box(0.45, y, word, "plain"), vector)
        canvas.arrow((2.0, y), mean)
    canvas.arrow(mean, canvas.box(4.2, middle, centre, "output"))
    canvas.title(7.8, 2.9, "skip-gram: the word guesses its neighbours")
    vector = canvas.box(7.6, middle, "vector", "input")
    canvas.arrow(canvas.box(6.3, middle, centre, "plain"), vector)
    for y, word in zip(heights, around, strict=True):
        canvas.box(9.3, y, word, "output")
        canvas.arrow((8.0, middle), (8.9, y))
    return canvas.figure
