"""One progress bar for a whole run."""

import sys
from typing import Any

import keras
from tqdm import tqdm

Logs = dict[str, Any]


class ProgressBar(keras.callbacks.Callback):
    """Plain text on standard output, so it looks alike in Jupyter, Colab, GitHub and a terminal."""

    def on_train_begin(self, logs: Logs | None = None) -> None:
        self._epoch = 0
        self._bar = tqdm(
            total=self.params["epochs"],
            desc="starting",
            file=sys.stdout,
            mininterval=0.5,
            miniters=0,
            bar_format="{desc} |{bar:16}| {elapsed}{postfix}",
        )

    def on_epoch_begin(self, epoch: int, logs: Logs | None = None) -> None:
        self._epoch = epoch
        self._bar.set_description_str(f"epoch {epoch + 1}/{self._bar.total}", refresh=False)

    def on_train_batch_end(self, batch: int, logs: Logs | None = None) -> None:
        if steps := self.params["steps"]:  # a generator has no known length
            self._move_to(self._epoch + min(1.0, (batch + 1) / steps))

    def on_epoch_end(self, epoch: int, logs: Logs | None = None) -> None:
        numbers = {name: value for name, value in (logs or {}).items() if isinstance(value, float)}
        shown = [f"{name} {numbers[name]:.3f}" for name in numbers if name != "learning_rate"]
        self._bar.set_postfix_str(", ".join(shown), refresh=False)
        self._move_to(epoch + 1)

    def on_train_end(self, logs: Logs | None = None) -> None:
        if self.model.stop_training:
            self._bar.set_description_str(f"stopped after epoch {self._epoch + 1}", refresh=False)
            self._move_to(self._bar.total)
        self.close()

    def close(self) -> None:
        if hasattr(self, "_bar"):
            self._bar.close()

    def _move_to(self, epochs: float) -> None:
        self._bar.n = epochs
        self._bar.update(0)  # redraws, at most twice a second
