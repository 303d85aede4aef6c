"""The baseline: counts of which token follows which, with Kneser-Ney smoothing."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from course.datasets import Texts
from course.datasets.splitting import with_validation
from course.language_model.scores import NextTokenModel, learn_vocabulary
from course.text import Vocabulary


class Bigrams(NextTokenModel):
    """P(token | previous token), counted in `train`. Pass a `LanguageModel`'s vocabulary."""

    def __init__(self, train: Texts, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        previous, following = _neighbours(self.ids(train))
        shape = len(vocabulary), len(vocabulary)
        self.counts = sparse.csr_array((np.ones(len(previous)), (previous, following)), shape)
        once, twice = (np.sum(self.counts.data == n) + 1 for n in (1, 2))
        self.discount = once / (once + 2 * twice)  # the estimate of Ney, Essen and Kneser (1994)

    def probability(self, previous: ArrayLike, following: ArrayLike) -> NDArray[np.floating]:
        """Each pair gives up a little of its count. That goes to tokens that follow many others."""
        seen = self.counts > 0
        versatility = (seen.sum(axis=0) + 1) / (seen.sum() + seen.shape[1])
        total, kinds = self.counts.sum(axis=1)[previous], seen.sum(axis=1)[previous]
        kept = np.maximum(self.counts[previous, following] - self.discount, 0)
        given_up = np.where(total, self.discount * kinds, 1)  # all, after a token never seen
        return (kept + given_up * versatility[following]) / np.maximum(total, 1)

    def _log_probability(self, rows: list[NDArray[np.int32]]) -> float:
        return float(np.log(self.probability(*_neighbours(rows))).sum())


def baseline(
    train: Texts,
    validation: Texts | None = None,
    *,
    seed: int = 0,
    size: int | None = None,
    subwords: bool | None = None,
) -> Bigrams:
    """`Bigrams` with the texts and the vocabulary that the same call of `train` would learn."""
    train, _ = with_validation(Texts, train, validation, seed)
    return Bigrams(train, learn_vocabulary(train, size, subwords))


def _neighbours(rows: list[NDArray[np.int32]]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    return np.concatenate([row[:-1] for row in rows]), np.concatenate([row[1:] for row in rows])
