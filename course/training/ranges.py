"""Ids and labels that are too large for a model.

TensorFlow refuses them on a CPU. Under XLA, on a GPU and on JAX, it trains on them in silence.
"""

from typing import Any

import keras
import numpy as np
from keras import tree
from numpy.typing import NDArray

from course.training.anatomy import inputs_for, left_as_it_was
from course.training.by_length import Arrays


def require_in_range(model: keras.Model, x: Arrays, y: Arrays = None) -> None:
    """Name an id that an embedding lacks, or a label that the output lacks, before any training."""
    for reader, ids in zip(inputs_for(model, x), tree.flatten(x), strict=True):
        for layer in model.layers:
            if isinstance(layer, keras.layers.Embedding) and reader is not None:
                size = layer.input_dim  # Keras counts a negative id from the end
                if getattr(layer, "input", None) is reader and (bad := _outside(ids, -size, size)):
                    raise ValueError(
                        f"The data has the id {bad[0]}, but the Embedding {layer.name!r} has size "
                        f"{size}, for ids 0 to {size - 1}. Build it with len(vocabulary)."
                    )
    loss, outputs = getattr(model, "loss", None), getattr(model, "outputs", None) or []
    name = getattr(loss, "name", None) or getattr(loss, "__name__", loss)
    if name in ("sparse_categorical_crossentropy", "masked_loss") and len(outputs) == 1:
        options = loss.get_config() if isinstance(loss, keras.losses.Loss) else {}
        size = outputs[0].shape[options.get("axis", -1)]
        for labels in tree.flatten(y):
            if size and (bad := _outside(labels, 0, size, options.get("ignore_class"))):
                raise ValueError(
                    f"The data has the label {bad[0]}, but the model has {size} outputs, for "
                    f"labels 0 to {size - 1}. Number the classes from 0, with an output for each."
                )


def _outside(array: Any, low: int, size: int, ignored: int | None = None) -> list[int]:
    """Those of the largest and the smallest value that are not from `low` to below `size`."""
    if not isinstance(array, np.ndarray) or array.dtype.kind not in "iuf":
        return []
    values = array if ignored is None else array[array != ignored]
    ends = values.max(initial=0), values.min(initial=0)
    return [int(end) for end in ends if np.isfinite(end) and not low <= int(end) < size]


def passes_unaided(model: keras.Model, data: Arrays, batch_size: int) -> bool:
    """Whether Keras itself accepts the largest and the smallest value of each column of (x, y).

    This also reaches nested and custom layers, and any loss or metric. Call it with XLA off.
    """

    def extremes(array: NDArray[Any]) -> NDArray[Any]:
        ends = [array.min(axis=0), array.max(axis=0)]
        return np.concatenate([ends, array[:batch_size]])[: max(2, batch_size)]

    try:
        with left_as_it_was(model):  # training must start as if these rows had not been read
            model.evaluate(*tree.map_structure(extremes, data), batch_size=batch_size, verbose=0)
    except Exception:  # whatever it was, Keras will say it, if the real rows have that fault too
        return False
    return True
