"""Jobs that draw. Each figure is also rendered, as a notebook would."""

from collections.abc import Callable
from functools import partial
from typing import Any

import course
from benchmarks.scaling.jobs import RANDOM, Call, job, shipped


def _rendered(draw: Callable[..., Any], *arguments: Any) -> Call:
    return lambda: draw(*arguments).savefig("figure.png")


def _words(count: int) -> list[str]:
    return shipped("embeddings").words[:count]


@job("`plots.curves`, {} epochs", 100)
def curves(count: int) -> Call:
    names = ("loss", "val_loss", "accuracy", "val_accuracy")
    return _rendered(course.plots.curves, {name: [*RANDOM.random(count)] for name in names})


@job("`plots.grid`, 16 units by {} words", 100)
def grid(count: int) -> Call:
    return _rendered(course.plots.grid, RANDOM.random((16, count)), None, _words(count))


@job("`plots.opinion` and `coloured_text`, {} words", 100)
def opinion(count: int) -> Call:
    shown = _words(count), RANDOM.random(count)
    return lambda: (_rendered(course.plots.opinion, *shown)(), course.plots.coloured_text(*shown))


@job("`plots.word_map`, {} words", 50)
def word_map(count: int) -> Call:
    return _rendered(course.plots.word_map, RANDOM.normal(size=(count, 2)), {"all": _words(count)})


@job("`plots.scatter`, {} points", 10_000)
def scatter(count: int) -> Call:
    return _rendered(course.plots.scatter, {"all": RANDOM.normal(size=(2, count))})


@job("`trace` and `plots.search_tree`, a beam of {}", 4)
def search_tree(count: int) -> Call:
    translator = shipped("seq2seq")
    trace = partial(translator.trace, "Mon frère habite près de la gare.", count)
    return _rendered(lambda: course.plots.search_tree(trace(), translator.target.tokens))


@job("`params.explain`, {} layers", 10)
def explain(count: int) -> Call:
    import keras

    stack = [keras.layers.GRU(8, return_sequences=True) for _ in range(count)]
    model = keras.Sequential([keras.Input((None, 8)), *stack])
    return lambda: repr(course.params.explain(model))
