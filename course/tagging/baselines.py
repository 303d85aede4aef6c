"""The baseline to beat: each word's most frequent tag."""

from collections import Counter, defaultdict
from itertools import chain

from course.datasets import Tagged
from course.datasets.splitting import require_rows
from course.tagging.scores import WordTagger


class MostFrequentTag(WordTagger):
    def __init__(self, train: Tagged) -> None:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for word, tag in zip(chain(*train.sentences), chain(*train.tags), strict=True):
            counts[word][tag] += 1
        self.usual = {word: tags.most_common(1)[0][0] for word, tags in counts.items()}
        self.commonest = Counter(chain(*train.tags)).most_common(1)[0][0]
        self.seen = {word.lower() for word in counts}

    def _tags(self, sentences: list[list[str]]) -> list[list[str]]:
        return [[self.usual.get(word, self.commonest) for word in words] for words in sentences]


def baseline(train: Tagged, validation: Tagged | None = None, *, seed: int = 0) -> MostFrequentTag:
    """Give each word the tag that it had most often, and a new word the commonest of all tags.

    It has nothing to choose on `validation`, and nothing random for `seed`.
    """
    require_rows(train, Tagged)
    return MostFrequentTag(train)
