"""The baseline that learns nothing: copy the most similar known pair."""

from collections.abc import Iterable

import numpy as np
import sklearn
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import pairwise_distances_argmin

from course.arguments import as_texts
from course.datasets import Pairs
from course.datasets.splitting import require_rows


def nearest_sentence(known: Pairs, sources: Iterable[str]) -> list[str]:
    """For each source, the target of the known pair whose source is spelled most like it."""
    require_rows(known, Pairs)
    features = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), dtype=np.float32)
    table = features.fit_transform(known.sources)
    asked = features.transform(as_texts(sources))
    with sklearn.config_context(working_memory=64):  # MB of distances at once; the default is 1,024
        nearest = pairwise_distances_argmin(asked, table, metric="cosine")
    return [known.targets[i] for i in nearest]
