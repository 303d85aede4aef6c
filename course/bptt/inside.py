"""Gradients and gates of any recurrent Keras model, step by step."""

from typing import Any

import keras
import numpy as np
from keras import ops, tree
from numpy.typing import ArrayLike, NDArray

from course import layers
from course.bptt.tap import LayerChoice, tap
from course.layers.cell import Tensor, WatchedCell


def gradient_by_distance(
    model: keras.Model, x: Any, y: ArrayLike | None = None, *, layer: LayerChoice = 0
) -> NDArray[np.float64]:
    """How strongly the loss depends on what a recurrent layer read 0, 1, 2, … steps before it.

    Entry `d` is the length of the gradient for that input vector, averaged over the rows.
    Padding is not counted. Of a model with an output at every step, the last step's loss is
    used. Without labels `y`, each row's largest output stands in for the loss.
    """
    if keras.backend.backend() != "tensorflow":
        raise RuntimeError("This needs GradientTape. Set KERAS_BACKEND=tensorflow.")
    if y is not None and not getattr(model, "loss", None):
        raise ValueError("Labels need a loss. Compile the model, or leave y out.")
    import tensorflow as tf

    with tf.GradientTape() as tape:

        def watched(inputs: Tensor) -> Tensor:
            inputs = tf.identity(inputs)  # apart from any other layer that reads the same tensor
            tape.watch(inputs)
            return inputs

        seen = tap(model, x, layer, watched)
        output, labels = tree.flatten(seen.output)[0], None if y is None else np.asarray(y)
        order = -1 if seen.layer.go_backwards else 1
        read = [np.flatnonzero(row)[::order] for row in seen.real]  # positions, in reading order
        if len(output.shape) == 3:  # (batch, steps, outputs)
            last = np.array([row[-1] if len(row) else 0 for row in read])
            if output.shape[1] != seen.real.shape[1]:  # a decoder's steps, not this layer's
                last[:] = output.shape[1] - 1
            output = tf.gather(output, last, batch_dims=1)
            labels = None if labels is None else labels[np.arange(len(last)), last]
        if labels is None:
            loss = ops.sum(ops.max(output, axis=-1))
        else:
            loss = _summed_loss(model, labels, output)
    gradient = tape.gradient(loss, seen.inputs, unconnected_gradients="zero")
    # In float64, because the square of a vanishing gradient is below what float32 can hold.
    lengths = np.linalg.norm(gradient.numpy().astype(float), axis=-1)  # (batch, steps)
    by_distance = np.full((len(read), max(map(len, read))), np.nan)
    for target, row, positions in zip(by_distance, lengths, read, strict=True):
        target[: len(positions)] = row[positions[::-1]]
    return np.nanmean(by_distance, axis=0)


def _summed_loss(model: keras.Model, labels: NDArray[Any], output: Tensor) -> Tensor:
    """The compiled loss of the first output, summed so that the batch's size does not matter."""
    loss = keras.losses.get(tree.flatten(model.loss)[0])
    if labels.size == np.prod(output.shape):
        labels = labels.reshape(output.shape)
    return ops.mean(loss(labels, output)) * len(labels)


def gates(model: keras.Model, x: Any, *, layer: LayerChoice = 0) -> dict[str, NDArray[np.floating]]:
    """A recurrent layer's gates and states by name, each (batch, steps, units); NaN on padding.

    Steps are in the order of the text, also for a layer that reads backwards. A cell that is
    not a SimpleRNN, LSTM or GRU gives its output and its states.
    """
    seen = tap(model, x, layer)
    cell, states = _as_watched(seen.layer.cell), seen.states
    steps = range(seen.real.shape[1])
    found = {}
    for t in reversed(steps) if seen.layer.go_backwards else steps:
        if isinstance(cell, WatchedCell):
            values = cell.step(seen.inputs[:, t], states)
            new_states = [values[name] for name in cell.carried]
        else:
            output, new_states = cell(seen.inputs[:, t], states)
            new_states = tree.flatten(new_states)
            values = {"output": output} | {f"state {i}": s for i, s in enumerate(new_states)}
        real = seen.real[:, t, None]  # on padding, the states stay as they were
        kept = map(ops.where, [real] * len(new_states), new_states, tree.flatten(states))
        states = tree.pack_sequence_as(states, list(kept))
        found[t] = {
            name: np.where(real, ops.convert_to_numpy(value), np.nan)
            for name, value in values.items()
        }
    return {name: np.stack([found[t][name] for t in steps], axis=1) for name in found[0]}


def _as_watched(cell: keras.layers.Layer) -> keras.layers.Layer:
    """Keras's cells keep their gates to themselves, so copy their weights into ours."""
    ours = {
        keras.layers.SimpleRNNCell: layers.ElmanCell,
        keras.layers.LSTMCell: layers.LSTMCell,
        keras.layers.GRUCell: layers.GRUCell,
    }.get(type(cell))
    if ours is None:
        return cell
    options = {"reset_after": cell.reset_after} if ours is layers.GRUCell else {}
    gate_activation = getattr(cell, "recurrent_activation", "sigmoid")
    copy = ours(
        cell.units,
        activation=cell.activation,
        gate_activation=gate_activation,
        dtype=cell.dtype_policy,
        **options,
    )
    copy.build(cell.kernel.shape[:1])
    no_bias = [] if cell.use_bias else [np.zeros(copy.weights[-1].shape)]
    copy.set_weights(cell.get_weights() + no_bias)
    return copy
