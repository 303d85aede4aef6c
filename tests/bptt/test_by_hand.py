import numpy as np
import pytest
import tensorflow as tf

from course import bptt


@pytest.fixture(params=[None, 1, 3, 50])
def case(request):
    random = np.random.default_rng(request.param or 0)
    x, targets = random.normal(size=(2, 7, 3)), random.normal(size=(2, 7, 2))
    return bptt.random_weights(3, 4, 2), x, targets, request.param


def test_equals_gradient_tape(case):
    weights, x, targets, truncate = case
    w = {name: tf.Variable(value) for name, value in weights.items()}
    with tf.GradientTape() as tape:
        h, loss = tf.zeros((2, 4), "float64"), 0
        for t in range(7):
            if truncate and t % truncate == 0:
                h = tf.stop_gradient(h)
            h = tf.tanh(x[:, t] @ w["W_xh"] + h @ w["W_hh"] + w["b_h"])
            loss += tf.nn.l2_loss(h @ w["W_hy"] + w["b_y"] - targets[:, t])
    expected = tape.gradient(loss, w)
    for name, gradient in bptt.backward(*case).items():
        np.testing.assert_allclose(gradient, expected[name], atol=1e-12)


def test_equals_finite_differences(case):
    w, x, targets, truncate = case
    size, (_, states, _) = truncate or 7, bptt.forward(w, x, targets)

    def loss(name, nudge):  # each chunk starts from a state that is held fixed
        nudged = w | {name: w[name] + nudge}
        return sum(
            bptt.forward(nudged, x[:, t : t + size], targets[:, t : t + size], states[t])[0]
            for t in range(0, 7, size)
        )

    for name, gradient in bptt.backward(*case).items():
        nudges = 1e-6 * np.eye(gradient.size).reshape(-1, *gradient.shape)
        slopes = [(loss(name, nudge) - loss(name, -nudge)) / 2e-6 for nudge in nudges]
        np.testing.assert_allclose(gradient.ravel(), slopes, atol=1e-6)


def test_targets_that_would_broadcast_are_refused():
    with pytest.raises(ValueError, match=r"targets as \(batch, steps, 2\)"):
        bptt.backward(bptt.random_weights(3, 4, 2), np.ones((2, 7, 3)), np.ones((2, 7, 1)))
