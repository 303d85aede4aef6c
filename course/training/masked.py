"""A loss and an accuracy that leave padded labels out."""

from collections.abc import Callable
from typing import Any

import keras
from keras import ops

from course.text import PADDING


def masked_loss(smoothing: float = 0.0) -> Callable[[Any, Any], Any]:
    """Cross-entropy from logits, averaged over the labels that are not padding.

    `smoothing` spreads that share of each label's probability evenly over all labels.
    """

    def loss(labels: Any, logits: Any) -> Any:
        labels, size = ops.cast(labels, "int32"), logits.shape[-1]  # (batch, steps)
        is_right = ops.equal(labels[..., None], ops.arange(size, dtype="int32"))
        wanted = ops.where(is_right, 1 - smoothing + smoothing / size, smoothing / size)
        surprise = ops.logsumexp(logits, axis=-1) - ops.sum(wanted * logits, axis=-1)
        real = ops.cast(ops.not_equal(labels, PADDING), surprise.dtype)
        return ops.sum(surprise * real) / ops.maximum(ops.sum(real), 1.0)

    return loss


class MaskedAccuracy(keras.metrics.Mean):
    """The share of right labels among those that are not padding."""

    def __init__(self, name: str = "accuracy", **options: Any) -> None:
        super().__init__(name, **options)

    def update_state(self, labels: Any, logits: Any, sample_weight: Any = None) -> None:
        labels = ops.cast(labels, "int32")
        right = ops.equal(ops.cast(ops.argmax(logits, axis=-1), "int32"), labels)
        super().update_state(right, sample_weight=ops.not_equal(labels, PADDING))
