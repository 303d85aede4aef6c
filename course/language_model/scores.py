"""What every language model shares: its vocabulary, its rows of ids, and perplexity."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import NDArray

from course.datasets import Texts
from course.datasets.splitting import require_rows
from course.pieces import closed_ids, learn_pieces, learn_words
from course.scores import Score
from course.text import Vocabulary, needs_subwords

LONGEST = 2000  # tokens in a text


class NextTokenModel(ABC):
    vocabulary: Vocabulary

    @abstractmethod
    def _log_probability(self, rows: list[NDArray[np.int32]]) -> float:
        """The sum over every token of every row, but for the start tokens."""

    def ids(self, data: Texts) -> list[NDArray[np.int32]]:
        require_rows(data, Texts)
        return closed_ids(self.vocabulary, data.texts, LONGEST)

    def evaluate(self, data: Texts) -> Score:
        """The perplexity: exp of the mean surprise per token, end tokens included."""
        rows = self.ids(data)
        count = sum(len(row) - 1 for row in rows)
        perplexity = float(np.exp(-self._log_probability(rows) / count))
        summary = f"perplexity {perplexity:,.2f} on {count:,} tokens of {data.name}"
        return Score(perplexity, summary, perplexity=perplexity, count=count, data=data.name)

    def perplexity(self, data: Texts) -> float:
        """The bare number of `evaluate`. Lower is better; compare it only at one vocabulary."""
        return self.evaluate(data).perplexity


def learn_vocabulary(train: Texts, size: int | None, subwords: bool | None) -> Vocabulary:
    """Lower-case words, or cased subwords where they are asked for or the script needs them."""
    subwords = needs_subwords(train.texts) if subwords is None else subwords
    return (learn_pieces if subwords else learn_words)(train.texts, 4000 if size is None else size)
