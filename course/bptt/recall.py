"""How far back a layer can learn to remember."""

import keras

from course import datasets, layers, training
from course.arguments import require_one_of


def recall_accuracy(
    cell: str, gap: int, *, long_memory: bool = False, seed: int = 0, epochs: int = 12
) -> float:
    """Train 16 units of `cell` on `datasets.recall`, and score them on new sequences.

    `long_memory` starts a gated layer off with `layers.remember_longer`. Chance is 0.25.
    """
    require_one_of(("SimpleRNN", "LSTM", "GRU"), cell=cell)
    keras.utils.set_random_seed(seed)
    x, y = datasets.recall(3200 + 1024, gap, seed)
    reader = getattr(keras.layers, cell)(16)
    model = keras.Sequential(
        [keras.Input(x.shape[1:]), reader, keras.layers.Dense(4, activation="softmax")]
    )
    if long_memory:
        layers.remember_longer(reader, gap)
    model.compile(keras.optimizers.Adam(1e-2, clipnorm=1.0), "sparse_categorical_crossentropy")
    training.fit(model, x[:3200], y[:3200], batch_size=64, epochs=epochs, verbose=0)
    return float((model.predict_on_batch(x[3200:]).argmax(axis=1) == y[3200:]).mean())
