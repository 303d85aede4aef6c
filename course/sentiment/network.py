"""The recurrent classifier's network."""

from dataclasses import dataclass

import keras

from course.arguments import require_at_least, require_rate
from course.layers import MaskedMaxPooling


@dataclass(frozen=True)
class Settings:
    """A network's shape. A saved classifier holds these, and `build` makes it again from them."""

    dim: int = 32
    units: int = 16  # in each direction
    bidirectional: bool = True
    max_length: int = 1000  # of a longer text, the last this many tokens are read
    dropout: float = 0.0  # the share of embedding features that a text loses in training
    token_dropout: float = 0.0  # and the share of its tokens
    penalty: float = 1e-4  # on the squared embeddings
    frozen_dim: int = 0  # the width of pretrained vectors beside the learned ones

    def __post_init__(self) -> None:
        require_at_least(1, dim=self.dim, units=self.units, max_length=self.max_length)
        require_rate(dropout=self.dropout, token_dropout=self.token_dropout)
        if not self.penalty >= 0:
            raise ValueError(f"penalty is {self.penalty}. Pass a number of 0 or more.")


def build(size: int, classes: int, settings: Settings) -> keras.Model:
    """Embed `size` tokens, read them with a GRU, and classify each feature's peak over time."""
    ids = keras.Input((None,), dtype="int32")  # (batch, steps)
    # The penalty pulls every vector towards zero, so only a word that keeps earning its place
    # stays large. Without it, the network learns rare words by heart.
    penalty = keras.regularizers.L2(settings.penalty)
    embed = keras.layers.Embedding(
        size, settings.dim, mask_zero=True, embeddings_regularizer=penalty, name="embedding"
    )
    x = embed(ids)  # (batch, steps, dim)
    if settings.frozen_dim:
        known = keras.layers.Embedding(
            size, settings.frozen_dim, mask_zero=True, trainable=False, name="pretrained"
        )
        x = keras.layers.Concatenate()([x, known(ids)])  # (batch, steps, dim + frozen_dim)
    if settings.token_dropout:
        x = keras.layers.Dropout(settings.token_dropout, noise_shape=(None, None, 1))(x)
    if settings.dropout:
        x = keras.layers.SpatialDropout1D(settings.dropout)(x)
    reader = keras.layers.GRU(settings.units, return_sequences=True, name="recurrent_1")
    if settings.bidirectional:
        reader = keras.layers.Bidirectional(reader, name=reader.name)
    peaks = MaskedMaxPooling()(reader(x))  # (batch, units), or (batch, 2 * units)
    return keras.Model(ids, keras.layers.Dense(classes, "softmax", name="output")(peaks))
