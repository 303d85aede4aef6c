"""Running any model once while noting what one of its recurrent layers receives."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import keras
import numpy as np
from keras import ops, tree
from numpy.typing import NDArray

from course.layers.cell import Tensor
from course.training.anatomy import all_layers, left_as_it_was
from course.training.by_length import as_arrays

LayerChoice: TypeAlias = keras.layers.Layer | str | int


@dataclass
class Tapped:
    layer: keras.layers.RNN
    inputs: Tensor  # (batch, steps, features)
    states: list[Tensor]  # before the first step
    real: NDArray[np.bool_]  # (batch, steps), False on padding
    output: Any = None  # of the whole model


def recurrent_layer(model: keras.Model, choice: LayerChoice) -> keras.layers.RNN:
    """A layer by itself, its name, or its position among the recurrent layers."""
    found = [layer for layer in all_layers(model) if isinstance(layer, keras.layers.RNN)]
    if not found:
        raise ValueError("The model has no recurrent layer. Pass one with an RNN, LSTM or GRU.")
    for position, layer in enumerate(found):
        if choice in (layer, layer.name, position, position - len(found)):
            return layer
    names = ", ".join(f"{position} or {layer.name!r}" for position, layer in enumerate(found))
    raise ValueError(f"layer is {choice!r}. Pass a recurrent layer of the model: {names}.")


def tap(
    model: keras.Model, x: Any, choice: LayerChoice, through: Callable[[Tensor], Tensor] = ops.copy
) -> Tapped:
    """Call the model on `x`, passing the chosen layer's input `through` a function on its way."""
    x = tree.map_structure(ops.convert_to_tensor, as_arrays(x))
    if not model.built:
        model(x)
    layer, calls = recurrent_layer(model, choice), []
    loop = layer.inner_loop

    def noted(sequences: Tensor, initial_state: Any, mask: Any, training: bool = False) -> Any:
        sequences = through(sequences)
        steps = tree.flatten(mask)[0]
        real = np.ones(sequences.shape[:2], bool) if steps is None else ops.convert_to_numpy(steps)
        calls.append(Tapped(layer, sequences, initial_state, real))
        return loop(sequences, initial_state, mask, training)

    # Keras has no hook on a layer's call, and `clone_model` cannot open a subclassed model. So the
    # method that LSTM and GRU themselves override is overridden once more, for this one call.
    layer.inner_loop = noted
    try:
        with left_as_it_was(model):
            output = model(x, training=False)
    finally:
        del layer.inner_loop
    if len(calls) != 1:
        raise ValueError(
            f"The model runs {layer.name!r} {len(calls)} times. Pass a layer run once."
        )
    calls[0].output = output
    return calls[0]
