"""Scoring any tagger."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from course.datasets import Tagged
from course.datasets.splitting import require_rows
from course.scores import Score, class_measures
from course.tagging.entities import entity_measures, marks_entities
from course.tagging.sentences import as_sentences, words_of


class WordTagger(ABC):
    seen: set[str]  # the training words, in lower case. Any other is unknown.

    @abstractmethod
    def _tags(self, sentences: list[list[str]]) -> list[list[str]]: ...

    def tag(self, sentences: Iterable[str | Sequence[str]]) -> list[list[str]]:
        """A tag for each word of each sentence. That is a list of words, or a text to `split`."""
        return self._tags(as_sentences(sentences, self.split))

    def split(self, text: str) -> list[str]:
        """The words of a raw sentence, cut as the training sentences were."""
        return words_of(text, self.seen)

    def evaluate(self, data: Tagged) -> Score:
        """The accuracy on all words and on the unknown ones, and F1: for BIO tags, by entity."""
        require_rows(data, Tagged)
        said = self._tags(data.sentences)
        names, numbers = np.unique([*chain(*data.tags, *said)], return_inverse=True)
        true, guessed = np.split(numbers, 2)
        measures = class_measures(true, guessed, names.tolist())
        is_unknown = [word.lower() not in self.seen for word in chain(*data.sentences)]
        unknown = (true == guessed)[is_unknown]
        unknown_accuracy = float(unknown.mean()) if len(unknown) else np.nan
        summary = (
            f"accuracy {measures['accuracy']:.3f} on {len(true):,} words of {data.name}; "
            f"{unknown_accuracy:.3f} on the {len(unknown):,} unknown ones"
        )
        if marks_entities(names):
            measures |= entity_measures(data.tags, said)
            measures["commonest"].f1 = entity_measures(
                data.tags, [[measures["commonest"].name] * len(row) for row in said]
            )["f1"]
            entity_count = measures["table"]["count"].sum()
            summary = (
                f"F1 {measures['f1']:.3f} on {entity_count:,} entities; "
                f"{summary}; {measures['commonest']}"
            )
        return Score(
            measures["accuracy"],
            summary,
            **measures,
            unknown_accuracy=unknown_accuracy,
            unknown_count=len(unknown),
            data=data.name,
        )
