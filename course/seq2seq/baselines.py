"""The baseline that learns nothing: copy the most similar known pair."""

from collections.abc import Iterable

import numpy as np
import sklearn
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import pairwise_distances_argmin

from course.arguments import as_texts
from course.datasets import Pairs
from course.datasets.splitting import require_rows
from course.scores import Score
from course.seq2seq.scores import score


class NearestSentence:
    def __init__(self, known: Pairs) -> None:
        require_rows(known, Pairs)
        self.features = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), dtype=np.float32)
        self.table, self.targets = self.features.fit_transform(known.sources), known.targets

    def translate(self, texts: Iterable[str]) -> list[str]:
        asked = self.features.transform(as_texts(texts))
        with sklearn.config_context(working_memory=64):  # MB of distances at once, not 1,024
            nearest = pairwise_distances_argmin(asked, self.table, metric="cosine")
        return [self.targets[i] for i in nearest]

    def evaluate(self, data: Pairs) -> Score:
        require_rows(data, Pairs)
        return score(self.translate(data.sources), data)


def baseline(train: Pairs, validation: Pairs | None = None, *, seed: int = 0) -> NearestSentence:
    """Answer a text with the target of the training pair whose source is spelled most like it.

    It has nothing to choose on `validation`, and nothing random for `seed`.
    """
    return NearestSentence(train)


def nearest_sentence(known: Pairs, sources: Iterable[str]) -> list[str]:
    """What `baseline(known)` makes of `sources`."""
    return baseline(known).translate(sources)
