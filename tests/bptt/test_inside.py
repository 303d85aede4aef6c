import keras
import numpy as np
import pytest
import tensorflow as tf
from keras.layers import GRU, LSTM, RNN, Bidirectional, Dense, Embedding, SimpleRNN

from course import bptt, layers

IDS = np.array([[3, 1, 4, 1, 5], [2, 7, 0, 0, 0]])


@pytest.mark.parametrize("options", [{}, {"return_sequences": True}])
def test_a_linear_cell_halves_the_gradient_at_each_real_step(options):
    halving = SimpleRNN(1, None, **options)
    model = keras.Sequential([keras.Input((None,)), Embedding(9, 1, mask_zero=True), halving])
    halving.set_weights([np.ones((1, 1)), np.full((1, 1), 0.5), np.zeros(1)])
    np.testing.assert_allclose(bptt.gradient_by_distance(model, IDS), 0.5 ** np.arange(5))


def test_gradient_of_a_subclassed_model_equals_the_tape(random):
    class Mine(keras.Model):
        def __init__(self):
            super().__init__()
            self.reader, self.head = LSTM(3, go_backwards=True), Dense(4, "softmax")

        def call(self, x):
            return self.head(self.reader(x))

    model, x, y = Mine(), tf.constant(random.normal(size=(2, 6, 3)), "float32"), np.array([1, 3])
    model.compile("sgd", "sparse_categorical_crossentropy")
    with tf.GradientTape() as tape:
        tape.watch(x)
        losses = keras.losses.sparse_categorical_crossentropy(y, model(x))
    expected = np.linalg.norm(tape.gradient(losses, x), axis=-1).mean(axis=0)
    np.testing.assert_allclose(bptt.gradient_by_distance(model, x, y), expected, rtol=1e-4)


@pytest.mark.parametrize(
    ("make", "name"),
    [
        (lambda **o: SimpleRNN(3, "relu", **o), "state"),
        (lambda **o: LSTM(3, "softsign", "hard_sigmoid", use_bias=False, **o), "state"),
        (lambda **o: GRU(3, reset_after=False, dropout=0.5, **o), "state"),
        (lambda **o: RNN(layers.JordanCell(4, 3), **o), "output"),
        (lambda **o: RNN([keras.layers.LSTMCell(2), keras.layers.GRUCell(3)], **o), "output"),
    ],
)
def test_watched_states_are_what_both_directions_of_a_layer_emit(make, name, random):
    both = Bidirectional(make(return_sequences=True))
    inner = keras.Sequential([Embedding(9, 4, mask_zero=True), both])
    model = keras.Sequential([keras.Input((None,)), inner])
    model.set_weights([random.normal(size=w.shape) for w in model.get_weights()])
    halves = [
        bptt.gates(model, IDS, layer=half) for half in (both.forward_layer, both.backward_layer)
    ]
    watched = np.concatenate([half[name] for half in halves], axis=-1)
    np.testing.assert_allclose(watched[IDS > 0], model(IDS).numpy()[IDS > 0], atol=1e-5)
    assert np.isnan(watched[IDS == 0]).all()
    np.testing.assert_array_equal(bptt.gates(model, IDS, layer=0)[name], halves[0][name])


def test_a_stateful_model_is_read_from_its_state_and_left_as_it_was(random):
    x = random.normal(size=(2, 4, 3))
    model = keras.Sequential([keras.Input((4, 3), 2), LSTM(2, stateful=True)])
    model(x)
    np.testing.assert_allclose(bptt.gates(model, x)["state"][:, -1], model(x), atol=1e-6)


def test_bad_arguments():
    x = np.ones((1, 2, 3))
    with pytest.raises(ValueError, match="no recurrent layer"):
        bptt.gates(keras.Sequential([Dense(1)]), x)
    with pytest.raises(ValueError, match="0 or 'mine'"):
        bptt.gates(keras.Sequential([GRU(1, name="mine")]), x, layer="other")
    with pytest.raises(ValueError, match="Compile the model"):
        bptt.gradient_by_distance(keras.Sequential([GRU(1)]), x, [1])
