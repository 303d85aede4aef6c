"""Waiting times.

What a user waits for in starting up, in loading, and in calls on one sentence or word with the
shipped models. Imports and commands each run in a new Python, start included. `course download`
copies from `COURSE_DATA`, and the corpora are read from there too.
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from statistics import median
from timeit import repeat
from typing import Any

from benchmarks.harness import Figures, Row, take_turns, timed
from course import datasets

SENTENCE = "Je ne savais pas que ton frère habitait près de la gare."
COMMANDS = ("--help", "copy lessons --solutions --figures", "download corpora")
IMPORTS = ("course", "course.text", "course.datasets", "keras", "course.sentiment")
CORPORA = ("imdb", "nsmc", "masc", "tatoeba", "analogies", "phrasebook")


def starting(figures: Figures) -> None:
    jobs = {f"course {line}": ["-m", "course", *line.split()] for line in COMMANDS}
    jobs |= {f"import {name}": ["-c", f"import {name}"] for name in IMPORTS}
    with tempfile.TemporaryDirectory() as folder:
        for name, job in jobs.items():
            with timed(figures, f"`{name}`"):
                subprocess.run([sys.executable, *job], cwd=folder, check=True, capture_output=True)


def run() -> Figures:
    from course import embeddings, sentiment, seq2seq, tagging

    figures: Figures = {}

    def once(name: str, job: Callable[[], Any]) -> Any:
        with timed(figures, name):
            return job()

    starting(figures)
    loaded = [once(f"`datasets.{name}()`", getattr(datasets, name)) for name in CORPORA]
    texts = loaded[0].validation.texts
    classifier, translator, tagger, vectors = (
        once(f"`{module.__name__.removeprefix('course.')}.pretrained()`", module.pretrained)
        for module in (sentiment, seq2seq, tagging, embeddings)
    )
    for name, call, first, later in (
        ("`predict`", classifier.predict, ["Not bad at all"], ["A fine and rather quiet film"]),
        ("`translate`", translator.translate, ["Où est la gare ?"], [SENTENCE]),
        ("`tag`", tagger.tag, [["They", "left"]], [["Please", "book", "a", "flight", "."]]),
        ("`nearest`", vectors.nearest, "film", "good"),
    ):
        once(f"first {name}", partial(call, first))
        once(f"second {name}, on another input", partial(call, later))
        figures[f"later {name}"] = median(repeat(partial(call, later), number=1, repeat=7))
    for name, job in {
        "later `predict`, 100 reviews": lambda: classifier.predict(texts[:100]),
        "later `word_by_word`, one review": lambda: classifier.word_by_word(texts[0]),
    }.items():
        figures[name] = median(repeat(job, number=1, repeat=7))
    return figures


def measure() -> list[Row]:
    medians = take_turns({"ours": run})["ours"]
    return [{"call": name, "ms": round(seconds * 1000, 1)} for name, seconds in medians.items()]
