"""Training the recurrent classifier."""

from math import ceil
from typing import Any, Literal

import keras
import numpy as np
from keras import ops
from numpy.typing import NDArray

from course import embeddings, language_model, training
from course.arguments import require_one_of
from course.datasets import Reviews
from course.scores import are_unequal
from course.sentiment import beginnings, counting
from course.sentiment.classifier import Classifier
from course.sentiment.network import ADJUSTABLE, OnLanguageModel
from course.sentiment.scores import row_weights, training_data
from course.tasks import checked_run
from course.training.by_tokens import warm_then_decay
from course.training.stopping import KeepBest, kept_if_interrupted

FEWEST_UPDATES = 150  # a small data set gets more epochs, to make up this many
MOST_TOKENS = 24_000  # in a batch for a language model's layers, which take some 2 GB for them


def train(
    train: Reviews,
    validation: Reviews | None = None,
    *,
    seed: int = 0,
    size: int | None = None,
    epochs: int | None = None,
    batch_size: int | None = None,
    learning_rate: float | None = None,
    verbose: int = 1,
    start: beginnings.Start | Literal[False] | None = None,
    balance: bool = True,
    blend: bool | None = None,
    subwords: bool | None = None,
    vectors: embeddings.WordVectors | bool = True,
    **settings: Any,
) -> Classifier:
    """Train a network, and keep its late epoch with the best mean F1.

    Without `validation`, a tenth of `train` is held out. `settings` are fields of `Settings`.
    `start` is a classifier or a language model to go on from. Unasked, Korean starts from the
    shipped language model, and English gets the shipped word vectors, frozen; False turns each off.
    `balance` lets each class weigh the same. `blend` joins the baseline's opinion to the network's,
    which is the default on a language model.
    """
    checked_run(epochs, batch_size, learning_rate, verbose)
    require_one_of((True, False), balance=balance)
    require_one_of((True, False, None), blend=blend)
    train, validation = training_data(train, validation, seed)
    tokens = {"size": size, "subwords": subwords, "vectors": None if vectors is True else vectors}
    given: dict[str, Any] = settings | {n: v for n, v in tokens.items() if v is not None}
    if start is None and given.keys() <= ADJUSTABLE and beginnings.suits_korean_model(train.texts):
        start = language_model.pretrained("ko")

    keras.utils.set_random_seed(seed)
    if start is None or start is False:
        classifier, usual = beginnings.from_scratch(train, seed, **given)
    else:
        classifier, usual = beginnings.from_trained(train, start, **given)
    ids, rows = classifier.encode(train.texts), min(usual.batch_size, len(train) // 20)
    if isinstance(classifier.settings, OnLanguageModel):
        rows = min(rows, MOST_TOKENS // ids.shape[1])
    batch_size = batch_size or max(16, rows)
    epochs = epochs or max(usual.epochs, ceil(FEWEST_UPDATES / ceil(len(train) / batch_size)))
    rate = float(learning_rate or usual.learning_rate)
    _fit(classifier, ids, train.labels, validation, epochs, batch_size, rate, balance, verbose)

    if isinstance(classifier.settings, OnLanguageModel) if blend is None else blend:
        with kept_if_interrupted(classifier, classifier.model):
            counts = counting.fit(train, validation, seed, balance)
            classifier._blend_with(counts, validation, balance)
    return classifier


def _fit(
    classifier: Classifier,
    ids: NDArray[np.int32],
    labels: NDArray[np.integer],
    validation: Reviews,
    epochs: int,
    batch_size: int,
    rate: float,
    balance: bool,
    verbose: int,
) -> None:
    steps = epochs * ceil(len(ids) / batch_size)
    # What a language model knows is easily wrecked by the first steps, so those are small.
    gentle = isinstance(classifier.settings, OnLanguageModel)
    schedule = (warm_then_decay if gentle else keras.optimizers.schedules.CosineDecay)(rate, steps)
    classifier._compile(schedule, MeanF1())
    weighed = balance and are_unequal(labels)
    try:
        with kept_if_interrupted(classifier, classifier.model):
            classifier.history = training.fit(
                classifier.model,
                ids,
                labels,
                batch_size,
                epochs,
                verbose,
                [KeepBest("val_f1", start_from_epoch=epochs // 2)],
                validation_data=(classifier.encode(validation.texts), validation.labels),
                sample_weight=row_weights(labels) if weighed else None,
                by_length=True,
            ).history
    finally:
        classifier._compile()  # the schedule ends at a rate of 0, at which nothing more is learned


class MeanF1(keras.metrics.F1Score):
    """Keras's F1, averaged over the classes, for labels that are numbers."""

    def __init__(self) -> None:
        super().__init__("macro", name="f1")

    def update_state(self, labels: Any, chances: Any, sample_weight: Any = None) -> None:
        labels = ops.cast(ops.reshape(labels, (-1,)), "int32")
        super().update_state(ops.one_hot(labels, chances.shape[-1]), chances)
