"""What a Keras model is made of."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import keras
from keras import tree


def all_layers(model: keras.Model) -> list[keras.Layer]:
    """Every layer at any depth, once and in order: also cells and wrapped layers."""
    found: dict[int, keras.Layer] = {}

    def visit(item: Any) -> None:
        if isinstance(item, keras.Layer) and id(item) not in found:
            found[id(item)] = item
            # Only a model lists its layers. Any other layer holds them as attributes.
            visit(item.layers if isinstance(item, keras.Model) else vars(item))
        elif isinstance(item, dict | list | tuple):
            for each in item.values() if isinstance(item, dict) else item:
                visit(each)

    visit(model)
    return list(found.values())


def masks_zeros(model: keras.Model) -> bool:
    """Whether there is a mask, from an embedding, a Masking layer or by hand, that hides zeros."""
    layers = all_layers(model)
    recurrent = keras.layers.RNN | keras.layers.Bidirectional
    read = [getattr(layer, "input", []) for layer in layers if isinstance(layer, recurrent)]
    masked = any(tensor.dtype == "bool" for tensor in tree.flatten(read))  # a mask is an input too
    other_value = any(getattr(layer, "mask_value", 0) for layer in layers)
    return (masked and not other_value) or any(getattr(each, "mask_zero", 0) for each in layers)


@contextmanager
def left_as_it_was(model: keras.Model) -> Iterator[None]:
    """Undo what calling a model changes: the states of stateful layers, and dropout's seeds."""
    kept = [layer.states for layer in all_layers(model) if isinstance(layer, keras.layers.RNN)]
    variables = [each for each in tree.flatten(kept) if each is not None]
    before = [(each, each.numpy()) for each in (*variables, *model.non_trainable_variables)]
    try:
        yield
    finally:
        for variable, value in before:
            variable.assign(value)


def inputs_for(model: keras.Model, x: Any) -> list[keras.KerasTensor | None]:
    """For each array of `x`, the model's input that reads it. A dict is matched by name."""
    inputs = getattr(model, "inputs", None) or []
    if isinstance(x, dict) and inputs:
        given = getattr(model, "input", None)
        named = given if isinstance(given, dict) else {tensor.name: tensor for tensor in inputs}
        return [named.get(name) for name in sorted(x) for _ in tree.flatten(x[name])]
    count = len(tree.flatten(x))
    return list(inputs) if len(inputs) == count else [None] * count


def time_axes(model: keras.Model, data: Any) -> list[bool]:
    """For each array of `data`, whether its second axis is one that the model leaves free."""

    def free(tensors: Any) -> list[bool]:
        return [getattr(tensor, "ndim", 0) > 1 and tensor.shape[1] is None for tensor in tensors]

    inputs, outputs = (getattr(model, name, None) or [] for name in ("inputs", "outputs"))
    if not any(free(inputs)) or any(getattr(each, "stateful", 0) for each in all_layers(model)):
        raise ValueError(
            "Batches by length need a model of free length that is not stateful. "
            "Start it with keras.Input(shape=(None,))."
        )
    x, *targets = data
    readers = inputs_for(model, x)
    if sum(reader is not None for reader in readers) != len(inputs):
        names = ", ".join(tensor.name for tensor in inputs)
        raise ValueError(f"Pass x as {len(inputs)} padded array(s), for the inputs {names}.")
    timed = free(readers)
    for part in targets:  # labels, then weights
        per_step = free(outputs)
        if isinstance(part, dict) and not isinstance(model.output, dict):  # keyed by layer name
            per_step = free(model.get_layer(name).output for name in sorted(part))
        if len(arrays := tree.flatten(part)) > len(per_step):
            raise ValueError(f"The model has {len(outputs)} output(s). Pass labels for each.")
        timed += [
            each.ndim > 1 and is_free for each, is_free in zip(arrays, per_step, strict=False)
        ]
    return timed
