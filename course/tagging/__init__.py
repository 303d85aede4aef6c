"""A label for every word: a bidirectional tagger, and the baseline that ignores context."""

import course.backend  # noqa: F401
from course.tagging.baselines import baseline
from course.tagging.entities import entities
from course.tagging.spelling import clues
from course.tagging.tagger import Settings, Tagger, build, load, pretrained, train

__all__ = [
    "Settings",
    "Tagger",
    "baseline",
    "build",
    "clues",
    "entities",
    "load",
    "pretrained",
    "train",
]
