"""What a decoder has to do, and the three recurrent ones.

Each is a Keras model: tokens and states in; scores for each next token, and the new states, out.
Training calls it once on whole sentences. A search calls it on one token at a time.
Padding comes after the real tokens and cannot reach them, so a decoder needs no mask for its own.
"""

from itertools import chain
from typing import Any, Protocol

import keras
from keras import ops

from course.layers.cell import Tensor
from course.seq2seq.network import (
    ATTENTIONS,
    Settings,
    add_and_normalise,
    embed,
    embedding_table,
    recurrent,
)


class Decoder(Protocol):
    """Any object with these two methods, such as a `keras.Layer` with `start` and `call`.

    A state is a list of tensors with a row for each sequence. They may grow from step to step.
    """

    def start(self, encoded: list[Tensor]) -> list[Tensor]:
        """The state before the first token, from the encoder's outputs."""

    def __call__(self, tokens: Tensor, state: list[Tensor]) -> Any:
        """Read `tokens`, (batch, steps). Return logits, (batch, steps, size), and the new state.

        The new state may leave out any last tensors that never change, such as a memory.
        Attention weights, (batch, steps, source steps), may follow as further results.
        """


def build_plain_decoder(size: int, settings: Settings) -> keras.Model:
    """A decoder that has only its own states to go by, as a language model does."""
    tokens = keras.Input((None,), dtype="int32")  # (batch, steps)
    states = state_inputs(settings)  # for each layer, [h] or [h, c]: (batch, units) each

    table = embedding_table(size, settings)
    x, new_states = plain_layers(embed(table, tokens, settings), settings, states)
    logits = table(x, reverse=True)  # (batch, steps, size): the dot product with every embedding
    return keras.Model([tokens, *chain(*states)], [logits, *new_states])


def plain_layers(
    x: Tensor, settings: Settings, states: list[Any] | None = None
) -> tuple[Tensor, list[Tensor]]:
    """What that decoder makes of embeddings, (batch, steps, units). Left out, states start at 0."""
    new_states = []
    for n, state in enumerate(states or [None] * settings.layers, start=1):
        outputs, *last = recurrent(settings.units, settings, f"recurrent_{n}")(x, state)
        new_states += last
        x = add_and_normalise(x, outputs, settings, f"recurrent_norm_{n}")
        change = keras.layers.Dense(settings.units, "tanh", name=f"feedforward_{n}")(x)
        x = add_and_normalise(x, change, settings, f"feedforward_norm_{n}")
    return x, new_states


def build_decoder(size: int, settings: Settings) -> keras.Model:
    """Tokens, states and the source's summary in; scores for each next token, and new states, out.

    Training calls it once on whole sentences. A search calls it on one token at a time.
    """
    tokens = keras.Input((None,), dtype="int32")  # (batch, steps)
    states = state_inputs(settings)  # for each layer, [h] or [h, c]: (batch, units) each
    summary = keras.Input((settings.units,))  # the encoder's last state

    table = embedding_table(size, settings)
    x = embed(table, tokens, settings)  # (batch, steps, units)
    # The decoder's own state soon forgets the source, so it is reminded at every step.
    reminder = ops.zeros_like(x) + summary[:, None, :]
    x = x + reminder
    new_states = []
    for n, state in enumerate(states, start=1):
        outputs, *last = recurrent(settings.units, settings, f"recurrent_{n}")(x, state)
        new_states += last
        x = add_and_normalise(x, outputs, settings, f"recurrent_norm_{n}")
        known = ops.concatenate([x, reminder], axis=-1)  # (batch, steps, 2 * units)
        change = keras.layers.Dense(settings.units, "tanh", name=f"feedforward_{n}")(known)
        x = add_and_normalise(x, change, settings, f"feedforward_norm_{n}")
    logits = table(x, reverse=True)  # (batch, steps, size): the dot product with every embedding
    return keras.Model([tokens, *chain(*states), summary], [logits, *new_states])


def build_attention_decoder(size: int, settings: Settings) -> keras.Model:
    """A decoder that looks back at every step of the source. It also returns where it looked."""
    tokens = keras.Input((None,), dtype="int32")  # (batch, steps)
    states = state_inputs(settings)  # for each layer, [h] or [h, c]: (batch, units) each
    memory = keras.Input((None, settings.units))  # the encoder's output at every source step
    real = keras.Input((None,), dtype="bool")  # and which of those are not padding

    table = embedding_table(size, settings)
    x = embed(table, tokens, settings)  # (batch, steps, units)
    new_states, looked = [], []
    for n, state in enumerate(states, start=1):
        outputs, *last = recurrent(settings.units, settings, f"recurrent_{n}")(x, state)
        new_states += last
        x = add_and_normalise(x, outputs, settings, f"recurrent_norm_{n}")
        context, weights = ATTENTIONS[settings.attention](name=f"attention_{n}")(x, memory, real)
        looked.append(weights)  # (batch, steps, source steps)
        known = ops.concatenate([x, context], axis=-1)  # (batch, steps, 2 * units)
        change = keras.layers.Dense(settings.units, "tanh", name=f"feedforward_{n}")(known)
        x = add_and_normalise(x, change, settings, f"feedforward_norm_{n}")
    logits = table(x, reverse=True)  # (batch, steps, size): the dot product with every embedding
    return keras.Model([tokens, *chain(*states), memory, real], [logits, *new_states, *looked])


def state_inputs(settings: Settings) -> list[list[Tensor]]:
    each_layer = range(settings.states_per_layer)
    return [[keras.Input((settings.units,)) for _ in each_layer] for _ in range(settings.layers)]


class RecurrentDecoder:
    """The `Decoder` that `settings` describe. Without attention, it may be given a `summary`."""

    def __init__(self, size: int, settings: Settings, summary: bool = False) -> None:
        without_attention = build_decoder if summary else build_plain_decoder
        build = build_attention_decoder if settings.attention else without_attention
        self.model, self._states = build(size, settings), settings.states

    def start(self, encoded: list[Tensor]) -> list[Tensor]:
        return encoded

    def __call__(self, tokens: Tensor, state: list[Tensor]) -> Any:
        # Through `call`, its layers become the outer model's own, where `get_layer` finds them.
        logits, *rest = self.model.call([tokens, *state])
        return logits, rest[: self._states], *rest[self._states :]
