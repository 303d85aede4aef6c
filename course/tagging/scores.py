"""Scoring any tagger."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from course.datasets import Tagged
from course.datasets.splitting import require_rows


@dataclass(frozen=True)
class Scores:
    accuracy: float
    count: int
    unknown_accuracy: float  # NaN if every word was known
    unknown_count: int
    data: str

    def __repr__(self) -> str:
        return (
            f"accuracy {self.accuracy:.3f} on {self.count:,} words of {self.data}; "
            f"{self.unknown_accuracy:.3f} on the {self.unknown_count:,} unknown ones"
        )


class WordTagger(ABC):
    seen: set[str]  # the training words, in lower case. Any other is unknown.

    @abstractmethod
    def tag(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        """A tag for each word of each sentence, as in `tag([["Book", "a", "flight"]])`."""

    def evaluate(self, data: Tagged) -> Scores:
        require_rows(data, Tagged)
        right = np.array([*chain(*self.tag(data.sentences))]) == np.array([*chain(*data.tags)])
        unknown = right[[word.lower() not in self.seen for word in chain(*data.sentences)]]
        unknown_accuracy = float(unknown.mean()) if len(unknown) else np.nan
        return Scores(float(right.mean()), len(right), unknown_accuracy, len(unknown), data.name)
