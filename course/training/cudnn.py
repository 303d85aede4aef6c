"""Whether a model's recurrent layers can use cuDNN, the fast kernel of NVIDIA's GPUs."""

from typing import Any

import keras
import numpy as np
from numpy.typing import ArrayLike

from course.training.anatomy import all_layers, masks_zeros
from course.training.by_length import real_steps


def cudnn_obstacles(model: keras.Model, ids: ArrayLike | None = None) -> dict[str, list[str]]:
    """For each recurrent layer by name, what keeps it from cuDNN. An empty list means nothing does.

    It needs no GPU. With a batch of `ids`, (rows, steps), their padding is examined too.
    """
    shared = {}
    if ids is not None and masks_zeros(model):
        real = real_steps(np.asarray(ids))
        shared["a row has padding before a real token"] = bool((real[:, 1:] > real[:, :-1]).any())
        shared["a row is nothing but padding"] = not real.any(axis=1).all()
    found: dict[str, list[str]] = {}
    for layer in all_layers(model):
        if isinstance(layer, keras.layers.RNN):
            name = layer.name
            while name in found:  # layers of two nested models may share a name
                name += "'"
            found[name] = [reason for reason, holds in (_own(layer) | shared).items() if holds]
    return found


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
