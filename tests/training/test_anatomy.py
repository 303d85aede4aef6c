import keras
import pytest
from keras import layers as L

from course.training.anatomy import all_layers, masks_zeros


def test_layers_are_found_in_order_wherever_they_are_held():
    class Block(keras.Layer):
        def __init__(self):
            super().__init__(name="block")
            self._hidden = L.Dense(1, name="private")
            self.parts = {"a": [L.RNN(L.GRUCell(1, name="cell"), name="loop")], 2: self._hidden}

    both = L.Bidirectional(L.LSTM(1, name="lstm"), name="both")
    model = keras.Sequential([keras.Sequential([Block()], name="inner"), both], name="outer")
    names = [each.name for each in all_layers(model) if not isinstance(each, L.LSTMCell)]
    assert names == [
        "outer",
        "inner",
        "block",
        "private",
        "loop",
        "cell",
        "both",
        "forward_lstm",
        "backward_lstm",
    ]


@pytest.mark.parametrize("reader", [lambda: L.GRU(2), lambda: L.Bidirectional(L.LSTM(2))])
@pytest.mark.parametrize(
    ("read", "masked"),
    [
        (lambda reader, x: reader(x), False),
        (lambda reader, x: reader(L.Masking()(x)), True),
        (lambda reader, x: reader(L.Masking(-1.0)(x)), False),
        (lambda reader, x: reader(x, mask=keras.ops.any(x, axis=-1)), True),
        (lambda reader, x: keras.Sequential([L.Masking(), reader])(x), True),
    ],
    ids=["none", "Masking", "another value", "by hand", "nested"],
)
def test_masks_of_zeros_are_found(reader, read, masked):
    x = keras.Input((None, 3))
    assert masks_zeros(keras.Model(x, read(reader(), x))) == masked
