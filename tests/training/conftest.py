import keras
import numpy as np
import pytest


@pytest.fixture
def reader():
    """Makes small compiled models that all start from the same weights."""

    def make(units=4, length=None, mask=True, per_step=False, **options):
        keras.utils.set_random_seed(0)
        model = keras.Sequential(
            [
                keras.Input((length,), dtype="int32"),
                keras.layers.Embedding(20, 4, mask_zero=mask),
                keras.layers.GRU(units, return_sequences=per_step),
                keras.layers.Dense(1, activation="sigmoid"),
            ]
        )
        defaults = {"optimizer": keras.optimizers.SGD(0.5), "loss": "binary_crossentropy"}
        model.compile(metrics=["accuracy"], **defaults | options)
        return model

    return make


@pytest.fixture
def rows(random):
    """Padded ids of 1 to 30 steps, and their labels."""
    x = random.integers(1, 20, (70, 30), dtype=np.int32)
    x[np.arange(30) >= random.integers(1, 31, (70, 1))] = 0
    return x, x[:, 0] % 2


@pytest.fixture
def free_compiling(monkeypatch):
    """Make XLA worth its while even for a test's tiny run."""
    monkeypatch.setattr("course.training.planning.COMPILE_SECONDS", 2e-3)


@pytest.fixture
def assert_same_training():
    def compare(ours, plain):
        assert ours.history.keys() == plain.history.keys()
        for name, values in plain.history.items():
            np.testing.assert_allclose(ours.history[name], values, atol=1e-5)
        for a, b in zip(ours.model.get_weights(), plain.model.get_weights(), strict=True):
            np.testing.assert_allclose(a, b, atol=1e-5)

    return compare
