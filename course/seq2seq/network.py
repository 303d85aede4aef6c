"""The encoder, and the settings and parts that it shares with the decoders."""

from dataclasses import dataclass

import keras
from keras import ops

from course.arguments import require_at_least, require_one_of, require_rate
from course.layers import AdditiveAttention, DotAttention
from course.layers.cell import Tensor
from course.text import PADDING

CELLS = {"gru": keras.layers.GRU, "lstm": keras.layers.LSTM}
ATTENTIONS: dict[str | None, type] = {"dot": DotAttention, "additive": AdditiveAttention}


@dataclass(frozen=True)
class Settings:
    """A network's shape. A saved model holds these, and is built again from them."""

    cell: str = "gru"
    units: int = 256  # the width of the embeddings and of every layer
    layers: int = 1  # in the encoder, and as many in the decoder
    bidirectional: bool = True  # each direction of the encoder then has half of the units
    attention: str | None = "dot"
    dropout: float = 0.1

    def __post_init__(self) -> None:
        require_one_of(CELLS, cell=self.cell)
        require_one_of((None, *ATTENTIONS), attention=self.attention)
        require_at_least(1, units=self.units, layers=self.layers)
        if self.bidirectional and self.units % 2:
            raise ValueError(f"units is {self.units}. Two directions need an even number.")
        require_rate(dropout=self.dropout)

    @property
    def states_per_layer(self) -> int:
        return 2 if self.cell == "lstm" else 1

    @property
    def states(self) -> int:
        return self.layers * self.states_per_layer


def build_encoder(size: int, settings: Settings) -> keras.Model:
    """Source ids in; out comes all that the decoder starts from."""
    source = keras.Input((None,), dtype="int32")  # (batch, steps)
    real = ops.not_equal(source, PADDING)
    x = embed(embedding_table(size, settings), source, settings)  # (batch, steps, units)
    states = []
    for n in range(1, settings.layers + 1):
        name = f"recurrent_{n}"
        if settings.bidirectional:
            each_way = recurrent(settings.units // 2, settings, name)
            reader = keras.layers.Bidirectional(each_way, name=name)
            outputs, *last = reader(x, mask=real)
            forward, backward = last[: len(last) // 2], last[len(last) // 2 :]
            last = [ops.concatenate(pair, -1) for pair in zip(forward, backward, strict=True)]
        else:
            outputs, *last = recurrent(settings.units, settings, name)(x, mask=real)
        x = add_and_normalise(x, outputs, settings, f"recurrent_norm_{n}")
        states += last  # (batch, units) each
    memory = [x, real] if settings.attention else [keras.layers.Identity()(last[0])]
    return keras.Model(source, [*states, *memory], name="encoder")


def add_and_normalise(x: Tensor, change: Tensor, settings: Settings, name: str) -> Tensor:
    """A layer adds to its input rather than replacing it, so gradients have a short way down."""
    change = keras.layers.Dropout(settings.dropout)(change)
    return keras.layers.LayerNormalization(name=name)(x + change)


def embed(table: keras.layers.Embedding, ids: Tensor, settings: Settings) -> Tensor:
    # The table starts small, as an output layer should. As inputs, its rows are scaled up.
    return keras.layers.Dropout(settings.dropout)(table(ids) * settings.units**0.5 / 2)


def embedding_table(size: int, settings: Settings) -> keras.layers.ReversibleEmbedding:
    start = keras.initializers.RandomNormal(stddev=settings.units**-0.5 / 2)
    return keras.layers.ReversibleEmbedding(
        size, settings.units, embeddings_initializer=start, name="embedding"
    )


def recurrent(units: int, settings: Settings, name: str) -> keras.layers.RNN:
    return CELLS[settings.cell](units, return_sequences=True, return_state=True, name=name)
