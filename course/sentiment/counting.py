"""A strong, cheap linear classifier: two regressions on n-grams, averaged."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold
from sklearn.preprocessing import normalize

from course.datasets import Reviews
from course.jobs import slices
from course.scores import are_unequal, class_measures
from course.sentiment.scores import row_weights
from course.text import Vocabulary, needs_subwords
from course.text.runs import runs_in

Floats = NDArray[np.floating]
MOST_WORDS = 1_000_000
MOST_WEIGHTS = 10_000_000  # runs times classes; beyond that, the rarest runs are left out


@dataclass(frozen=True)
class CountingModel:
    """Adds up a weight for each class, over the runs of words or of characters that a text has."""

    words: Vocabulary | None  # None counts characters
    keys: NDArray[np.uint64]  # (runs,)
    rarity: Floats  # (runs,): the inverse document frequency
    weights: Floats  # (2, runs, classes): for a run's TF-IDF, and for its mere presence
    bias: Floats  # (classes,)

    @cached_property
    def _index(self) -> pd.Index:
        return pd.Index(self.keys)  # its hash table takes longer to make than a text to score

    def log_probabilities(self, texts: list[str]) -> Floats:
        logits = []
        for part in slices(len(texts), 5000):
            counts = runs_in(texts[part], self.words).counts(self._index)
            by_tfidf = tfidf(counts, self.rarity) @ self.weights[0]
            logits.append(by_tfidf + counts.sign() @ self.weights[1] + self.bias)
        return log_softmax(np.concatenate(logits), axis=1)


def tfidf(counts: sparse.csr_array, rarity: Floats) -> sparse.csr_array:
    weighted = counts.copy()
    weighted.data = (1 + np.log(counts.data)) * rarity[counts.indices]
    return sparse.csr_array(normalize(weighted, copy=False))


def log_count_ratio(present: sparse.csr_array, in_class: NDArray[np.bool_]) -> Floats:
    """How much likelier each run is inside a class than outside, as naive Bayes has it."""
    inside, outside = (1 + present.T @ rows.astype(np.float32) for rows in (in_class, ~in_class))
    return np.log(inside / inside.sum()) - np.log(outside / outside.sum())


def fit(
    train: Reviews, validation: Reviews, seed: int, balance: bool, most_weights: int = MOST_WEIGHTS
) -> CountingModel:
    """One regression reads TF-IDF, and one log-count ratios (Wang and Manning 2012).

    Each gets the regularisation with the best mean F1 on `validation`.
    """
    by_character = needs_subwords(train.texts)
    words = None if by_character else Vocabulary.fit(train.texts, MOST_WORDS, subwords=False)
    runs = runs_in(train.texts, words)
    keys, often = np.unique(runs.keys, return_counts=True)
    repeated = np.count_nonzero(often > 1) if len(train) >= 1000 else 0
    most = min(repeated or len(keys), most_weights // len(train.classes))
    keys = keys[np.argsort(-often, kind="stable")[:most]]
    index = pd.Index(keys)
    counts, checked = runs.counts(index), runs_in(validation.texts, words).counts(index)
    rarity = 1 + np.log((1 + len(train)) / (1 + counts.sign().sum(axis=0)), dtype=np.float32)

    def regression(x: Any, held_out: Any, strengths: tuple[float, ...], ratios: bool) -> Any:
        """Weights, biases and, for a shift, each row's logits by a fit that has not seen it."""
        fit = partial(_regression, ratios=ratios, seed=seed, balance=balance)
        fits = {c: fit(x, train, c) for c in strengths}
        logits = {c: held_out @ weights + bias for c, (weights, bias) in fits.items()}
        best = max(strengths, key=lambda c: _mean_f1(logits[c], validation.labels))
        if not shift:
            return *fits[best], None
        unseen = np.empty((len(train), len(train.classes)))
        for others, rows in KFold(4, shuffle=True, random_state=seed).split(x):
            weights, bias = fit(x[others], train[others], best)
            unseen[rows] = x[rows] @ weights + bias
        return *fits[best], np.vstack([unseen, logits[best]])

    shift = balance and are_unequal(train.labels) and len(train) >= 20
    weights, biases, unseen = zip(
        regression(tfidf(counts, rarity), tfidf(checked, rarity), (10, 3, 30), ratios=False),
        regression(counts.sign(), checked.sign(), (0.1, 0.03, 0.3), ratios=True),
        strict=True,
    )
    bias = np.mean(biases, axis=0)
    if shift:
        bias += _towards_rare(np.mean(unseen, axis=0), np.append(train.labels, validation.labels))
    return CountingModel(words, keys, rarity, np.stack(weights) / 2, bias)


def _towards_rare(logits: Floats, labels: NDArray[np.integer]) -> Floats:
    """The shift of the biases that gives the best mean F1 on texts that were not trained on.

    A regression learns a rare class's few texts by heart, so weighing them is not enough.
    """
    rareness = -np.log(np.bincount(labels, minlength=logits.shape[1]).clip(1) / len(labels))
    shifts = (share * rareness for share in np.linspace(0, 1, 21))
    return max(shifts, key=lambda shift: _mean_f1(logits + shift, labels))


def _mean_f1(logits: Floats, labels: NDArray[np.integer]) -> float:
    return class_measures(labels, logits.argmax(axis=1), range(logits.shape[1]))["f1"]


def _regression(
    x: sparse.csr_array, train: Reviews, c: float, ratios: bool, seed: int, balance: bool
) -> tuple[Floats, Floats]:
    """Weights (runs, classes) and biases, from one regression for each class against the rest."""
    classes = len(train.classes)
    weights, bias = np.zeros((x.shape[1], classes), np.float32), np.zeros(classes, np.float32)
    present = np.unique(train.labels)
    bias[np.setdiff1d(range(classes), present)] = -100  # a class with no texts is never said
    for label in present[1:] if len(present) <= 2 else present:  # of two, one is the other's rest
        in_class = train.labels == label
        scale = log_count_ratio(x, in_class) if ratios else np.ones(x.shape[1])
        scaled = sparse.csr_array((x.data * scale[x.indices], x.indices, x.indptr), x.shape)
        # With more features than texts, the dual problem is the smaller. LIBLINEAR's tol is 0.1.
        model = LogisticRegression(
            C=c, solver="liblinear", dual=True, tol=0.1, max_iter=10_000, random_state=seed
        ).fit(scaled, in_class, row_weights(train.labels, balance))
        weights[:, label], bias[label] = model.coef_[0] * scale, model.intercept_[0]
    return weights, bias
