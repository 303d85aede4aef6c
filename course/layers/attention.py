"""Attention: a weighted average of the encoder's states, with weights that depend on a query."""

from typing import Any

import keras
from keras import ops

from course.backend import saveable
from course.layers.cell import Shape, Tensor


class Attention(keras.layers.Layer):
    """Call it on queries, a memory, and which of the memory's steps are real."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.supports_masking = True  # the mask of the queries passes on to the result

    def score(self, queries: Tensor, memory: Tensor) -> Tensor:
        """How well each query matches each step of the memory: (batch, queries, steps)."""
        raise NotImplementedError

    def call(self, queries: Tensor, memory: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
        scores = self.score(queries, memory)  # (batch, queries, steps)
        scores = ops.where(real[:, None, :], scores, -1e4)  # padding gets no weight
        weights = ops.softmax(scores, axis=-1)
        context = weights @ memory  # (batch, queries, units)
        return context, weights


@saveable
class DotAttention(Attention):
    """Luong et al. 2015: the dot product of a projected query with each state."""

    def build(self, queries_shape: Shape, memory_shape: Shape) -> None:
        self.w_query = self.add_weight(name="w_query", shape=(queries_shape[-1], memory_shape[-1]))

    def score(self, queries: Tensor, memory: Tensor) -> Tensor:
        # Dividing by the root of the width keeps the scores' spread the same at every width.
        projected = queries @ self.w_query / memory.shape[-1] ** 0.5  # (batch, queries, units)
        return projected @ ops.transpose(memory, (0, 2, 1))


@saveable
class AdditiveAttention(Attention):
    """Bahdanau et al. 2015: a small network, `hidden` units wide, scores each query and state."""

    def __init__(self, hidden: int = 64, **options: Any) -> None:
        super().__init__(**options)
        self.hidden = hidden

    def build(self, queries_shape: Shape, memory_shape: Shape) -> None:
        self.w_query = self.add_weight(name="w_query", shape=(queries_shape[-1], self.hidden))
        self.w_memory = self.add_weight(name="w_memory", shape=(memory_shape[-1], self.hidden))
        self.v = self.add_weight(name="v", shape=(self.hidden, 1))

    def score(self, queries: Tensor, memory: Tensor) -> Tensor:
        asked = (queries @ self.w_query)[:, :, None, :]  # (batch, queries, 1, hidden)
        offered = (memory @ self.w_memory)[:, None, :, :]  # (batch, 1, steps, hidden)
        # A sum rather than "@ self.v", on which TensorFlow 2.20 can crash.
        return ops.sum(ops.tanh(asked + offered) * self.v[:, 0], axis=-1)

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | {"hidden": self.hidden}
