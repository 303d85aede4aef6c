"""Scoring any tagger."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from course.datasets import Tagged
from course.datasets.splitting import require_rows
from course.scores import Score, accuracy_of


class WordTagger(ABC):
    seen: set[str]  # the training words, in lower case. Any other is unknown.

    @abstractmethod
    def tag(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        """A tag for each word of each sentence, as in `tag([["Book", "a", "flight"]])`."""

    def evaluate(self, data: Tagged) -> Score:
        """The accuracy on all words, and on the unknown ones alone: NaN if there are none."""
        require_rows(data, Tagged)
        right = np.array([*chain(*self.tag(data.sentences))]) == np.array([*chain(*data.tags)])
        unknown = right[[word.lower() not in self.seen for word in chain(*data.sentences)]]
        unknown_accuracy = float(unknown.mean()) if len(unknown) else np.nan
        return Score(
            right.mean(),
            f"accuracy {right.mean():.3f} on {len(right):,} words of {data.name}; "
            f"{unknown_accuracy:.3f} on the {len(unknown):,} unknown ones",
            **accuracy_of(int(right.sum()), len(right)),
            unknown_accuracy=unknown_accuracy,
            unknown_count=len(unknown),
            data=data.name,
        )
