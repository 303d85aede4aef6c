import keras
import numpy as np

from course.layers import MaskedMaxPooling


def test_equals_keras_pooling_of_the_real_steps(random):
    states = random.uniform(-1, 0, (4, 5, 3)).astype("float32")
    mask = np.arange(5) < np.array([[5], [1], [3], [0]])
    pooled = MaskedMaxPooling()(np.where(mask[..., None], states, 9), mask=mask)
    for row in range(3):
        expected = keras.layers.GlobalMaxPooling1D()(states[None, row, mask[row]])
        np.testing.assert_array_equal(pooled[row], expected[0])
    assert not np.any(pooled[3])


def test_keras_carries_the_mask_through_a_stack():
    """Keras 3.16.0 fails this, which is why the requirements stop below it."""
    model = keras.Sequential(
        [
            keras.layers.Embedding(9, 4, mask_zero=True, embeddings_initializer="he_normal"),
            keras.layers.Bidirectional(keras.layers.LSTM(6, return_sequences=True)),
            keras.layers.GRU(6, return_sequences=True),
            MaskedMaxPooling(),
        ]
    )
    bare, padded = model(np.array([[5, 6, 7]])), model(np.array([[5, 6, 7, 0, 0]]))
    np.testing.assert_allclose(bare, padded, atol=1e-6)
