"""How close translations are to their references, and the baseline that learns nothing."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from sacrebleu.metrics import BLEU, CHRF
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import pairwise_distances_argmin

from course.arguments import as_texts
from course.datasets import Pairs
from course.datasets.splitting import require_rows
from course.pieces import tidy


@dataclass(frozen=True)
class Scores:
    bleu: float
    chrf: float
    exact: float  # the share of translations that equal their reference
    count: int
    data: str
    signature: str = field(compare=False)  # sacrebleu's record of how BLEU was computed

    def __repr__(self) -> str:
        return (
            f"BLEU {self.bleu:.1f}, chrF {self.chrf:.1f}, {self.exact:.1%} exact "
            f"on {self.count:,} pairs of {self.data}"
        )


def score(translations: Iterable[str], pairs: Pairs) -> Scores:
    """Compare plain-text translations of `pairs.sources` with `pairs.targets`, by sacrebleu."""
    require_rows(pairs, Pairs)
    written, references = [*map(tidy, as_texts(translations))], [*map(tidy, pairs.targets)]
    if len(written) != len(pairs):
        raise ValueError(f"{len(written)} translations for {len(pairs)} pairs. Pass one for each.")
    bleu = BLEU(force=True)
    return Scores(
        bleu.corpus_score(written, [references]).score,
        CHRF().corpus_score(written, [references]).score,
        float(np.mean([a == b for a, b in zip(written, references, strict=True)])),
        len(pairs),
        pairs.name,
        str(bleu.get_signature()),
    )


def nearest_sentence(known: Pairs, sources: Iterable[str]) -> list[str]:
    """For each source, the target of the known pair whose source is spelled most like it."""
    require_rows(known, Pairs)
    features = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), dtype=np.float32)
    table = features.fit_transform(known.sources)
    asked = features.transform(as_texts(sources))
    return [known.targets[i] for i in pairwise_distances_argmin(asked, table, metric="cosine")]
