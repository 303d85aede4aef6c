"""The classifier that training begins with: a new one, or one made from a trained model."""

from dataclasses import asdict, replace
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from course import embeddings, language_model
from course.arguments import require_one_of, with_settings
from course.datasets import Reviews
from course.sentiment.classifier import Classifier
from course.sentiment.network import ADJUSTABLE, OnLanguageModel, Settings
from course.tasks import copy_outputs, copy_weights, require_start
from course.text import SubwordVocabulary, Vocabulary, needs_subwords, normalize, tokenize
from course.text.scripts import main_scripts, sample_of, share_in

Start = Classifier | language_model.LanguageModel
COVERAGE = 0.85  # the share of tokens that the shipped vectors have to know, to be used unasked
KOREAN = 0.7  # and the share of Hangul words for the shipped language model


class Defaults(NamedTuple):
    size: int
    epochs: int
    batch_size: int
    learning_rate: float
    settings: Settings = Settings()


# Chosen on the validation splits of IMDB and of NSMC.
FOR_WORDS = Defaults(20_000, 3, 64, 1e-2)
WITH_VECTORS = Defaults(20_000, 4, 64, 1e-2, Settings(dim=16, units=32, dropout=0.2))
FOR_SUBWORDS = Defaults(
    4_000, 6, 256, 1e-2, Settings(dim=64, units=32, dropout=0.3, token_dropout=0.15, penalty=2e-5)
)
FROM_CLASSIFIER = Defaults(20_000, 3, 64, 3e-3)
FROM_LANGUAGE_MODEL = Defaults(0, 2, 96, 1.2e-3)


def suits_korean_model(texts: list[str]) -> bool:
    return share_in(r"\p{Hangul}", texts) >= KOREAN


def from_scratch(
    train: Reviews,
    seed: int,
    size: int | None = None,
    subwords: bool | None = None,
    vectors: embeddings.WordVectors | bool = True,
    **settings: Any,
) -> tuple[Classifier, Defaults]:
    if subwords is None:
        subwords = isinstance(vectors, bool) and needs_subwords(train.texts)
    known = _vectors_for(train.texts, vectors, subwords)
    usual = FOR_SUBWORDS if subwords else WITH_VECTORS if known else FOR_WORDS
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
    classifier = Classifier(vocabulary, train.classes, network)
    if known:
        classifier.model.get_layer("pretrained").set_weights([known.table(vocabulary, seed)])
    return classifier, usual


def from_trained(train: Reviews, start: Start, **settings: Any) -> tuple[Classifier, Defaults]:
    """A copy of the layers of `start`, under a last layer for the classes of `train`."""
    require_start(start, Start, **{n: v for n, v in settings.items() if n not in ADJUSTABLE})
    _require_readable(start.vocabulary, train.texts)
    usual = start.settings
    if isinstance(start, language_model.LanguageModel):
        usual = OnLanguageModel(*(asdict(usual)[name] for name in ("cell", "units", "layers")))
    if isinstance(usual, OnLanguageModel):  # whatever `start` did, this data set may be small
        usual = replace(usual, train_embedding=False)
    network, vocabulary = with_settings(usual, settings), start.vocabulary
    if isinstance(vocabulary, SubwordVocabulary):  # it can spell new words, and now learns them
        scripts = sorted({*vocabulary.scripts, *main_scripts(train.texts)})
        vocabulary = type(vocabulary)(vocabulary.model, scripts)
    elif getattr(network, "train_embedding", True):
        new = Vocabulary.fit(train.texts, FROM_CLASSIFIER.size, subwords=False)
        vocabulary = Vocabulary([*dict.fromkeys(vocabulary.tokens + new.tokens)])
    classifier = Classifier(vocabulary, train.classes, network)
    copy_weights(start.model, classifier.model)
    if isinstance(start, Classifier):
        copy_outputs(start.model, classifier.model, [*start.classes], [*train.classes])
    return classifier, FROM_CLASSIFIER if isinstance(usual, Settings) else FROM_LANGUAGE_MODEL


def _require_readable(vocabulary: Vocabulary, texts: list[str]) -> None:
    if np.mean([*map(vocabulary.readable, vocabulary.ids(sample_of(texts, 500)))]) < 0.5:
        raise ValueError(
            "start knows no word of most of these texts. Pass a model of their language, or none."
        )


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
