"""Backpropagation through time for the Elman cell, in NumPy, with a loss at every step."""

import numpy as np
from numpy.typing import NDArray

from course.arguments import require_at_least

Array = NDArray[np.float64]
Weights = dict[str, Array]


def random_weights(inputs: int, units: int, outputs: int, seed: int = 0) -> Weights:
    require_at_least(1, inputs=inputs, units=units, outputs=outputs)
    random = np.random.default_rng(seed)
    shapes = {
        "W_xh": (inputs, units),
        "W_hh": (units, units),
        "b_h": (units,),
        "W_hy": (units, outputs),
        "b_y": (outputs,),
    }
    return {name: random.normal(0, shape[0] ** -0.5, shape) for name, shape in shapes.items()}


def forward(
    w: Weights, x: Array, targets: Array, h_0: Array | None = None
) -> tuple[float, Array, Array]:
    """Half the squared error summed over texts and steps, the states h_0 … h_T, and the outputs."""
    batch, steps = _checked_sizes(w, x, targets)
    h = np.zeros((steps + 1, batch, len(w["W_hh"])))  # h[t] is the state after t inputs
    if h_0 is not None:
        h[0] = h_0
    for t in range(1, steps + 1):
        h[t] = np.tanh(x[:, t - 1] @ w["W_xh"] + h[t - 1] @ w["W_hh"] + w["b_h"])
    y = (h[1:] @ w["W_hy"] + w["b_y"]).swapaxes(0, 1)  # (batch, steps, outputs)
    return float(0.5 * ((y - targets) ** 2).sum()), h, y


def backward(w: Weights, x: Array, targets: Array, truncate: int | None = None) -> Weights:
    """The gradient of `forward`'s loss for each weight.

    `truncate` cuts time into chunks of that many steps. The state crosses a cut; no gradient does.
    """
    if truncate is not None:
        require_at_least(1, truncate=truncate)
    _, h, y = forward(w, x, targets)
    gradient = {name: np.zeros(weight.shape) for name, weight in w.items()}
    from_future = np.zeros_like(h[0])  # (batch, units)
    for t in range(len(h) - 1, 0, -1):
        d_y = y[:, t - 1] - targets[:, t - 1]  # (batch, outputs)
        d_h = d_y @ w["W_hy"].T + from_future  # this step's loss, and all the later ones
        d_z = d_h * (1 - h[t] ** 2)  # back through tanh
        gradient["W_hy"] += h[t].T @ d_y  # shared weights: every step adds its part
        gradient["b_y"] += d_y.sum(axis=0)
        gradient["W_xh"] += x[:, t - 1].T @ d_z
        gradient["W_hh"] += h[t - 1].T @ d_z
        gradient["b_h"] += d_z.sum(axis=0)
        from_future = d_z @ w["W_hh"].T
        if truncate and (t - 1) % truncate == 0:
            from_future[:] = 0
    return gradient


def _checked_sizes(w: Weights, x: Array, targets: Array) -> tuple[int, int]:
    inputs, outputs = len(w["W_xh"]), len(w["b_y"])
    if x.shape[2:] != (inputs,) or targets.shape != (*x.shape[:2], outputs):
        raise ValueError(
            f"Pass x as (batch, steps, {inputs}) and targets as (batch, steps, {outputs}), "
            f"not {x.shape} and {targets.shape}."
        )
    return x.shape[0], x.shape[1]
