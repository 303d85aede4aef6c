"""What a Keras model is made of."""

from typing import Any

import keras
from keras import tree


def all_layers(model: keras.Model) -> list[keras.Layer]:
    """Every layer at any depth, once and in order: also cells and wrapped layers."""
    # Keras has no public way to walk into arbitrary layers.
    inner = (layer for part in model._layers for layer in all_layers(part))
    return list({id(layer): layer for layer in (model, *inner)}.values())


def time_axes(model: keras.Model, data: Any) -> list[bool]:
    """For each array of `data`, whether its second axis is one that the model leaves free."""

    def free(tensors: Any) -> list[bool]:
        return [len(tensor.shape) > 1 and tensor.shape[1] is None for tensor in tensors]

    inputs, outputs = (free(getattr(model, name, None) or []) for name in ("inputs", "outputs"))
    if not any(inputs) or any(getattr(layer, "stateful", False) for layer in all_layers(model)):
        raise ValueError(
            "Batches by length need a model of free length that is not stateful. "
            "Start it with keras.Input(shape=(None,))."
        )
    x, *targets = data
    if len(tree.flatten(x)) != len(inputs):
        raise ValueError(f"Pass x as {len(inputs)} padded array(s), one for each model input.")
    timed = list(inputs)
    for part in targets:  # labels, then weights
        if isinstance(part, dict) and not isinstance(model.output, dict):  # keyed by layer name
            per_step = free(model.get_layer(name).output for name in sorted(part))
        else:
            per_step = outputs
        pairs = zip(tree.flatten(part), per_step, strict=False)
        timed += [is_free and array.ndim > 1 for array, is_free in pairs]
    return timed
