"""Training, using and keeping the recurrent classifier."""

from itertools import chain, islice
from math import ceil
from typing import Any, NamedTuple, Self

import keras
import numpy as np
from numpy.typing import NDArray

from course import embeddings, storage, training
from course.arguments import require_one_of, with_settings
from course.datasets import Reviews
from course.sentiment.network import Settings, build
from course.sentiment.reading import word_by_word
from course.sentiment.scores import TextClassifier, training_data
from course.tasks import TrainedModel, checked_run
from course.text import Vocabulary, needs_subwords, normalize, pad, tokenize
from course.text.scripts import sample_of
from course.training.batching import padded_batches
from course.training.calling import HasModel
from course.training.stopping import KeepBest, kept_if_interrupted


class Defaults(NamedTuple):
    size: int
    epochs: int
    batch_size: int
    settings: Settings


# Chosen on the validation splits of IMDB and of NSMC.
FOR_WORDS = Defaults(20_000, 3, 64, Settings())
WITH_VECTORS = Defaults(20_000, 4, 64, Settings(dim=16, units=32, dropout=0.2))
FOR_SUBWORDS = Defaults(
    4_000, 6, 256, Settings(dim=64, units=32, dropout=0.3, token_dropout=0.15, penalty=2e-5)
)
FEWEST_UPDATES = 150  # a small data set gets more epochs, to make up this many
COVERAGE = 0.85  # the share of tokens that the shipped vectors have to know, to be used unasked
TOKENS_AT_ONCE = 100_000  # in predicting, which bounds the network's memory


class Classifier(TextClassifier, HasModel, TrainedModel):
    """A network with its vocabulary and class names. `train`, `load` and `pretrained` make one."""

    kind = "sentiment"

    def __init__(
        self, vocabulary: Vocabulary, classes: tuple[str, ...], settings: Settings
    ) -> None:
        self.vocabulary, self.classes, self.settings = vocabulary, classes, settings
        self.model = build(len(vocabulary), len(classes), settings)
        self.history = {}
        self._compile()

    def _compile(self, rate: Any = 1e-3) -> None:
        loss = "sparse_categorical_crossentropy"
        self.model.compile(keras.optimizers.Adam(rate), loss, metrics=["accuracy"])
        self.model.optimizer.build(self.model.trainable_variables)  # or a copy of it would warn

    def __repr__(self) -> str:
        return f"<Classifier of {self.classes}, {self.model.count_params():,} parameters>"

    def encode(self, texts: list[str]) -> NDArray[np.int32]:
        """The ids that `model` reads, padded on the right."""
        return pad(self._rows(texts))

    def _rows(self, texts: list[str]) -> list[NDArray[np.int32]]:
        return [row[-self.settings.max_length :] for row in self.vocabulary.ids(texts)]

    def _probabilities(self, texts: list[str]) -> NDArray[np.floating]:
        rows = self._rows(texts)
        probabilities = np.empty((len(rows), len(self.classes)), np.float32)
        for batch, ids in padded_batches(rows, tokens=TOKENS_AT_ONCE):  # ids: (batch, steps)
            chances = self._scores(ids, (len(batch), len(self.classes)))
            probabilities[batch] = np.where(self.vocabulary.readable(ids)[:, None], chances, np.nan)
        return probabilities

    def word_by_word(self, text: str) -> tuple[list[str], NDArray[np.floating]]:
        """The tokens of a text and P(positive) after each, ready for `plots.coloured_text`."""
        return word_by_word(self.model, self.vocabulary, text, self.settings.max_length)

    def _described(self) -> tuple[list[Vocabulary], dict[str, Any]]:
        return [self.vocabulary], {"classes": self.classes}

    @classmethod
    def _untrained(cls, contents: storage.Contents) -> Self:
        classes, network = (contents.settings[name] for name in ("classes", "network"))
        return cls(contents.vocabularies[0], tuple(classes), Settings(**network))


load = Classifier.load


def pretrained(language: str = "en") -> Classifier:
    """What `train` makes, with its defaults, of IMDB ("en") or NSMC ("ko")."""
    return Classifier._shipped(language=language)


def train(
    train: Reviews,
    validation: Reviews | None = None,
    *,
    seed: int = 0,
    size: int | None = None,
    epochs: int | None = None,
    batch_size: int | None = None,
    learning_rate: float = 1e-2,
    verbose: int = 1,
    subwords: bool | None = None,
    vectors: embeddings.WordVectors | bool = True,
    **settings: Any,
) -> Classifier:
    """Learn a vocabulary of at most `size` tokens and a network, and keep the best late epoch.

    Without `validation`, a tenth of `train` is held out. `settings` are fields of `Settings`.
    English gets the shipped word vectors, frozen. Pass other `vectors`, or False for none.
    """
    run = checked_run(epochs, batch_size, learning_rate, verbose)
    train, validation = training_data(train, validation, seed)
    if subwords is None:
        subwords = isinstance(vectors, bool) and needs_subwords(train.texts)
    known = _vectors_for(train.texts, vectors, subwords)
    usual = FOR_SUBWORDS if subwords else WITH_VECTORS if known else FOR_WORDS
    batch_size = batch_size or min(usual.batch_size, max(16, len(train) // 20))
    batches = ceil(len(train) / batch_size)
    epochs = epochs or max(usual.epochs, ceil(FEWEST_UPDATES / batches))
    if "frozen_dim" in settings:
        raise ValueError("frozen_dim follows from vectors. For none, pass vectors=False.")
    frozen_dim = known.matrix.shape[1] if known else 0
    network = with_settings(usual.settings, settings, frozen_dim=frozen_dim)
    size = usual.size if size is None else size
    vocabulary = Vocabulary.fit(train.texts, size, subwords=subwords)
    if known:  # words that the training texts lack still have a meaning, so fill up with those
        words = (word for word in map(normalize, known.words) if tokenize(word) == [word])
        vocabulary = Vocabulary(
            [*dict.fromkeys(chain(vocabulary.tokens, islice(words, size)))][:size]
        )

    keras.utils.set_random_seed(seed)
    classifier = Classifier(vocabulary, train.classes, network)
    if known:
        classifier.model.get_layer("pretrained").set_weights([known.table(vocabulary, seed)])
    schedule = keras.optimizers.schedules.CosineDecay(run["learning_rate"], epochs * batches)
    classifier._compile(schedule)
    try:
        with kept_if_interrupted(classifier, classifier.model):
            classifier.history = training.fit(
                classifier.model,
                classifier.encode(train.texts),
                train.labels,
                batch_size,
                epochs,
                verbose,
                [KeepBest(start_from_epoch=epochs // 2)],
                validation_data=(classifier.encode(validation.texts), validation.labels),
                by_length=True,
            ).history
    finally:
        classifier._compile()  # the schedule ends at a rate of 0, at which nothing more is learned
    return classifier


def _vectors_for(
    texts: list[str], vectors: embeddings.WordVectors | bool, subwords: bool
) -> embeddings.WordVectors | None:
    if isinstance(vectors, embeddings.WordVectors):
        if subwords:
            raise ValueError("Word vectors are for whole words. Leave out subwords=True.")
        return vectors
    require_one_of((True, False), vectors=vectors)
    if subwords or not vectors:
        return None
    shipped = embeddings.pretrained()
    sample = [token for text in sample_of(texts, 500) for token in tokenize(text)]
    return shipped if sum(token in shipped for token in sample) > COVERAGE * len(sample) else None
