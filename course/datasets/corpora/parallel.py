"""The public corpora of translated sentences."""

import csv
import gzip
import zipfile
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd
from scipy import sparse

from course.arguments import require_one_of
from course.datasets import sources
from course.datasets.generated.grammar import phrasebook
from course.datasets.kinds.pairs import Pairs
from course.datasets.kinds.rows import first_of_each
from course.datasets.splitting import Splits, split_groups
from course.pieces import tidy


def tatoeba(languages: str = "fra-eng", *, stand_in: bool = False) -> Splits[Pairs]:
    """Everyday sentences translated by Tatoeba's contributors: "fra-eng" (3 MB) or "eng-kor".

    The French pairs are split 95:2:3 and the few Korean ones 8:1:1. If the file cannot be had,
    `stand_in` returns the generated phrasebook with a notice, in place of an error.
    """
    require_one_of(("fra-eng", "eng-kor"), languages=languages)
    name = "tatoeba/fra-eng.zip" if languages == "fra-eng" else "tatoeba/kor.txt"
    file = sources.fetch_or_excuse(name, stand_in)
    if file is None:
        return phrasebook(languages)
    if languages == "eng-kor":
        return _split_unlinked(Pairs(*_columns(file), name="Tatoeba eng-kor"))
    with zipfile.ZipFile(file) as archive, archive.open("fra-eng/fra.txt") as stream:
        english, french = _columns(stream)
    return _split_unlinked(Pairs(french, english, "Tatoeba fra-eng"), validation=0.02, test=0.03)


def _split_unlinked(pairs: Pairs, validation: float = 0.1, test: float = 0.1) -> Splits[Pairs]:
    """Tatoeba has a sentence in many variants. Keep together all that share one, on either side."""
    count = len(pairs)
    firsts = [first_of_each(map(tidy, side)) for side in (pairs.sources, pairs.targets)]
    ends = np.tile(np.arange(count), 2), np.concatenate(firsts)
    links = sparse.coo_array((np.ones(2 * count), ends), shape=(count, count))
    groups = first_of_each(sparse.csgraph.connected_components(links, directed=False)[1].tolist())
    return split_groups(pairs, groups, validation=validation, test=test)


def _columns(file: Path | IO[bytes]) -> tuple[list[str], list[str]]:
    table = pd.read_csv(file, sep="\t", header=None, quoting=csv.QUOTE_NONE, na_filter=False)
    return table[0].tolist(), table[1].tolist()


def multi30k() -> Splits[Pairs]:
    """German and English picture captions (Elliott et al. 2016), in their published split.

    For non-commercial research and education only. `.test` is the 2016 Flickr test set.
    """

    def lines(name: str) -> list[str]:
        with gzip.open(sources.fetch(f"multi30k/{name}.gz"), "rt", encoding="utf-8") as stream:
            return [line.strip() for line in stream]

    parts = ("train", "val", "test_2016_flickr")
    return Splits(*(Pairs(lines(f"{p}.de"), lines(f"{p}.en"), "Multi30k") for p in parts))
