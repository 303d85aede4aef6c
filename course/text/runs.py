"""Counting n-grams: the runs of a few words, or of a few characters, in each text."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from course.text.vocabulary import Vocabulary
from course.text.words import normalize

_MIXER = np.uint64(0x9E3779B97F4A7C15)  # any large odd number, but saved keys depend on it


class Runs(NamedTuple):
    """Each run is a 64-bit hash, since millions of strings would take minutes and gigabytes."""

    keys: NDArray[np.uint64]
    owners: NDArray[np.int32]  # the number of the text that each is from
    texts: int

    def counts(self, known: pd.Index) -> sparse.csr_array:
        """How often each text has each of the `known` keys: (texts, known)."""
        columns = known.get_indexer(self.keys).astype(np.int32)
        places = self.owners[columns >= 0], columns[columns >= 0]
        ones = np.ones(len(places[0]), np.float32)
        return sparse.csr_array((ones, places), (self.texts, len(known)))


def runs_in(texts: list[str], words: Vocabulary | None) -> Runs:
    """All runs of 1 to 3 `words` or, with no vocabulary, of 1 to 4 characters."""
    if words:
        rows: list[Any] = [row[1:] for row in words.ids(texts)]
    else:
        spaced = (f" {' '.join(normalize(text).split())} " for text in texts)
        rows = [np.frombuffer(text.encode("utf-32-le", "replace"), "<u4") for text in spaced]
    symbols = np.concatenate(rows).astype(np.uint64)
    owners = np.repeat(np.arange(len(rows), dtype=np.int32), [*map(len, rows)])
    key, keys, whose = np.ones_like(symbols), [], []
    for n in range(3 if words else 4):
        key = key[: len(symbols[n:])] * _MIXER + symbols[n:]  # each run, one symbol longer
        within_a_text = owners[n:] == owners[: len(key)]
        keys.append(key[within_a_text])
        whose.append(owners[n:][within_a_text])
    return Runs(np.concatenate(keys), np.concatenate(whose), len(texts))
