import importlib
import os

import keras
import numpy as np
import pytest
import tensorflow as tf
from keras import layers as L

from course import layers, training
from course.training import planning, xla


def plan(model, batches=300, epochs=10):
    return planning.choose_xla(model, np.full(batches, 100), 64, epochs)[0]


@pytest.mark.parametrize(
    ("units", "batches", "epochs", "chosen"),
    [(8, 300, 10, True), (8, 8, 1, False), (256, 300, 10, False)],
)
def test_xla_is_for_long_runs_of_small_models(reader, units, batches, epochs, chosen):
    assert plan(reader(units), batches, epochs).xla == chosen


@pytest.mark.parametrize(
    ("make", "cudnn"),
    [
        (lambda: keras.layers.LSTM(4), True),
        (lambda: keras.layers.Bidirectional(keras.layers.GRU(4)), True),
        (lambda: keras.layers.LSTM(4, activation="relu"), False),
        (lambda: keras.layers.SimpleRNN(4), False),
        (lambda: keras.layers.RNN(layers.GRUCell(4)), False),
    ],
)
def test_on_a_gpu_keras_uses_xla_just_where_cudnn_does_not_apply(make, cudnn, monkeypatch):
    devices = [tf.config.PhysicalDevice(f"/physical_device:{k}:0", k) for k in ("CPU", "GPU")]
    monkeypatch.setattr(tf.config, "list_physical_devices", lambda *_: devices)
    rnn = importlib.import_module("keras.src.backend.tensorflow.rnn")
    monkeypatch.setattr(rnn, "_is_gpu_available", lambda: True)
    monkeypatch.setattr(planning, "device", lambda: "GPU")
    model = keras.Sequential([keras.Input((None, 3)), make()])
    model.compile("sgd", "mse")
    assert plan(model) == planning.Plan(not cudnn, "on a GPU, the choice of compile() stands")
    obstacles = training.cudnn_obstacles(model)
    assert {len(reasons) for reasons in obstacles.values()} == {0 if cudnn else 1}


def test_the_xla_flag_is_looked_up_and_not_guessed_from_the_release(tmp_path):
    assert f"--{xla._SETTING}=true" in os.environ["XLA_FLAGS"]
    assert not xla._is_offered(tmp_path)
    (tmp_path / "xla").mkdir()
    for rest, offered in ((";", True), (" [deprecated = true];", False)):
        (tmp_path / "xla/xla.pb.h").write_text(f"// optional bool {xla._SETTING} = 7{rest}")
        assert xla._is_offered(tmp_path) == offered


@pytest.mark.parametrize(
    ("shape", "make", "chosen"),
    [
        ((None,), lambda: [L.Embedding(200_000, 16), L.LSTM(4)], True),
        ((None, 3), lambda: [L.Conv1D(4, 3), L.LSTM(4)], True),
        ((None, 5, 5, 1), lambda: [L.ConvLSTM2D(2, 3)], False),
        ((None, 3), lambda: [L.Dense(4)], True),
    ],
    ids=["large table", "Conv1D", "ConvLSTM2D", "no loop"],
)
def test_which_layers_keep_xla_off(shape, make, chosen):
    model = keras.Sequential([keras.Input(shape), *make()])
    model.compile("sgd", "mse")
    assert plan(model).xla == chosen


def test_explicit_settings_stand(reader):
    assert plan(reader(256, jit_compile=True)).xla
    assert not plan(reader(run_eagerly=True)).xla
    assert planning.choose_steps_per_execution(reader(steps_per_execution=5), [], 300, 9) == 5


def test_whole_reviews_compile_only_a_few_widths(reader):
    widths = np.arange(30, 1000, 3)
    chosen, rounded = planning.choose_xla(reader(16), widths, 64, epochs=3)
    assert chosen.xla
    assert 1 < len(set(rounded)) <= 8
    assert (rounded >= widths).all()
