"""The encoder and the decoder: two Keras models, and the settings that shape both."""

from dataclasses import dataclass

import keras
from keras import ops

from course.arguments import require_at_least, require_one_of, require_rate
from course.layers import AdditiveAttention, DotAttention
from course.layers.cell import Tensor
from course.text import PADDING

CELLS = {"gru": keras.layers.GRU, "lstm": keras.layers.LSTM}
ATTENTIONS = {"dot": DotAttention, "additive": AdditiveAttention}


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


def build_encoder(size: int, settings: Settings) -> keras.Model:
    """Source ids in; out comes all that the decoder starts from."""
    source = keras.Input((None,), dtype="int32")  # (batch, steps)
    real = ops.not_equal(source, PADDING)
    x = embed(_table(size, settings), source, settings)  # (batch, steps, units)
    states = []
    for _ in range(settings.layers):
        if settings.bidirectional:
            reader = keras.layers.Bidirectional(_recurrent(settings.units // 2, settings))
            outputs, *last = reader(x, mask=real)
            forward, backward = last[: len(last) // 2], last[len(last) // 2 :]
            last = [ops.concatenate(pair, -1) for pair in zip(forward, backward, strict=True)]
        else:
            outputs, *last = _recurrent(settings.units, settings)(x, mask=real)
        x = add_and_normalise(x, outputs, settings)
        states += last  # (batch, units) each
    memory = [x, real] if settings.attention else [keras.layers.Identity()(last[0])]
    return keras.Model(source, [*states, *memory], name="encoder")


def build_decoder(size: int, settings: Settings, has_source: bool = True) -> keras.Model:
    """Tokens and states in; scores for each next token, and the new states, out.

    Training calls it once on whole sentences. A search calls it on one token at a time.
    """
    tokens = keras.Input((None,), dtype="int32")  # (batch, steps)
    count = settings.states_per_layer
    states = [keras.Input((settings.units,)) for _ in range(settings.layers * count)]
    if settings.attention:  # every state of the encoder, and which of them are real
        memory = [keras.Input((None, settings.units)), keras.Input((None,), dtype="bool")]
    else:  # only its last state
        memory = [keras.Input((settings.units,))] if has_source else []

    table = _table(size, settings)
    x = embed(table, tokens, settings)  # (batch, steps, units)
    if memory and not settings.attention:
        # The decoder's own state soon forgets the source, so it is reminded at every step.
        reminder = ops.zeros_like(x) + memory[0][:, None, :]
        x = x + reminder
    new_states, looked = [], []
    for first in range(0, len(states), count):
        # Padding comes after the real tokens and cannot reach them, so no mask is needed.
        outputs, *last = _recurrent(settings.units, settings)(x, states[first : first + count])
        new_states += last
        x = known = add_and_normalise(x, outputs, settings)
        if settings.attention:
            context, weights = ATTENTIONS[settings.attention]()(x, *memory)
            known = ops.concatenate([x, context], axis=-1)
            looked.append(weights)  # (batch, steps, source steps)
        elif memory:
            known = ops.concatenate([x, reminder], axis=-1)
        x = add_and_normalise(x, keras.layers.Dense(settings.units, "tanh")(known), settings)
    logits = table(x, reverse=True)  # (batch, steps, size): the dot product with every embedding
    return keras.Model([tokens, *states, *memory], [logits, *new_states, *looked], name="decoder")


def add_and_normalise(x: Tensor, change: Tensor, settings: Settings) -> Tensor:
    """A layer adds to its input rather than replacing it, so gradients have a short way down."""
    change = keras.layers.Dropout(settings.dropout)(change)
    return keras.layers.LayerNormalization()(x + change)


def embed(table: keras.layers.Embedding, ids: Tensor, settings: Settings) -> Tensor:
    # The table starts small, as an output layer should. As inputs, its rows are scaled up.
    return keras.layers.Dropout(settings.dropout)(table(ids) * settings.units**0.5 / 2)


def _table(size: int, settings: Settings) -> keras.layers.ReversibleEmbedding:
    start = keras.initializers.RandomNormal(stddev=settings.units**-0.5 / 2)
    return keras.layers.ReversibleEmbedding(size, settings.units, embeddings_initializer=start)


def _recurrent(units: int, settings: Settings) -> keras.layers.RNN:
    return CELLS[settings.cell](units, return_sequences=True, return_state=True)
