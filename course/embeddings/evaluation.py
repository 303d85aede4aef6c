"""Scoring word vectors on analogies and on people's judgements of similarity."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from course.datasets import WordTest
from course.embeddings.vectors import WordVectors
from course.text import normalize


@dataclass(frozen=True)
class Result:
    score: float  # over the items whose words all have vectors
    covered: int
    total: int
    test: str

    def __repr__(self) -> str:
        share = self.covered / self.total
        return f"{self.score:.3f} on {self.test} ({share:.0%} of its {self.total:,} items covered)"


def analogy_accuracy(vectors: WordVectors, test: WordTest) -> Result:
    """How often d is the word nearest to b - a + c, apart from those three. Case is ignored."""
    questions, _ = _covered(vectors, test, 4)
    table, right = vectors.directions, 0
    spelled_as = np.array([vectors.lower_case_rows[normalize(word)] for word in vectors.words])
    other_spellings = np.flatnonzero(spelled_as != np.arange(len(vectors)))
    for part in np.array_split(questions, 1 + len(questions) * len(vectors) // 20_000_000):
        a, b, c, d = part.T
        scores = (table[b] - table[a] + table[c]) @ table.T  # (questions, words)
        for given in (a, b, c):
            scores[np.arange(len(part)), given] = -np.inf
            asked, spelling = np.nonzero(spelled_as[other_spellings] == given[:, None])
            scores[asked, other_spellings[spelling]] = -np.inf
        right += int((spelled_as[scores.argmax(axis=1)] == d).sum())
    return Result(right / len(questions), len(questions), len(test.items), test.name)


def similarity_correlation(vectors: WordVectors, test: WordTest) -> Result:
    """Spearman's rank correlation between cosines and people's ratings. Case is ignored."""
    from scipy.stats import spearmanr  # slow to import

    pairs, known = _covered(vectors, test, 2)
    cosines = (vectors.directions[pairs[:, 0]] * vectors.directions[pairs[:, 1]]).sum(axis=1)
    correlation = spearmanr(cosines, np.array(test.ratings)[known]).statistic
    return Result(float(correlation), len(pairs), len(test.items), test.name)


def _covered(
    vectors: WordVectors, test: WordTest, words: int
) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """The rows of the items whose words all have vectors, and which items those are."""
    if {len(item) for item in test.items} != {words}:
        raise ValueError(f"Pass a test whose items have {words} words each, not {test.name}.")
    found = vectors.lower_case_rows
    rows = np.array([[found.get(normalize(word), -1) for word in item] for item in test.items])
    known = rows.min(axis=1) >= 0
    if not known.any():
        raise ValueError(f"These vectors cover no item of {test.name}.")
    return rows[known], known
