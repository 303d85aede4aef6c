"""Sorting texts into classes: a recurrent classifier, and the linear baseline it has to face."""

import course.backend  # noqa: F401
from course.sentiment.baselines import baseline
from course.sentiment.classifier import Classifier, load, pretrained
from course.sentiment.network import Settings, build
from course.sentiment.reading import word_by_word
from course.sentiment.trainer import train

__all__ = [
    "Classifier",
    "Settings",
    "baseline",
    "build",
    "load",
    "pretrained",
    "train",
    "word_by_word",
]
