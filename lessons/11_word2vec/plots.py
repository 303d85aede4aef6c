"""Huffman's codes as a tree."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from course.plots.style import literal
from course.plots.trees import Path, tree


def huffman_tree(words: Sequence[str], forks: NDArray[Any], turns: NDArray[Any]) -> Figure:
    """The tree of `embeddings.huffman_paths`, for a handful of `words`."""
    boxes: dict[Path, tuple[str, str]] = {}
    for word, word_forks, word_turns in zip(words, forks, turns, strict=True):
        path = tuple(word_turns[np.flatnonzero(word_forks >= 0)].tolist())
        boxes |= {path[:depth]: (f"fork {word_forks[depth]}", "gate") for depth in range(len(path))}
        boxes[path] = (literal(word), "output")
    return tree(dict(sorted(boxes.items())), width=0.95, numbered=True)
