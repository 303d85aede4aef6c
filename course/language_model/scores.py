"""What every language model shares: its rows of ids, and perplexity."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import NDArray

from course.datasets import Texts
from course.datasets.splitting import require_rows
from course.pieces import closed_ids
from course.text import Vocabulary

LONGEST = 2000  # tokens in a text


class NextTokenModel(ABC):
    vocabulary: Vocabulary

    @abstractmethod
    def _log_probability(self, rows: list[NDArray[np.int32]]) -> float:
        """The sum over every token of every row, but for the start tokens."""

    def ids(self, data: Texts) -> list[NDArray[np.int32]]:
        require_rows(data, Texts)
        return closed_ids(self.vocabulary, data.texts, LONGEST)

    def perplexity(self, data: Texts) -> float:
        """exp of the mean surprise per token, end tokens included. Compare at one vocabulary."""
        rows = self.ids(data)
        return float(np.exp(-self._log_probability(rows) / sum(len(row) - 1 for row in rows)))
