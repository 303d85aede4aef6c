"""Padded arrays, as `model.fit` takes them, from which batches by length can be cut."""

from functools import reduce
from typing import Any

import keras
import numpy as np
from keras import ops, tree
from numpy.typing import NDArray

from course.training.anatomy import time_axes
from course.training.batching import Integers

Arrays = Any  # an array, or a list, tuple or dict of them, as Keras takes them


def as_arrays(part: Arrays) -> Arrays:
    """NumPy arrays, nested as `part` is. A plain list of numbers or of lists is one array."""
    if isinstance(part, dict):
        return {name: np.asarray(item) for name, item in part.items()}
    if isinstance(part, list | tuple) and part and all(getattr(item, "ndim", 0) for item in part):
        return tuple(map(np.asarray, part))
    return np.asarray(part)


def real_steps(x: NDArray[Any]) -> NDArray[np.bool_]:
    """Which steps of (rows, steps, ...) are not all zeros: (rows, steps)."""
    return np.asarray(x.reshape(*x.shape[:2], -1).any(axis=-1))


def row_lengths(x: NDArray[Any]) -> Integers:
    """For each row of (rows, steps, ...), the steps up to its last non-zero one; at least 1."""
    real = real_steps(x)
    real[:, 0] = True
    return x.shape[1] - real[:, ::-1].argmax(axis=1)


class Padded:
    """(x, y, sample_weight) for a model of free length, and how long each row really is."""

    def __init__(self, model: keras.Model, data: Arrays) -> None:
        self._model = model
        self._data = tuple(as_arrays(part) for part in data if part is not None)
        arrays = tree.flatten(self._data)
        if len({len(array) for array in arrays}) > 1 or not len(arrays[0]):
            raise ValueError(
                f"The arrays have {[len(array) for array in arrays]} rows. "
                "Pass the same number, at least one, in each."
            )
        self._timed = time_axes(model, self._data)  # for each array, whether to cut it
        inputs = tree.flatten(self._data[0])
        timed_inputs = [x for x, timed in zip(inputs, self._timed, strict=False) if timed]
        self.lengths = reduce(np.maximum, map(row_lengths, timed_inputs))

    def take(self, rows: Integers, width: int | None = None, extra_padding: int = 0) -> Arrays:
        def cut(array: NDArray[Any], timed: bool) -> NDArray[Any]:
            if not timed:
                return array[rows]
            kept = array[rows, :width]
            if not extra_padding:
                return kept
            return np.pad(kept, [(0, extra_padding * (axis == 1)) for axis in range(kept.ndim)])

        return tree.pack_sequence_as(self._data, [*map(cut, tree.flatten(self._data), self._timed)])

    def may_be_cut(self) -> bool:
        """Whether the model's outputs, and its loss if there are labels, ignore padding.

        It is tried on short rows, and with random weights: the model's own can hide a dependence,
        by being zero before training, or by saturating after it.
        """
        model, random = self._model, np.random.default_rng(0)
        longest = np.argsort(self.lengths, kind="stable")[-32:]
        weights = [
            (weight, random.standard_normal(weight.shape, np.float32) * 0.3)
            for weight in model.trainable_variables
        ]

        def results(extra_padding: int) -> list[Any]:
            batch = self.take(longest, 2, extra_padding)
            x, *targets = tree.map_structure(ops.convert_to_tensor, batch)
            with keras.StatelessScope(weights):
                outputs = model(x, training=False)
            found = tree.flatten(outputs)
            if len(targets) == 1:  # a label for each padded step must not count towards the loss
                found.append(model.compute_loss(x, targets[0], outputs, training=False))
            return [*map(ops.convert_to_numpy, found)]

        try:
            pairs = list(zip(results(0), results(3), strict=True))
        except Exception:  # it cannot read rows this short, so it needs their padding
            return False
        return all(
            bare.size and np.allclose(bare, padded[tuple(map(slice, bare.shape))], 1e-3, 1e-4, True)
            for bare, padded in pairs
        )
