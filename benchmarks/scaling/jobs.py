"""The list of jobs, and random inputs of any size for them."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

import course
from course import datasets, embeddings

Call = Callable[[], object]
Prepare = Callable[[int], Call]  # makes an input of the given size; only the call is timed
JOBS: dict[str, tuple[int, Prepare]] = {}
RANDOM = np.random.default_rng(2027)


def job(name: str, usual: int) -> Callable[[Prepare], Prepare]:
    """Register a job. Its name has {} where the size goes."""

    def register(prepare: Prepare) -> Prepare:
        JOBS[name] = usual, prepare
        return prepare

    return register


@cache
def shipped(module: str) -> Any:
    """One model for all three sizes, so that only the first traces it."""
    return getattr(course, module).pretrained()


def drawn(items: list[Any], count: int) -> list[Any]:
    return [items[i] for i in RANDOM.integers(len(items), size=count)]


@cache
def _sentences() -> list[str]:
    texts = datasets.Texts(datasets.imdb().test.texts).sentences().texts
    return [text for text in texts if text.isprintable() and len(text) < 500]


def english(count: int, longest: int = 20) -> list[str]:
    """Texts of 1 to `longest` sentences of reviews."""
    return [" ".join(drawn(_sentences(), size)) for size in RANDOM.integers(1, longest + 1, count)]


def labelled(count: int, longest: int = 20) -> datasets.Reviews:
    return datasets.Reviews(english(count, longest), np.arange(count) % 2)


def french(count: int) -> datasets.Pairs:
    pairs = datasets.tatoeba().train
    return pairs[RANDOM.integers(len(pairs), size=count)]


def tagged(count: int) -> datasets.Tagged:
    data = datasets.masc().train
    return data[RANDOM.integers(len(data), size=count)]


def tokens(count: int) -> list[list[str]]:
    """Texts of 200 words whose frequencies follow Zipf's law, so that new words keep coming."""
    ranks, numbers = np.unique(RANDOM.zipf(1.2, count), return_inverse=True)
    words = np.array([f"w{rank}" for rank in ranks], object)[numbers]
    return [words[first : first + 200].tolist() for first in range(0, count, 200)]


def word_vectors(count: int) -> embeddings.WordVectors:
    """The shipped words, then made-up ones, with random vectors of 100 dimensions."""
    words = embeddings.pretrained().words
    invented = (
        a[:4] + b[-4:] for a, b in zip(drawn(words, count), drawn(words, count), strict=True)
    )
    matrix = RANDOM.standard_normal((count, 100), np.float32)
    return embeddings.WordVectors([*words, *invented][:count], matrix)
