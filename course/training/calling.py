"""Calling a trained model again and again, on batches of any shape."""

from functools import cached_property
from typing import Any

import keras
import numpy as np
from keras import tree
from numpy.typing import NDArray


class Caller:
    """Takes a model's input arrays, and returns a list of its output arrays.

    TensorFlow traces it just once, for every batch size and length.
    """

    def __init__(self, model: keras.Model) -> None:
        self.model = model

    def __call__(self, *inputs: Any) -> list[NDArray[Any]]:
        if keras.backend.backend() == "tensorflow":
            return [output.numpy() for output in self._traced(*inputs)]
        return [*map(np.array, tree.flatten(self.model.predict_on_batch(_packed(inputs))))]

    def __getstate__(self) -> dict[str, Any]:
        return {"model": self.model}  # a copy has to trace its own model

    @cached_property
    def _traced(self) -> Any:
        import tensorflow as tf

        model = self.model
        return tf.function(
            lambda *inputs: tree.flatten(model(_packed(inputs), training=False)),
            input_signature=[tf.TensorSpec(tensor.shape, tensor.dtype) for tensor in model.inputs],
            autograph=False,
        )


def _packed(inputs: tuple[Any, ...]) -> Any:
    return inputs[0] if len(inputs) == 1 else list(inputs)


class HasModel:
    """Calls whichever Keras model is its `.model` now, also one that was put there later.

    :meta private:
    """

    _call: Caller

    @property
    def model(self) -> keras.Model:
        return self._call.model

    @model.setter
    def model(self, model: keras.Model) -> None:
        if not getattr(model, "inputs", None):
            raise ValueError("Pass a Keras model that starts with keras.Input.")
        self._call = Caller(model)

    def _scores(self, ids: NDArray[np.int32], shape: tuple[int, ...]) -> NDArray[Any]:
        if (scores := self._call(ids)[0]).shape != shape:
            raise ValueError(
                f"The Keras model gives scores of shape {scores.shape}, where {shape} is needed. "
                "Give its last layer one output for each class."
            )
        return scores
