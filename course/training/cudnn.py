"""Whether a model's recurrent layers can use cuDNN, the fast kernel of NVIDIA's GPUs."""

from typing import Any

import keras
import numpy as np
from numpy.typing import ArrayLike

from course.training.anatomy import all_layers
from course.training.by_length import real_steps


def cudnn_obstacles(model: keras.Model, ids: ArrayLike | None = None) -> dict[str, list[str]]:
    """For each recurrent layer by name, what keeps it from cuDNN. An empty list means nothing does.

    It needs no GPU. With a batch of `ids`, (rows, steps), their padding is examined too.
    """
    layers = all_layers(model)
    compiled_with_xla = model.compiled and model.jit_compile
    shared = {
        "the model is compiled with jit_compile=True": compiled_with_xla
        and keras.backend.backend() == "tensorflow"
    }
    if ids is not None and _masks_zeros(layers):
        real = real_steps(np.asarray(ids))
        shared["a row has padding before a real token"] = bool((real[:, 1:] > real[:, :-1]).any())
        shared["a row is nothing but padding"] = not real.any(axis=1).all()
    return {
        layer.name: [reason for reason, holds in (_own(layer) | shared).items() if holds]
        for layer in layers
        if isinstance(layer, keras.layers.RNN)
    }


def _masks_zeros(layers: list[Any]) -> bool:
    """Whether a recurrent layer gets a mask, from an embedding or by hand, that hides zeros."""
    recurrent = keras.layers.RNN | keras.layers.Bidirectional
    readers = [layer for layer in layers if isinstance(layer, recurrent)]
    calls = (node.arguments.kwargs for reader in readers for node in reader._inbound_nodes)
    other_value = any(getattr(layer, "mask_value", 0) for layer in layers)
    given = not other_value and any(call.get("mask") is not None for call in calls)
    return given or any(getattr(layer, "mask_zero", False) for layer in layers)


def _own(layer: Any) -> dict[str, bool]:
    if not isinstance(layer, keras.layers.LSTM | keras.layers.GRU):
        return {"only the LSTM and GRU layers have a cuDNN kernel": True}
    return {
        "activation is not tanh": layer.activation is not keras.activations.tanh,
        "recurrent_activation is not sigmoid": (
            layer.recurrent_activation is not keras.activations.sigmoid
        ),
        "recurrent_dropout is not 0": layer.recurrent_dropout > 0,
        "unroll is True": layer.unroll,
        "use_bias is False": not layer.use_bias,
        "reset_after is False": not getattr(layer, "reset_after", True),
        "use_cudnn is False": layer.use_cudnn is False,
    }
