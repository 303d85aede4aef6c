"""Calling a trained model again and again, on batches of any shape."""

from collections.abc import Callable
from typing import Any

import keras
from keras import ops, tree
from numpy.typing import NDArray


def caller(model: keras.Model) -> Callable[..., list[NDArray[Any]]]:
    """A function from the model's input arrays to a list of its output arrays.

    TensorFlow traces it once, for every batch size and length. Other backends run it eagerly.
    """

    def run(*inputs: Any) -> list[Any]:
        given = inputs[0] if len(inputs) == 1 else list(inputs)
        return tree.flatten(model(given, training=False))

    if keras.backend.backend() == "tensorflow":
        import tensorflow as tf

        signature = [tf.TensorSpec(tensor.shape, tensor.dtype) for tensor in model.inputs]
        run = tf.function(run, input_signature=signature, autograph=False)
    return lambda *inputs: [ops.convert_to_numpy(output) for output in run(*inputs)]
