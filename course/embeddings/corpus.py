"""A corpus as one long array of word numbers, which both trainers read."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
import pandas as pd

from course.arguments import as_token_lists, require_at_least


class Corpus:
    """`words[i]` occurs `counts[i]` times, the commonest first. Rarer words are left out.

    `ids` holds all texts end to end, and `text[t]` says which text position `t` belongs to.
    """

    def __init__(self, token_lists: Iterable[Sequence[str]], min_count: int = 5) -> None:
        require_at_least(1, min_count=min_count)
        texts = as_token_lists(token_lists)
        lengths = [len(tokens) for tokens in texts]
        ids, words = pd.factorize(np.fromiter(chain(*texts), object, sum(lengths)))
        counts = np.bincount(ids)
        order = np.argsort(-counts, kind="stable")
        kept = order[counts[order] >= min_count]
        if len(kept) < 2:
            raise ValueError(
                f"Fewer than two words occur {min_count} times or more. "
                "Pass more text, or a lower min_count."
            )
        self.words: list[str] = words[kept].tolist()
        self.counts = counts[kept]
        ids = np.argsort(order).astype(np.int32)[ids]
        self.ids = ids[ids < len(kept)]
        self.text = np.repeat(np.arange(len(texts), dtype=np.int32), lengths)[ids < len(kept)]

    def __repr__(self) -> str:
        return f"<Corpus of {len(self.ids):,} tokens and {len(self.words):,} distinct words>"
