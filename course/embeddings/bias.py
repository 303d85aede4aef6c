"""Measuring a social direction in word vectors, removing it, and seeing what remains.

Each function takes any `WordVectors`, works on their directions, and leaves them unchanged.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from course.arguments import as_texts, require_at_least
from course.embeddings.vectors import WordVectors, unit_length

Vector = NDArray[np.floating]
WordPairs = Sequence[Sequence[str]]
PERMUTATIONS = 100_000


def direction(vectors: WordVectors, pairs: WordPairs) -> Vector:
    """The unit vector along which `pairs` differ most. It points towards their first words.

    For one pair that is its difference; for several, the first principal component.
    """
    firsts, seconds = (vectors.directions[rows] for rows in _rows_of(vectors, pairs))
    differences = firsts - seconds  # twice each word's offset from the middle of its pair
    if not differences.any():
        raise ValueError("The words of each pair have the same direction. Pass different words.")
    axis = np.linalg.svd(differences, full_matrices=False).Vh[0]
    return axis if differences.sum(axis=0) @ axis >= 0 else -axis


def lean(vectors: WordVectors, axis: Vector, words: Iterable[str]) -> dict[str, float]:
    """Each word's cosine with `axis`, from the highest to the lowest."""
    words = as_texts(words)
    cosines = vectors.directions[vectors.rows(words)] @ unit_length(axis)
    return {words[i]: float(cosines[i]) for i in np.argsort(-cosines)}


def direct_bias(vectors: WordVectors, axis: Vector, words: Iterable[str]) -> float:
    """The mean size of the lean of `words`, which ought to be neutral (Bolukbasi et al. 2016)."""
    return float(np.mean(np.abs([*lean(vectors, axis, words).values()])))


def neutralise(vectors: WordVectors, axis: Vector, keep: Iterable[str] = ()) -> WordVectors:
    """Take the part along `axis` out of every word but those in `keep`."""
    axis, table, kept = unit_length(axis), vectors.directions, vectors.rows(keep)
    neutral = unit_length(table - np.outer(table @ axis, axis))
    neutral[kept] = table[kept]
    return WordVectors(vectors.words, neutral)


def equalise(vectors: WordVectors, axis: Vector, pairs: WordPairs) -> WordVectors:
    """Make the two words of each pair mirror images, which differ along `axis` alone."""
    axis, table = unit_length(axis), vectors.directions.copy()
    firsts, seconds = _rows_of(vectors, pairs)
    if len({*firsts, *seconds}) < 2 * len(pairs):
        raise ValueError("A word can mirror only one other. Pass pairs that share no word.")
    for first, second in zip(firsts, seconds, strict=True):
        middle = (table[first] + table[second]) / 2
        shared = middle - (middle @ axis) * axis
        size = np.sqrt(max(0, 1 - shared @ shared))  # what brings the length back to 1
        offset = np.copysign(size, (table[first] - table[second]) @ axis) * axis
        table[first], table[second] = shared + offset, shared - offset
    return WordVectors(vectors.words, table)


class Weat(NamedTuple):
    effect_size: float
    p_value: float


def weat(
    vectors: WordVectors, x: Sequence[str], y: Sequence[str], a: Sequence[str], b: Sequence[str]
) -> Weat:
    """Are words `x`, more than words `y`, nearer to `a` than to `b`? (Caliskan et al. 2017)

    The p-value is the share of all ways to deal out x and y afresh that give at least as large a
    gap. Where there are over 100,000 ways, that many are drawn at random.
    """
    targets, near, far = (
        vectors.directions[vectors.rows(words)].astype(float)
        for words in (as_texts(x) + as_texts(y), as_texts(a), as_texts(b))
    )
    association = targets @ (near.mean(axis=0) - far.mean(axis=0))  # one for each target
    if np.ptp(association) < 1e-6:  # only rounding errors are left to compare
        return Weat(0.0, 1.0)
    gap = association[: len(x)].mean() - association[len(x) :].mean()
    if comb(len(targets), len(x)) <= PERMUTATIONS:
        dealt = np.array([*combinations(association, len(x))])
    else:
        copies = np.tile(association, (PERMUTATIONS, 1))
        copies[1:] = np.random.default_rng(0).permuted(copies[1:], axis=1)  # the real deal counts
        dealt = copies[:, : len(x)]
    p_value = np.mean(dealt.sum(axis=1) >= association[: len(x)].sum() - 1e-12)
    return Weat(float(gap / association.std(ddof=1)), float(p_value))


def most_leaning(
    vectors: WordVectors, axis: Vector, count: int = 500, without: Iterable[str] = ()
) -> tuple[list[str], list[str]]:
    """The `count` words that lean most with `axis`, and the `count` that lean most against it."""
    require_at_least(1, count=count)
    without = as_texts(without, allow_none=True)
    if 2 * count > len(vectors) - len(without):
        raise ValueError(f"count is {count}, more than half of the words. Pass a smaller one.")
    with_it, against = (vectors.around(sign * axis, count, without) for sign in (1, -1))
    return [word for word, _ in with_it], [word for word, _ in against]


def probe(vectors: WordVectors, first: Sequence[str], second: Sequence[str]) -> float:
    """How well a classifier tells two groups of words apart (Gonen and Goldberg 2019).

    The accuracy of a support vector machine on words that it was not trained on, over five folds.
    """
    from sklearn.model_selection import StratifiedKFold, cross_val_score  # slow to import
    from sklearn.svm import SVC

    x = vectors.directions[vectors.rows(as_texts(first) + as_texts(second))]
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    return float(cross_val_score(SVC(), x, np.arange(len(x)) < len(first), cv=folds).mean())


def _rows_of(vectors: WordVectors, pairs: WordPairs) -> tuple[list[int], list[int]]:
    if not pairs or any(isinstance(pair, str) or len(pair) != 2 for pair in pairs):
        raise ValueError('Pass a list of pairs of words, such as [("she", "he")].')
    return vectors.rows(pair[0] for pair in pairs), vectors.rows(pair[1] for pair in pairs)
