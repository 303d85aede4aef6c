"""The helper library of the course on recurrent networks.

Importing it is quick: Keras and TensorFlow load only with the modules that need them.
"""

import importlib
from types import ModuleType

from course.classroom.checks import check
from course.classroom.helpers import recorded, setup, show_source, size

__all__ = ["check", "recorded", "setup", "show_source", "size"]

_MODULES = (
    "bptt",
    "datasets",
    "embeddings",
    "language_model",
    "layers",
    "one_hot",
    "params",
    "pieces",
    "plots",
    "scores",
    "sentiment",
    "seq2seq",
    "storage",
    "tagging",
    "tasks",
    "text",
    "training",
)


def __getattr__(name: str) -> ModuleType:
    if name in _MODULES:
        return importlib.import_module(f"course.{name}")
    raise AttributeError(f"module 'course' has no attribute {name!r}")
