"""What a Keras model is made of."""

import keras


def all_layers(model: keras.Model) -> list[keras.Layer]:
    """Every layer at any depth, once and in order: also cells and wrapped layers."""
    # Keras has no public way to walk into arbitrary layers.
    inner = (layer for part in model._layers for layer in all_layers(part))
    return list({id(layer): layer for layer in (model, *inner)}.values())


def receives_mask(layer: keras.Layer) -> bool:
    """Whether a layer makes a mask from zeros, or was given one as `mask=` in building a model."""
    given = any(node.arguments.kwargs.get("mask") is not None for node in layer._inbound_nodes)
    return given or getattr(layer, "mask_zero", False)
