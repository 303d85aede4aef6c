"""Predicting the next token: the translator's decoder on its own, and a bigram model to beat."""

import course.backend  # noqa: F401
from course.language_model.bigrams import Bigrams, baseline
from course.language_model.recurrent import LanguageModel, load, pretrained, train

__all__ = ["Bigrams", "LanguageModel", "baseline", "load", "pretrained", "train"]
