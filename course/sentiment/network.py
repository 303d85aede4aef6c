"""The recurrent classifier's two networks."""

from dataclasses import dataclass

import keras

from course import seq2seq
from course.arguments import require_at_least, require_one_of, require_rate
from course.layers import MaskedMaxPooling
from course.seq2seq.decoders import plain_layers
from course.seq2seq.network import embed, embedding_table
from course.text import PADDING

ADJUSTABLE = {"max_length", "dropout", "token_dropout", "train_embedding"}  # they shape no weight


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
    table = keras.layers.Embedding(
        size, settings.dim, mask_zero=True, embeddings_regularizer=penalty, name="embedding"
    )
    x = table(ids)  # (batch, steps, dim)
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


@dataclass(frozen=True)
class OnLanguageModel:
    """The shape of a classifier that has a language model's layers."""

    cell: str
    units: int
    layers: int
    max_length: int = 500
    dropout: float = 0.1
    token_dropout: float = 0.0
    train_embedding: bool = False  # with few labels, it would learn rare tokens by heart

    def __post_init__(self) -> None:
        require_one_of((True, False), train_embedding=self.train_embedding)
        require_at_least(1, max_length=self.max_length)
        require_rate(dropout=self.dropout, token_dropout=self.token_dropout)


def build_on_language_model(size: int, classes: int, settings: OnLanguageModel) -> keras.Model:
    """A language model up to its last features. Classify their peaks and their means over time."""
    shape = seq2seq.Settings(
        settings.cell, settings.units, settings.layers, False, None, settings.dropout
    )
    ids = keras.Input((None,), dtype="int32")  # (batch, steps)
    table = embedding_table(size, shape)
    table.trainable = settings.train_embedding
    x = embed(table, ids, shape)  # (batch, steps, units)
    x = keras.layers.Dropout(settings.token_dropout, noise_shape=(None, None, 1))(x)
    x, _ = plain_layers(x, shape)  # it reads forward only, so padding cannot reach a real step
    real = keras.ops.not_equal(ids, PADDING)
    pooled = [MaskedMaxPooling()(x, mask=real), keras.layers.GlobalAveragePooling1D()(x, mask=real)]
    both = keras.layers.Dropout(settings.dropout)(keras.layers.Concatenate()(pooled))
    # Starting at zero, it sends no noise back into the layers that already know something.
    output = keras.layers.Dense(classes, "softmax", kernel_initializer="zeros", name="output")
    return keras.Model(ids, output(both))
