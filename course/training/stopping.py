"""How a run ends: with its best weights, and with an error unless it ended well."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import keras
import numpy as np

_interrupted: list[Any] = []  # at most one model


class KeepBest(keras.callbacks.Callback):
    """Run every epoch, and end with the weights that had the highest `measure`.

    Epochs before `start_from_epoch` count only until a later one has finished.
    """

    restore_best_weights = True  # these three are named as in EarlyStopping
    best_weights: list[Any] | None = None
    best_epoch = 0

    def __init__(self, measure: str = "val_accuracy", start_from_epoch: int = 0) -> None:
        super().__init__()
        self._measure, self._first, self._best = measure, start_from_epoch, 0.0

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        if epoch == self._first or logs[self._measure] >= self._best:
            self._best, self.best_epoch = logs[self._measure], epoch
            self.best_weights = self.model.get_weights()

    def on_train_end(self, logs: Any = None) -> None:
        self.model.set_weights(self.best_weights)


class RefuseNaN(keras.callbacks.Callback):
    """Undo an epoch that ends with a loss or a weight that is no number, and raise an error."""

    def on_epoch_begin(self, epoch: int, logs: Any = None) -> None:
        self._before = self.model.get_weights()

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        losses = [logs.get(name, 0.0) for name in ("loss", "val_loss")]
        if not np.isfinite(losses).all() or any(map(_has_nan, self.model.get_weights())):
            self.model.set_weights(self._before)
            raise ValueError(
                f"The loss turned NaN or infinite in epoch {epoch + 1}, so that epoch is undone. "
                "Look for NaN in the data and for labels that the output lacks, or lower the "
                "learning rate, or pass clipnorm=1 to the optimizer. Then compile again."
            )


def _has_nan(weight: Any) -> bool:
    return weight.dtype.kind == "f" and bool(np.isnan(weight).any())


def restore_best(callbacks: list[keras.callbacks.Callback]) -> None:
    """After an interruption, go back to the best weights so far, if a callback has kept any."""
    for callback in callbacks:
        if getattr(callback, "restore_best_weights", False) and callback.best_weights is not None:
            callback.on_train_end()
            print(
                f"Stopped, with the best weights so far: those of epoch {callback.best_epoch + 1}."
            )
            return


@contextmanager
def kept_if_interrupted(trained: Any, model: keras.Model) -> Iterator[None]:
    """An interrupted `train` function returns nothing, so leave its model for `interrupted`."""
    try:
        yield
    except KeyboardInterrupt:
        trained.history = getattr(getattr(model, "history", None), "history", {})
        _interrupted[:] = [trained] if trained.history else []
        if _interrupted:
            print("To use that model, call course.training.interrupted().")
        raise


def interrupted() -> Any:
    """The model of the last `train` function that was stopped, with its best weights so far."""
    if not _interrupted:
        raise ValueError("No training was stopped, or it was stopped within its first epoch.")
    return _interrupted[0]
