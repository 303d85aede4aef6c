"""Reading a built Keras model's layers, and picking the formula for each."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from course.params import formulas
from course.params.counts import Count, Table


def _inputs(layer: Any) -> int:
    return layer.weights[0].shape[0]


def _sizes(layer: Any) -> dict[str, Any]:
    return {"inputs": _inputs(layer), "units": layer.units, "use_bias": layer.use_bias}


_FORMULAS: dict[str, Callable[[Any], Count]] = {
    "keras.Dense": lambda layer: formulas.dense(**_sizes(layer)),
    "keras.Embedding": lambda layer: formulas.embedding(layer.input_dim, layer.output_dim),
    "keras.SimpleRNNCell": lambda cell: formulas.simple_rnn(**_sizes(cell)),
    "keras.LSTMCell": lambda cell: formulas.lstm(**_sizes(cell)),
    "keras.GRUCell": lambda cell: formulas.gru(**_sizes(cell), reset_after=cell.reset_after),
    "course.ElmanCell": lambda cell: formulas.simple_rnn(_inputs(cell), cell.units),
    "course.LSTMCell": lambda cell: formulas.lstm(_inputs(cell), cell.units),
    "course.GRUCell": lambda cell: formulas.gru(
        _inputs(cell), cell.units, reset_after=cell.reset_after
    ),
    "course.JordanCell": lambda cell: formulas.jordan(_inputs(cell), cell.units, cell.output_size),
    "course.FullyRecurrentCell": lambda cell: formulas.fully_recurrent(
        _inputs(cell), cell.units, cell.hidden
    ),
    "course.RecurrentMLPCell": lambda cell: formulas.recurrent_mlp(_inputs(cell), cell.state_size),
}


def explain(model: Any) -> Table:
    """The parameters of a built Keras model or layer, layer by layer, with the arithmetic."""
    if not getattr(model, "built", False):
        raise ValueError("Pass a built Keras model: start it with keras.Input, or call it once.")
    return Table(list(_counts(model, set())))


def _counts(layer: Any, seen: set[int]) -> Iterator[Count]:
    if id(layer) in seen:  # a layer that is used twice has its weights once
        return
    seen.add(id(layer))
    name = type(layer).__name__
    kind = f"{type(layer).__module__.partition('.')[0]}.{name}"
    if kind == "keras.InputLayer":
        return
    if kind == "keras.Bidirectional":
        forward = list(_counts(layer.forward_layer, seen))
        backward = list(_counts(layer.backward_layer, seen))
        yield from (
            map(formulas.bidirectional, forward) if forward == backward else forward + backward
        )
    elif parts := _parts(layer):
        for part in parts:
            yield from _counts(part, seen)
        if _weight_ids([layer]) - _weight_ids(parts):
            yield Count(f"{name} (its own weights)", None)
    elif layer.built and not layer.weights:
        yield Count(name, {})
    elif layer.built and kind in _FORMULAS:
        count = _FORMULAS[kind](layer)
        # Options such as LoRA add weights that the formula does not know of.
        yield count if count.total == layer.count_params() else replace(count, terms=None)
    else:
        yield Count(name, None)


def _parts(layer: Any) -> list[Any]:
    """The layers inside a model, a stack of cells, an RNN or a wrapper."""
    for several in ("layers", "cells"):
        if hasattr(layer, several):
            return list(getattr(layer, several))
    return [getattr(layer, one) for one in ("cell", "layer") if hasattr(layer, one)]


def _weight_ids(layers: list[Any]) -> set[int]:
    return {id(weight) for layer in layers for weight in layer.weights}
