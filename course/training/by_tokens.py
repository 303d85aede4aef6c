"""Training a model that gives a label for every token, on batches of similar length."""

from collections.abc import Callable, Sequence
from typing import Any

import keras
import numpy as np
from numpy.typing import NDArray

from course.arguments import require_at_least
from course.text import pad
from course.training.batching import Batches, Column, Integers
from course.training.devices import replicas
from course.training.fitting import fit
from course.training.masked import MaskedAccuracy, masked_loss
from course.training.ranges import require_in_range
from course.training.stopping import KeepBest

Labelled = tuple[Sequence[Column], Column]  # a column for each input, and the labels
UPDATES = 1000
BATCH_TOKENS = (250, 2500)  # the fewest and the most labels in a batch


def fit_tokens(
    model: keras.Model,
    train: Labelled,
    validation: Labelled,
    epochs: int,
    *,
    batch_size: int | None = None,
    learning_rate: float = 5e-3,
    smoothing: float = 0.0,
    weights: Sequence[float] | None = None,
    f1: Callable[[], float] | None = None,
    verbose: int = 1,
) -> dict[str, list[float]]:
    """Compile and fit a model of logits on (inputs, labels), and keep its most accurate epoch.

    Batches hold equally many labels. `batch_size` is their average number of rows.
    `weights` has one for each label. Given `f1`, a score of the model as it stands, that picks
    the epoch.
    """
    require_at_least(1, epochs=epochs)
    labels_in_all = sum(map(len, train[1]))
    if batch_size is None:  # a short run gets smaller batches, and so enough updates to learn from
        tokens = int(np.clip(epochs * labels_in_all // UPDATES, *BATCH_TOKENS))
    else:
        require_at_least(1, batch_size=batch_size)
        tokens = max(1, batch_size * labels_in_all // len(train[1]))
    batches = token_batches(*train, tokens, replicas(model))
    optimizer = muon(learning_rate, epochs * len(batches))
    held_out = token_batches(*validation, BATCH_TOKENS[1], replicas(model))
    watchers = [KeepBest("val_f1" if f1 else "val_accuracy")]
    if f1:
        note = keras.callbacks.LambdaCallback(on_epoch_end=lambda _, log: log.update(val_f1=f1()))
        watchers.insert(0, note)
    compile_for_tokens(model, optimizer, masked_loss(smoothing, weights))
    try:
        for inputs, labels in (train, validation):
            require_in_range(model, [*map(_values, inputs)], _values(labels))
        options: dict[str, Any] = {"validation_data": held_out, "shuffle": False}
        return fit(model, batches, None, None, epochs, verbose, watchers, **options).history
    finally:
        compile_for_tokens(model, loss=masked_loss(smoothing))  # the schedule ends at a rate of 0


def warm_then_decay(rate: float, steps: int) -> keras.optimizers.schedules.CosineDecay:
    """A learning rate that rises for a twentieth of the run, and then falls to 0."""
    return keras.optimizers.schedules.CosineDecay(
        0.0, steps - steps // 20, warmup_target=rate, warmup_steps=steps // 20
    )


def muon(rate: float, steps: int) -> keras.optimizers.Muon:
    schedule = warm_then_decay(rate, steps)
    return keras.optimizers.Muon(schedule, weight_decay=0.1, adam_weight_decay=0.1)


def token_batches(
    inputs: Sequence[Column], labels: Column, tokens: int, devices: int = 1
) -> Batches:
    """Batches of about `tokens` labels, in which each input is padded to its own longest row."""
    columns = [*inputs, labels]

    def take(rows: Integers, *widths: int) -> tuple[Any, NDArray[Any]]:
        *x, y = map(pad, ([column[row] for row in rows] for column in columns), widths)
        return (tuple(x) if len(x) > 1 else x[0]), y

    lengths = np.array([[len(row) for row in column] for column in columns])
    batches = Batches(take, lengths, tokens, "tokens", shuffle=True, devices=devices)
    batches.on_epoch_begin()  # without this draw, a seed would not give the recorded results
    return batches


def compile_for_tokens(model: keras.Model, optimizer: Any = "adam", loss: Any = None) -> None:
    # Batches have many shapes, and XLA compiles for each. Only JAX is slower still without it.
    xla = keras.backend.backend() == "jax"
    model.compile(optimizer, loss or masked_loss(), metrics=[MaskedAccuracy()], jit_compile=xla)
    model.optimizer.build(model.trainable_variables)  # or a copy of the model would warn


def _values(column: Column) -> NDArray[Any]:
    return np.concatenate(list(column), axis=None)
