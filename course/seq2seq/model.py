"""An encoder joined to a decoder: taught with the right answers, and searched without them."""

from typing import Any

import keras
import numpy as np
from keras import ops
from numpy.typing import NDArray

from course import training
from course.layers.cell import Tensor
from course.seq2seq.decoders import Decoder, RecurrentDecoder
from course.seq2seq.network import Settings
from course.seq2seq.search import State
from course.text import PADDING, START, UNKNOWN
from course.training.batching import Column
from course.training.by_tokens import Labelled, compile_for_tokens
from course.training.calling import Caller

Examples = tuple[Column, Column]  # what the encoder reads, and rows of ids from START to END


class EncoderDecoder:
    """A decoder of `size` tokens and `settings`, or a `decoder` of your own, behind any encoder.

    The encoder is a Keras model. For `settings`, it gives the first states and, with attention, a
    memory (batch, steps, units) and its mask. Without, it may give one vector (batch, units) that
    the decoder sees at every step. `start` and `step` are what `beam_search` takes.
    """

    def __init__(
        self,
        encoder: keras.Model,
        size: int | None = None,
        settings: Settings | None = None,
        *,
        decoder: Decoder | None = None,
    ) -> None:
        if size and settings and decoder is None:
            decoder = RecurrentDecoder(size, settings, len(encoder.outputs) > settings.states)
        elif size or settings or decoder is None or not hasattr(decoder, "start"):
            raise TypeError(
                "Pass either size and settings, or decoder=, an object with the methods "
                "start(encoded) and call(tokens, state)."
            )
        self.encoder, self.decoder, self.settings = encoder, decoder, settings

        # Teacher forcing: the decoder reads the right tokens, whatever it would have written.
        source = keras.Input(encoder.input_shape[1:], dtype=encoder.inputs[0].dtype)
        previous = keras.Input((None,), dtype="int32")
        first = decoder.start(keras.tree.flatten(encoder(source)))
        logits, last, *looked = decoder(previous, first)
        self.model = keras.Model([source, previous], logits)
        compile_for_tokens(self.model)

        self.has_attention = bool(looked)
        self._forced = Caller(keras.Model([source, previous], [logits, *looked]))
        self.start = Caller(keras.Model(source, first))
        self.step = OneStep(decoder, [*last, *first[len(last) :]])

    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("encoder", "decoder", "model") and hasattr(self, name):  # they share layers
            raise AttributeError(f"The {name} cannot be replaced. Build a new EncoderDecoder.")
        super().__setattr__(name, value)

    def fit(
        self, train: Examples, validation: Examples, epochs: int, **options: Any
    ) -> dict[str, list[float]]:
        """Teach the decoder each next token. `options` are those of `training.fit_tokens`."""
        examples, checks = shifted(*train), shifted(*validation)
        return training.fit_tokens(self.model, examples, checks, epochs, **options)

    def follow(self, sources: NDArray[Any], targets: NDArray[np.int32]) -> list[NDArray[Any]]:
        """Read given targets. Returns each next token's logits, then each layer's attention."""
        return self._forced(sources, targets[:, :-1])


class OneStep:
    """A decoder as the step function of a search, for states with the shapes of those in `like`."""

    def __init__(self, decoder: Decoder, like: list[Tensor]) -> None:
        tokens = keras.Input((None,), dtype="int32")
        state = [keras.Input(each.shape[1:], dtype=each.dtype) for each in like]
        logits, new_state, *_ = decoder(tokens, state)
        log_p = ops.log_softmax(logits[:, -1], axis=-1)  # (hypotheses, size)
        self._call = Caller(keras.Model([tokens, *state], [log_p, *new_state]))

    def __call__(
        self, tokens: NDArray[np.int32], state: State
    ) -> tuple[NDArray[np.floating], State]:
        log_p, *new_state = self._call(tokens[:, None], *state)
        log_p[:, [PADDING, START, UNKNOWN]] = -np.inf  # these are never written
        return log_p, [*new_state, *state[len(new_state) :]]  # a memory stays as it is


def shifted(*columns: Column) -> Labelled:
    """Inputs and labels for teacher forcing: the last column's rows are read, and guessed ahead."""
    *sources, targets = columns
    return [*sources, [row[:-1] for row in targets]], [row[1:] for row in targets]
