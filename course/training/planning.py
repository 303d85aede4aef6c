"""Choosing XLA and `steps_per_execution` for one call of `fit`.

The choice is an estimate from sizes, never from a clock, so one seed always gives one result.
`python -m benchmarks planner` has a case for each rule.
"""

from dataclasses import dataclass

import keras
import numpy as np

from course.training.anatomy import all_layers
from course.training.batching import Integers
from course.training.devices import device, replicas

# Rough costs on a CPU, per recurrent layer. They only have to be right relative to each other.
COMPILE_SECONDS = 1.6  # one shape of batch, for training and for validation
LOOP_SECONDS = 120e-6  # TensorFlow's overhead for one time step, most of which XLA removes
XLA_LOOP_SECONDS = 15e-6
MULTIPLY_SECONDS = 100e-12  # one weight meeting one row at one time step
# Past this many multiplications a time step, the overhead no longer dominates, and XLA can lose.
MOST_MULTIPLIES = 3e6
STEPS_PER_EXECUTION = 32


@dataclass(frozen=True)
class Plan:
    """What `training.fit` chose, and why."""

    xla: bool
    reason: str
    steps_per_execution: int = 1
    widths: tuple[int, ...] = ()  # of the batches, when they are made by length

    def __str__(self) -> str:
        lines = [
            f"XLA: {'on' if self.xla else 'off'} ({self.reason})",
            f"steps_per_execution: {self.steps_per_execution}",
        ]
        if self.widths:
            few = ", ".join(map(str, self.widths))
            many = f"{self.widths[0]} to {self.widths[-1]}"
            lines.append(f"batches by length: {few if len(self.widths) < 9 else many} steps wide")
        return "\n".join(lines)


def choose_xla(
    model: keras.Model, widths: Integers, batch_size: int, epochs: int
) -> tuple[Plan, Integers]:
    """Decide on XLA for batches of the given sorted widths; return the widths to use with it."""
    layers = all_layers(model)
    loops = sum(isinstance(layer, keras.layers.RNN) and not layer.unroll for layer in layers)
    tables = [layer for layer in layers if isinstance(layer, keras.layers.Embedding)]
    looked_up = sum(table.count_params() for table in tables if table.built)
    weights = model.count_params() - looked_up if model.built else 0
    multiplies = batch_size * weights / max(loops, 1)
    arithmetic = multiplies * MULTIPLY_SECONDS
    rounded = round_up(widths, COMPILE_SECONDS / ((XLA_LOOP_SECONDS + arithmetic) * epochs))
    if device() == "GPU":  # compile() refuses XLA where cuDNN applies, and turns it on elsewhere
        plan = Plan(bool(model.jit_compile), "on a GPU, the choice of compile() stands")
        return plan, rounded if plan.xla else widths
    if model.jit_compile:
        return Plan(True, "the model was compiled with it"), rounded

    compiling = len(set(rounded)) * COMPILE_SECONDS
    with_xla = epochs * rounded.sum() * (XLA_LOOP_SECONDS + arithmetic) + compiling
    without = epochs * widths.sum() * (LOOP_SECONDS + arithmetic)
    convolutions = [layer for layer in layers if hasattr(layer, "kernel_size")]
    objections = {
        "the choice is made for TensorFlow only": keras.backend.backend() != "tensorflow",
        "the model runs eagerly or on several devices": model.run_eagerly or replicas(model) > 1,
        "the model is not built yet": not model.built,
        "a layer does not support it": not all(layer.supports_jit for layer in layers),
        "it can slow convolutions other than Conv1D down": not all(
            isinstance(layer, keras.layers.Conv1D) for layer in convolutions
        ),
        "the model is too large to gain": multiplies > MOST_MULTIPLIES,
        "the run is too short to repay compiling": with_xla > without,
    }
    for reason, holds in objections.items():
        if holds:
            return Plan(False, reason), widths
    return Plan(True, f"a small {'recurrent ' if loops else ''}model on a CPU"), rounded


def choose_steps_per_execution(
    model: keras.Model, callbacks: list[keras.callbacks.Callback], batches: int, epochs: int
) -> int:
    """Several batches per call from Python, unless somebody is watching each batch."""
    hooks = [
        f"on_{phase}batch_{edge}" for phase in ("", "train_", "test_") for edge in ("begin", "end")
    ]
    watched = any(
        getattr(getattr(callback, hook), "__func__", None)
        is not getattr(keras.callbacks.Callback, hook)
        for callback in callbacks
        for hook in hooks
        if not _saves_by_epoch(callback)
    )
    gains = keras.backend.backend() == "tensorflow" and batches * epochs >= 500
    if watched or not gains or model.steps_per_execution > 1 or model.run_eagerly:
        return model.steps_per_execution
    return min(STEPS_PER_EXECUTION, batches)


def _saves_by_epoch(callback: keras.callbacks.Callback) -> bool:
    """ModelCheckpoint and BackupAndRestore have batch hooks, but by default do nothing in them."""
    return getattr(callback, "save_freq", None) == "epoch"


def round_up(widths: Integers, worth: float) -> Integers:
    """Round sorted widths up to a few values, each of which saves over `worth` padded steps.

    XLA compiles once for every shape, so a further width has to pay for its compilation.
    """
    if len(widths) < 2:
        return widths
    saved = np.arange(1, len(widths) + 1) * (widths[-1] - widths)  # by a cut after each batch
    cut = int(saved.argmax()) + 1
    if saved.max() <= worth:
        return np.full_like(widths, widths[-1])
    return np.concatenate([round_up(widths[:cut], worth), round_up(widths[cut:], worth)])
