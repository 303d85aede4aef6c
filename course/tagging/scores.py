"""Scoring any tagger, and the simplest one."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from course.arguments import as_token_lists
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


class MostFrequentTag(WordTagger):
    def __init__(self, train: Tagged) -> None:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for word, tag in zip(chain(*train.sentences), chain(*train.tags), strict=True):
            counts[word][tag] += 1
        self.usual = {word: tags.most_common(1)[0][0] for word, tags in counts.items()}
        self.commonest = Counter(chain(*train.tags)).most_common(1)[0][0]
        self.seen = {word.lower() for word in counts}

    def tag(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        return [
            [self.usual.get(word, self.commonest) for word in words]
            for words in as_token_lists(sentences)
        ]


def baseline(train: Tagged) -> MostFrequentTag:
    """Give each word the tag that it had most often, and a new word the commonest of all tags."""
    require_rows(train, Tagged)
    return MostFrequentTag(train)
