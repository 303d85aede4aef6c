"""Waiting times.

What a user waits for in small calls, with the shipped English classifier.
"""

import subprocess
import sys
from statistics import median
from timeit import repeat

from benchmarks.harness import Figures, Row, take_turns, timed
from course import datasets


def run() -> Figures:
    from course import sentiment

    figures: Figures = {}
    with timed(figures, "`course --help`"):
        subprocess.run([sys.executable, "-m", "course", "--help"], check=True, capture_output=True)
    with timed(figures, "`datasets.imdb()`"):
        texts = datasets.imdb().validation.texts
    with timed(figures, "`sentiment.pretrained()`"):
        classifier = sentiment.pretrained()
    with timed(figures, "first `predict`, one sentence"):
        classifier.predict(["Not bad at all"])
    for name, job in {
        "later `predict`, one sentence": lambda: classifier.predict(["A fine, quiet film"]),
        "later `predict`, 100 reviews": lambda: classifier.predict(texts[:100]),
        "later `word_by_word`, one review": lambda: classifier.word_by_word(texts[0]),
    }.items():
        figures[name] = median(repeat(job, number=1, repeat=7))
    return figures


def measure() -> list[Row]:
    medians = take_turns({"ours": run})["ours"]
    return [{"call": name, "ms": round(seconds * 1000)} for name, seconds in medians.items()]
