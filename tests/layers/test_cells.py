import keras
import numpy as np
import pytest
import tensorflow as tf
from keras.layers import GRU, LSTM, RNN, Bidirectional, SimpleRNN

from course import layers, params

CELLS = {
    "Elman": lambda: layers.ElmanCell(4),
    "Jordan": lambda: layers.JordanCell(5, outputs=2),
    "FRNN": lambda: layers.FullyRecurrentCell(2, hidden=3),
    "RMLP": lambda: layers.RecurrentMLPCell([5, 3, 2]),
    "LSTM": lambda: layers.LSTMCell(4),
    "GRU": lambda: layers.GRUCell(4, reset_after=False),
    "gates": lambda: layers.GRUCell(4, return_gates=True),
}


@pytest.fixture
def x(random):
    return tf.constant(random.normal(size=(2, 6, 3)), "float32")


def randomize(layer, x, random):
    layer(x)
    layer.set_weights([random.normal(0, 0.5, w.shape) for w in layer.weights])


def outputs_and_gradients(layer, x):
    with tf.GradientTape() as tape:
        tape.watch(x)
        outputs = layer(x, mask=tf.sequence_mask([6, 3]))
        loss = sum(tf.reduce_sum(output**2) for output in outputs)
    return [*outputs, *tape.gradient(loss, [x, *layer.trainable_weights])]


@pytest.mark.parametrize(
    ("cell", "built_in", "options"),
    [
        (layers.ElmanCell, SimpleRNN, {}),
        (layers.LSTMCell, LSTM, {}),
        (layers.GRUCell, GRU, {}),
        (layers.GRUCell, GRU, {"reset_after": False}),
    ],
)
def test_outputs_states_and_gradients_equal_keras(cell, built_in, options, x, random):
    returns = {"return_sequences": True, "return_state": True}
    ours, theirs = RNN(cell(4, **options), **returns), built_in(4, **options, **returns)
    randomize(ours, x, random)
    theirs(x)
    theirs.set_weights(ours.get_weights())
    for a, b in zip(outputs_and_gradients(ours, x), outputs_and_gradients(theirs, x), strict=True):
        np.testing.assert_allclose(a, b, atol=1e-5)


def test_frnn_is_a_simple_rnn_that_shows_some_of_its_units(x, random):
    ours, whole = RNN(CELLS["FRNN"](), True), SimpleRNN(5, return_sequences=True)
    randomize(whole, x, random)
    ours(x)
    ours.set_weights(whole.get_weights())
    np.testing.assert_allclose(ours(x), whole(x)[..., :2], atol=1e-6)


def test_rmlp_is_a_stack_of_simple_rnns(x, random):
    ours = RNN(CELLS["RMLP"](), True)
    stack = keras.Sequential([SimpleRNN(size, return_sequences=True) for size in (5, 3, 2)])
    randomize(stack, x, random)
    ours(x)
    ours.set_weights(stack.get_weights())
    np.testing.assert_allclose(ours(x), stack(x), atol=1e-6)


def test_jordan_is_two_dense_layers_on_the_input_and_the_last_output(x, random):
    ours = RNN(CELLS["Jordan"](), True)
    randomize(ours, x, random)
    y = ours(x).numpy()
    seen = np.concatenate([x, np.pad(y, [(0, 0), (1, 0), (0, 0)])[:, :-1]], axis=-1)
    dense = keras.Sequential([keras.layers.Dense(size, "tanh") for size in (5, 2)])
    dense(seen)
    W_xh, W_yh, *rest = ours.get_weights()
    dense.set_weights([np.vstack([W_xh, W_yh]), *rest])
    np.testing.assert_allclose(y, dense(seen), atol=1e-6)


def test_returned_gates_rebuild_the_cell_state(x):
    values = RNN(layers.LSTMCell(4, return_gates=True), True)(x)
    f, i, g, o, c, h = np.split(values, 6, axis=-1)
    np.testing.assert_allclose(c[:, 1:], (f[:, 1:] * c[:, :-1]) + (i * g)[:, 1:], atol=1e-6)
    np.testing.assert_allclose(h, o * np.tanh(c), atol=1e-6)


def test_every_cell_masks_counts_trains_and_loads_in_a_fresh_process(tmp_path, python):
    ids = keras.Input((None,))
    embedded = keras.layers.Embedding(9, 3, mask_zero=True, embeddings_initializer="he_normal")(ids)
    both_ways = [Bidirectional(RNN(make(), return_state=True))(embedded) for make in CELLS.values()]
    model = keras.Model(ids, keras.layers.concatenate(keras.tree.flatten(both_ways)))
    assert params.explain(model).total == model.count_params()
    with tf.GradientTape() as tape:
        bare = model(np.array([[5, 6, 7]]))
    assert all(gradient is not None for gradient in tape.gradient(bare, model.trainable_weights))
    np.testing.assert_allclose(model(np.array([[5, 6, 7, 0, 0]])), bare, atol=1e-6)
    model.save(tmp_path / "cells.keras")
    python(
        "import course.layers, keras, numpy as np;"
        "np.save('out', keras.saving.load_model('cells.keras')(np.array([[5, 6, 7]])))"
    )
    np.testing.assert_allclose(np.load(tmp_path / "out.npy"), bare, atol=1e-6)


@pytest.mark.parametrize("kind", [LSTM, GRU])
def test_remember_longer_sets_how_much_of_the_memory_is_kept(kind):
    layer, nothing = kind(2, return_state=True), np.zeros((1, 10, 1))
    layer(nothing)
    layers.remember_longer(layer, 99)
    start = [tf.zeros((1, 2)), tf.ones((1, 2))][kind is GRU :]
    layer.cell.recurrent_kernel.assign(layer.cell.recurrent_kernel * 0)
    np.testing.assert_allclose(layer(nothing, initial_state=start)[-1], 0.99**10, rtol=1e-5)


def test_bad_arguments():
    for make in (lambda: layers.ElmanCell(0), lambda: layers.RecurrentMLPCell([])):
        with pytest.raises(ValueError, match="Pass a whole number"):
            make()
    with pytest.raises(ValueError, match="built LSTM or GRU"):
        layers.remember_longer(LSTM(2), 10)
