import keras
import numpy as np
import pytest

from course import layers


@pytest.mark.parametrize("kind", [layers.DotAttention, layers.AdditiveAttention])
def test_equal_scores_share_the_weight_among_real_steps(kind):
    _, weights = kind()(np.ones((1, 1, 4)), np.ones((1, 3, 4)), np.array([[True, True, False]]))
    np.testing.assert_array_equal(weights, [[[0.5, 0.5, 0]]])


@pytest.mark.parametrize("additive", [False, True])
def test_it_equals_keras_on_the_projected_inputs(random, additive):
    queries, memory = (random.normal(size=(2, steps, 4)).astype("float32") for steps in (3, 5))
    real = np.arange(5) < np.array([[5], [2]])
    ours = layers.AdditiveAttention(4) if additive else layers.DotAttention()
    result = ours(queries, memory, real)
    if additive:
        w_query, w_memory, v = ours.get_weights()
        theirs, inputs = (
            keras.layers.AdditiveAttention(),
            [queries @ w_query, memory, memory @ w_memory],
        )
        theirs(inputs)
        theirs.set_weights([v[:, 0]])
    else:
        theirs, inputs = keras.layers.Attention(), [queries @ ours.get_weights()[0] / 2, memory]
    expected = theirs(inputs, mask=[None, real], return_attention_scores=True)
    for a, b in zip(result, expected, strict=True):
        np.testing.assert_allclose(a, b, atol=1e-5)


def test_pooling_and_attention_load_in_a_fresh_process(tmp_path, python):
    ids = keras.Input((None,), dtype="int32")
    x, real = keras.layers.Embedding(9, 4, mask_zero=True)(ids), keras.ops.not_equal(ids, 0)
    for attention in (layers.DotAttention(), layers.AdditiveAttention(hidden=3)):
        x, _ = attention(x, x, real)
    model = keras.Model(ids, layers.MaskedMaxPooling()(x))
    model.save(tmp_path / "model.keras")
    python(
        "import course.layers, keras, numpy as np;"
        "np.save('out', keras.saving.load_model('model.keras')(np.array([[5, 6, 7, 0, 0]])))"
    )
    np.testing.assert_allclose(np.load(tmp_path / "out.npy"), model(np.array([[5, 6, 7]])), 1e-5)
