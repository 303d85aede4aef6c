"""Layers that Keras lacks. Importing this package lets Keras load saved models that use them."""

from course.layers.pooling import MaskedMaxPooling

__all__ = ["MaskedMaxPooling"]
