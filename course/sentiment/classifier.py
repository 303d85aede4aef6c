"""Using and keeping the recurrent classifier."""

from typing import Any, Self

import keras
import numpy as np
from numpy.typing import NDArray

from course import storage, training
from course.datasets import Reviews
from course.pieces import open_ids
from course.sentiment.blending import Blend
from course.sentiment.counting import CountingModel
from course.sentiment.folding import folded_probabilities
from course.sentiment.network import OnLanguageModel, Settings, build, build_on_language_model
from course.sentiment.reading import word_by_word
from course.sentiment.scores import TextClassifier
from course.tasks import TrainedModel
from course.text import Vocabulary, pad
from course.training.batching import padded_batches
from course.training.calling import HasModel

TOKENS_AT_ONCE = 100_000  # in predicting with 32 units, which bounds the network's memory
FOLD_FROM = 20_000  # tokens: with fewer, folding costs more than it saves


class Classifier(TextClassifier, HasModel, TrainedModel):
    """A network with its vocabulary and class names. `train`, `load` and `pretrained` make one.

    `.blend` is a counting model whose opinion is joined to the network's, or None.
    """

    kind = "sentiment"

    def __init__(
        self, vocabulary: Vocabulary, classes: tuple[str, ...], settings: Settings | OnLanguageModel
    ) -> None:
        self.vocabulary, self.classes, self.settings = vocabulary, classes, settings
        if isinstance(settings, Settings):
            self.model = self._foldable = build(len(vocabulary), len(classes), settings)
        else:
            self.model = build_on_language_model(len(vocabulary), len(classes), settings)
            self._foldable = None
        self.blend: Blend | None = None
        self.history = {}
        self._compile()

    def _compile(self, rate: Any = 1e-3, *metrics: Any) -> None:
        loss = "sparse_categorical_crossentropy"
        self.model.compile(keras.optimizers.Adam(rate), loss, metrics=["accuracy", *metrics])
        self.model.optimizer.build(self.model.trainable_variables)  # or a copy of it would warn

    def __repr__(self) -> str:
        blended = ", blended with counts" if self.blend else ""
        return f"<Classifier of {self.classes}, {self.model.count_params():,} parameters{blended}>"

    def encode(self, texts: list[str]) -> NDArray[np.int32]:
        """The ids that `model` reads, padded on the right."""
        return pad(self._rows(texts))

    def _rows(self, texts: list[str]) -> list[NDArray[np.int32]]:
        return [row[-self.settings.max_length :] for row in open_ids(self.vocabulary, texts)]

    def _probabilities(self, texts: list[str]) -> NDArray[np.floating]:
        rows = self._rows(texts)
        chances = self._of_network(rows)
        if self.blend:
            chances = self.blend.probabilities(chances, texts)
        for batch, ids in padded_batches(rows, tokens=TOKENS_AT_ONCE):
            chances[np.compress(~self.vocabulary.readable(ids), batch)] = np.nan
        return chances

    def _of_network(self, rows: list[NDArray[np.int32]]) -> NDArray[np.floating]:
        many = sum(map(len, rows)) >= FOLD_FROM
        if many and self.model is self._foldable and training.device() == "CPU":
            return folded_probabilities(self.model, rows)
        chances = np.empty((len(rows), len(self.classes)), np.float32)
        at_once = TOKENS_AT_ONCE * 32 // max(32, self.settings.units)
        for batch, ids in padded_batches(rows, tokens=at_once):  # ids: (batch, steps)
            chances[batch] = self._scores(ids, (len(batch), len(self.classes)))
        return chances

    def _blend_with(self, counts: CountingModel, validation: Reviews, balance: bool) -> None:
        self.blend = None
        self.blend = Blend(counts).tuned(self._probabilities(validation.texts), validation, balance)

    def word_by_word(self, text: str) -> tuple[list[str], NDArray[np.floating]]:
        """The tokens of a text and P(positive) after each, ready for `plots.coloured_text`."""
        tokens, chances = word_by_word(self.model, self.vocabulary, text, self.settings.max_length)
        if self.blend and tokens:
            beginnings = [self.vocabulary.join(tokens[: i + 1]) for i in range(len(tokens))]
            both = np.column_stack([1 - chances, chances])
            chances = self.blend.probabilities(both, beginnings)[:, 1]
        return tokens, chances

    def _described(self) -> tuple[list[Vocabulary], dict[str, Any]]:
        if not self.blend:
            return [self.vocabulary], {"classes": self.classes}
        vocabularies = filter(None, (self.vocabulary, self.blend.counts.words))
        return [*vocabularies], {"classes": self.classes, "shares": self.blend.shares}

    def _other_arrays(self) -> dict[str, NDArray[Any]]:
        return self.blend.arrays() if self.blend else {}

    @classmethod
    def _untrained(cls, contents: storage.Contents) -> Self:
        classes, network = (contents.settings[name] for name in ("classes", "network"))
        settings = (OnLanguageModel if "layers" in network else Settings)(**network)
        classifier = cls(contents.vocabularies[0], tuple(classes), settings)
        if "shares" in contents.settings:
            classifier.blend = Blend.read(contents)
        return classifier


load = Classifier.load


def pretrained(language: str = "en") -> Classifier:
    """A classifier of film reviews: of IMDB's ("en"), or of NSMC's ("ko")."""
    return Classifier._shipped(language=language)
