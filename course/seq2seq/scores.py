"""How close translations are to their references."""

from collections.abc import Iterable

import numpy as np
import regex
from sacrebleu.metrics import BLEU, CHRF

from course.arguments import as_texts
from course.datasets import Pairs
from course.datasets.splitting import require_rows
from course.pieces import tidy
from course.scores import Score
from course.text.scripts import UNSPACED, share_in


def score(translations: Iterable[str], pairs: Pairs) -> Score:
    """Compare plain-text translations of `pairs.sources` with `pairs.targets`, by sacrebleu.

    The score is BLEU. `.exact` is the share of translations that equal their reference.
    """
    require_rows(pairs, Pairs)
    written, references = [*map(tidy, as_texts(translations))], [*map(tidy, pairs.targets)]
    if len(written) != len(pairs):
        raise ValueError(f"{len(written)} translations for {len(pairs)} pairs. Pass one for each.")
    # The effective order matters only where no text has four tokens, and BLEU would always be 0.
    metric = BLEU(force=True, tokenize=_tokenizer_for(references), effective_order=True)
    bleu, chrf = (each.corpus_score(written, [references]).score for each in (metric, CHRF()))
    exact = float(np.mean([a == b for a, b in zip(written, references, strict=True)]))
    return Score(
        bleu,
        f"BLEU {bleu:.1f}, chrF {chrf:.1f}, {exact:.1%} exact "
        f"on {len(pairs):,} pairs of {pairs.name}",
        bleu=bleu,
        chrf=chrf,
        exact=exact,
        signature=str(metric.get_signature()),  # sacrebleu's record of how BLEU was computed
        count=len(pairs),
        data=pairs.name,
    )


def _tokenizer_for(references: list[str]) -> str:
    """sacrebleu's usual tokens would take a whole Chinese, Japanese or Thai sentence for one."""
    if share_in(UNSPACED, references) < 0.25:
        return "13a"
    without_han = [regex.sub(r"\p{Han}", "", text) for text in references]
    return "zh" if share_in(UNSPACED, without_han) < 0.25 else "char"
