"""Ending a run with its best weights, also when somebody interrupts it."""

from typing import Any

import keras


class KeepBest(keras.callbacks.Callback):
    """Run every epoch, and end with the weights that had the highest validation accuracy.

    Epochs before `start_from_epoch` count only until a later one has finished.
    """

    restore_best_weights = True  # these three are named as in EarlyStopping
    best_weights: list[Any] | None = None
    best_epoch = 0

    def __init__(self, start_from_epoch: int = 0) -> None:
        super().__init__()
        self._first, self._best = start_from_epoch, 0.0

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        if epoch == self._first or logs["val_accuracy"] >= self._best:
            self._best, self.best_epoch = logs["val_accuracy"], epoch
            self.best_weights = self.model.get_weights()

    def on_train_end(self, logs: Any = None) -> None:
        self.model.set_weights(self.best_weights)


def rescue(callbacks: list[keras.callbacks.Callback]) -> bool:
    """After an interruption, restore the best weights so far, if a callback has kept any."""
    for callback in callbacks:
        if getattr(callback, "restore_best_weights", False) and callback.best_weights is not None:
            callback.on_train_end()
            epoch = callback.best_epoch + 1
            print(f"Interrupted. Keeping the best weights so far, those of epoch {epoch}.")
            return True
    return False
