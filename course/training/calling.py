"""Calling a trained model again and again, on batches of any shape."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import keras
import numpy as np
from keras import tree
from numpy.typing import NDArray

from course.arguments import require_at_least
from course.training.by_length import Arrays, LengthBatches


def caller(model: keras.Model) -> Callable[..., list[NDArray[Any]]]:
    """A function from the model's input arrays to a list of its output arrays.

    TensorFlow traces it just once, for every batch size and length.
    """

    def packed(inputs: tuple[Any, ...]) -> Any:
        return inputs[0] if len(inputs) == 1 else list(inputs)

    if keras.backend.backend() != "tensorflow":
        return lambda *inputs: [
            *map(np.array, tree.flatten(model.predict_on_batch(packed(inputs))))
        ]

    import tensorflow as tf

    traced = tf.function(
        lambda *inputs: tree.flatten(model(packed(inputs), training=False)),
        input_signature=[tf.TensorSpec(tensor.shape, tensor.dtype) for tensor in model.inputs],
        autograph=False,
    )
    return lambda *inputs: [output.numpy() for output in traced(*inputs)]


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
