"""Calling a trained model again and again, on batches of any shape."""

from collections.abc import Callable
from typing import Any

import keras
import numpy as np
from keras import tree
from numpy.typing import NDArray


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
