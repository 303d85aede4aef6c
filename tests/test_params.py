import keras
import numpy as np
import pytest
from keras import layers

from course import params


def test_published_counts():
    assert params.simple_rnn(inputs=10, units=16).total == 432
    assert params.gru(16, 8).total == 624
    assert params.gru(16, 8, reset_after=False).total == 600
    assert params.bidirectional(params.lstm(16, 8)).total == 1600
    assert params.stacked(params.lstm, 16, [8, 8]).total == 9353 - 8000 - 9


def random_recurrent(random):
    options = {"units": int(random.integers(1, 9)), "use_bias": random.random() < 0.8}
    kind = ["SimpleRNN", "LSTM", "GRU"][random.integers(3)]
    if kind == "GRU":
        options["reset_after"] = random.random() < 0.5
    if random.random() < 0.2:
        cells = [getattr(layers, f"{kind}Cell")(**options) for _ in range(2)]
        return layers.RNN(cells, return_sequences=True)
    layer = getattr(layers, kind)(**options, return_sequences=True)
    if random.random() < 0.4:
        return layers.Bidirectional(layer, merge_mode=["concat", "sum"][random.integers(2)])
    return layer


@pytest.mark.parametrize("seed", range(30))
def test_explain_equals_count_params(seed):
    random = np.random.default_rng(seed)
    size, dim, outputs = random.integers(1, 30, 3).tolist()
    body = [random_recurrent(random) for _ in range(random.integers(1, 4))]
    head = layers.TimeDistributed(layers.Dense(outputs, use_bias=random.random() < 0.5))
    model = keras.Sequential(
        [keras.Input((4,)), layers.Embedding(size, dim), keras.Sequential(body), head]
    )
    model.add(layers.Dropout(0.1))
    assert params.explain(model).total == model.count_params()


def test_shared_layer_and_unlike_directions():
    ids, shared = keras.Input((None,)), layers.Embedding(9, 4)
    both = layers.Bidirectional(layers.GRU(3), backward_layer=layers.LSTM(3, go_backwards=True))
    model = keras.Model(ids, both(layers.add([shared(ids), shared(ids)])))
    assert params.explain(model).total == model.count_params()


@pytest.mark.parametrize(
    "make", [lambda: layers.Conv1D(2, 3), lambda: layers.Dense(2, lora_rank=1)]
)
def test_an_unknown_layer_is_never_counted_as_zero(make):
    table = params.explain(keras.Sequential([keras.Input((5, 3)), make(), layers.Dense(1)]))
    assert table.total is None
    assert [count.total for count in table.layers] == [None, 3]
    assert "unknown layer" in str(table)


def test_arithmetic_as_text_and_html():
    count = params.lstm(16, 8)
    for shown in (str(count), count._repr_html_()):
        assert all(part in shown for part in ("4×16×8", "512", "4×8×8", "800"))
    assert "<b>" not in params.Count("<b>", {})._repr_html_()


def test_bad_arguments():
    with pytest.raises(ValueError, match="size is 0"):
        params.embedding(0, 16)
    with pytest.raises(ValueError, match="Pass a built"):
        params.explain(keras.Sequential([layers.Dense(1)]))
