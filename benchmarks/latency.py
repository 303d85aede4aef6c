"""Waiting times.

What a user waits for in small calls, with the shipped models.
"""

import subprocess
import sys
from statistics import median
from timeit import repeat

from benchmarks.harness import Figures, Row, take_turns, timed
from course import datasets

SENTENCE = "Je ne savais pas que ton frère habitait près de la gare."


def run() -> Figures:
    from course import embeddings, sentiment, seq2seq, tagging

    figures: Figures = {}
    with timed(figures, "`course --help`"):
        subprocess.run([sys.executable, "-m", "course", "--help"], check=True, capture_output=True)
    with timed(figures, "`datasets.imdb()`"):
        texts = datasets.imdb().validation.texts
    with timed(figures, "`sentiment.pretrained()`"):
        classifier = sentiment.pretrained()
    with timed(figures, "first `predict`, one sentence"):
        classifier.predict(["Not bad at all"])
    with timed(figures, "`seq2seq.pretrained()`"):
        translator = seq2seq.pretrained()
    with timed(figures, "first `translate`, one sentence"):
        translator.translate(["Où est la gare ?"])
    with timed(figures, "`tagging.pretrained()`"):
        tagger = tagging.pretrained()
    with timed(figures, "`embeddings.pretrained()`"):
        vectors = embeddings.pretrained()
    for name, job in {
        "later `predict`, one sentence": lambda: classifier.predict(["A fine, quiet film"]),
        "later `predict`, 100 reviews": lambda: classifier.predict(texts[:100]),
        "later `word_by_word`, one review": lambda: classifier.word_by_word(texts[0]),
        "later `translate`, one sentence": lambda: translator.translate([SENTENCE]),
        "later `tag`, one sentence": lambda: tagger.tag([["Please", "book", "a", "flight", "."]]),
        "later `nearest`": lambda: vectors.nearest("good"),
    }.items():
        figures[name] = median(repeat(job, number=1, repeat=7))
    return figures


def measure() -> list[Row]:
    medians = take_turns({"ours": run})["ours"]
    return [{"call": name, "ms": round(seconds * 1000)} for name, seconds in medians.items()]
