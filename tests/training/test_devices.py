"""What can be shown about GPUs and other backends on one CPU."""

import importlib.util

import keras
import numpy as np
import pytest
import tensorflow as tf

from course import sentiment, training

SCRIPT = """
import contextlib, os, numpy as np
scope = contextlib.nullcontext()
if os.environ["KERAS_BACKEND"] == "tensorflow":
    import tensorflow as tf
    cpu = tf.config.list_physical_devices("CPU")[0]
    tf.config.set_logical_device_configuration(cpu, [tf.config.LogicalDeviceConfiguration()] * 2)
    scope = tf.distribute.MirroredStrategy(["CPU:0", "CPU:1"]).scope()
import keras
from course import datasets, layers, sentiment, seq2seq, training

texts = [f"a {word} film {i}" for i in range(101) for word in ("bad", "fine")]
reviews = datasets.Reviews(texts, [0, 1] * 101)
words = "un deux trois quatre cinq six sept".split()
pairs = datasets.Pairs(words * 91, list("1234567") * 91)
with scope:
    classifier = sentiment.train(reviews, reviews, epochs=3, verbose=0)
    translator = seq2seq.train(pairs, pairs[:7], units=16, epochs=25, dropout=0, verbose=0)
assert classifier.classify(["fine", "bad"]) == ["positive", "negative"]
assert translator.translate(["deux", "six"], beam_width=1) == ["2", "6"]
assert seq2seq.pretrained().translate(["Merci."], beam_width=1)[0].startswith("Thank")

x = np.random.default_rng(0).normal(size=(2, 3, 4)).astype("float32")
for cell, built_in in ((layers.LSTMCell, keras.layers.LSTM), (layers.GRUCell, keras.layers.GRU)):
    ours, theirs = keras.layers.RNN(cell(5)), built_in(5)
    expected = theirs(x)
    ours(x)
    ours.set_weights(theirs.get_weights())
    np.testing.assert_allclose(ours(x), expected, atol=1e-5)
strategy = getattr(classifier.model, "distribute_strategy", None)
print(keras.backend.backend(), strategy.num_replicas_in_sync if strategy else 1)
"""


@pytest.mark.parametrize(("kinds", "expected"), [(["CPU"], "CPU"), (["CPU", "GPU"], "GPU")])
def test_the_device_is_what_tensorflow_lists(kinds, expected, monkeypatch):
    listed = [tf.config.LogicalDevice(f"/device:{kind}:0", kind) for kind in kinds]
    monkeypatch.setattr(tf.config, "list_logical_devices", lambda *_, **__: listed)
    assert training.device() == expected


def test_training_on_two_mirrored_devices(python):
    assert python(SCRIPT, KERAS_BACKEND="tensorflow") == "tensorflow 2"


@pytest.mark.skipif(not importlib.util.find_spec("jax"), reason="JAX is not installed")
def test_training_on_jax(python):
    assert python(SCRIPT, KERAS_BACKEND="jax") == "jax 1"


@pytest.mark.parametrize(
    "options",
    [{}, {"dropout": 0.2}, {"recurrent_dropout": 0.2}, {"activation": "relu"}, {"unroll": True},
     {"recurrent_activation": "hard_sigmoid"}, {"use_bias": False}, {"reset_after": False},
     {"use_cudnn": False}],
    ids=str,
)  # fmt: skip
def test_obstacles_agree_with_what_keras_does_on_a_gpu(options, monkeypatch):
    rnn = importlib.import_module("keras.src.backend.tensorflow.rnn")

    class ReachedError(Exception):
        pass

    def kernel(*_, **__):
        raise ReachedError

    layer = keras.layers.GRU(2, name="reader", **options)
    model = keras.Sequential([keras.Input((3, 1)), layer])
    monkeypatch.setattr(rnn, "_is_gpu_available", lambda: True)
    monkeypatch.setattr(rnn, "_cudnn_gru", kernel)
    obstacles = training.cudnn_obstacles(model)["reader"]
    if obstacles:
        assert obstacles[0].startswith(*options)
        model(np.ones((1, 3, 1)), training=True)
    else:
        with pytest.raises(ReachedError):
            model(np.ones((1, 3, 1)), training=True)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_shipped_classifiers_and_their_batches_suit_cudnn(language):
    classifier = sentiment.pretrained(language)
    report = training.cudnn_obstacles(classifier.model, classifier.encode(["", "a fine film"]))
    assert len(report) >= 2 and not any(report.values())
    masked = language == "en"  # the Korean one masks its pooling, and not its recurrent layers
    for ids, cause in (([[0, 1]], "padding before"), ([[0, 0]], "nothing but padding")):
        assert (cause in str(training.cudnn_obstacles(classifier.model, ids))) == masked


def test_layers_that_share_a_name_are_each_reported():
    readers = (
        keras.layers.GRU(2, how, return_sequences=True, name="a") for how in ("relu", "tanh")
    )
    model = keras.Sequential([keras.Sequential([reader]) for reader in readers])
    assert training.cudnn_obstacles(model) == {"a": ["activation is not tanh"], "a'": []}
