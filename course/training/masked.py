"""A loss and an accuracy that leave padded labels out."""

from collections.abc import Sequence
from typing import Any

import keras
from keras import ops

from course.backend import saveable
from course.text import PADDING


@saveable
class MaskedLoss(keras.losses.Loss):
    def __init__(
        self,
        smoothing: float = 0.0,
        weights: Sequence[float] | None = None,
        name: str = "masked_loss",
        **options: Any,
    ) -> None:
        super().__init__(name, **options)
        self.smoothing, self.weights = (
            smoothing,
            None if weights is None else [*map(float, weights)],
        )

    def call(self, labels: Any, logits: Any) -> Any:
        labels, size = ops.cast(labels, "int32"), logits.shape[-1]  # (batch, steps)
        is_right = ops.equal(labels[..., None], ops.arange(size, dtype="int32"))
        spread = self.smoothing / size
        wanted = ops.where(is_right, 1 - self.smoothing + spread, spread)
        surprise = ops.logsumexp(logits, axis=-1) - ops.sum(wanted * logits, axis=-1)
        surprise = ops.where((labels >= 0) & (labels < size), surprise, float("nan"))
        real = ops.cast(ops.not_equal(labels, PADDING), surprise.dtype)
        if self.weights:
            real *= ops.take(ops.array(self.weights), labels)
        return ops.sum(surprise * real) / ops.maximum(ops.sum(real), 1e-7)

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "smoothing": self.smoothing, "weights": self.weights}


def masked_loss(
    smoothing: float = 0.0, weights: Sequence[float] | None = None
) -> keras.losses.Loss:
    """Cross-entropy from logits, averaged over the labels that are not padding.

    `smoothing` spreads that share of each label's probability evenly over all labels.
    With `weights`, one for each label, the average is a weighted one.
    """
    return MaskedLoss(smoothing, weights)


@saveable
class MaskedAccuracy(keras.metrics.Mean):
    """The share of right labels among those that are not padding."""

    def __init__(self, name: str = "accuracy", **options: Any) -> None:
        super().__init__(name, **options)

    def update_state(self, labels: Any, logits: Any, sample_weight: Any = None) -> None:
        labels = ops.cast(labels, "int32")
        # On a CPU, TensorFlow's argmax takes ten times as long. Where all are equal, none is right.
        own = ops.take_along_axis(logits, labels[..., None], axis=-1)[..., 0]
        right = (own >= ops.max(logits, axis=-1)) & (own > ops.min(logits, axis=-1))
        super().update_state(right, sample_weight=ops.not_equal(labels, PADDING))
