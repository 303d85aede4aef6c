"""Calling a trained model again and again, on batches of any shape."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import keras
import numpy as np
from keras import tree
from numpy.typing import NDArray

from course.arguments import require_at_least
from course.training.by_length import Arrays, LengthBatches


class Caller:
    """Takes a model's input arrays, and returns a list of its output arrays.

    TensorFlow traces it just once, for every batch size and length.
    """

    def __init__(self, model: keras.Model) -> None:
        self._model = model

    def __call__(self, *inputs: Any) -> list[NDArray[Any]]:
        if keras.backend.backend() == "tensorflow":
            return [output.numpy() for output in self._traced(*inputs)]
        return [*map(np.array, tree.flatten(self._model.predict_on_batch(_packed(inputs))))]

    def __getstate__(self) -> dict[str, Any]:
        return {"_model": self._model}  # a copy has to trace its own model

    @cached_property
    def _traced(self) -> Any:
        import tensorflow as tf

        model = self._model
        return tf.function(
            lambda *inputs: tree.flatten(model(_packed(inputs), training=False)),
            input_signature=[tf.TensorSpec(tensor.shape, tensor.dtype) for tensor in model.inputs],
            autograph=False,
        )


def _packed(inputs: tuple[Any, ...]) -> Any:
    return inputs[0] if len(inputs) == 1 else list(inputs)


def predict(model: keras.Model, x: Arrays, batch_size: int = 512) -> Arrays:
    """`model.predict(x)` for rows padded on the right, without computing most of the padding.

    For models that ignore padding and give one output per row. Rows come back in their order.
    """
    require_at_least(1, batch_size=batch_size)
    batches = LengthBatches(model, (x,), batch_size, shuffle=False)
    # Last batch first: the next then differs in both its sizes, and one more trace serves all.
    outputs = [
        model.predict_on_batch(batches.take(batches.rows_of(batch), width)[0])
        for batch, width in reversed(list(enumerate(batches.widths)))
    ][::-1]
    place = np.argsort(batches.rows)
    return tree.map_structure(lambda *parts: np.concatenate(parts)[place], *outputs)


def longest_first(lengths: Sequence[int], tokens: int) -> Iterator[list[int]]:
    """The positions of the rows that are not empty, in batches of about `tokens` with padding."""
    order = np.argsort(lengths, kind="stable")[::-1][: np.count_nonzero(lengths)].tolist()
    first = 0
    while first < len(order):
        count = -(-tokens // lengths[order[first]])
        yield order[first : first + count]
        first += count
