"""Training, using and keeping the recurrent language model."""

from typing import Any, Self

import keras
import numpy as np
from keras import ops
from numpy.typing import NDArray
from scipy.special import logsumexp

from course import seq2seq, storage
from course.arguments import as_texts, require_at_least, with_settings
from course.datasets import Texts
from course.datasets.splitting import with_validation
from course.language_model.scores import LONGEST, NextTokenModel, learn_vocabulary
from course.pieces import PieceVocabulary, as_passed, closed_ids, whole_characters
from course.seq2seq.decoders import RecurrentDecoder
from course.seq2seq.model import OneStep, shifted
from course.seq2seq.search import State
from course.tasks import TrainedModel, checked_run, copy_weights, require_start
from course.text import PADDING, Vocabulary
from course.training.batching import padded_batches
from course.training.by_tokens import compile_for_tokens
from course.training.calling import Caller


class LanguageModel(NextTokenModel, TrainedModel):
    """A decoder with nothing to translate. `train`, `load` and `pretrained` make one."""

    kind = "language model"

    def __init__(self, vocabulary: Vocabulary, settings: seq2seq.Settings) -> None:
        self.vocabulary, self.settings = vocabulary, settings
        decoder = RecurrentDecoder(len(vocabulary), settings)
        tokens = keras.Input((None,), dtype="int32")  # (batch, steps)
        zeros = ops.repeat(ops.zeros_like(tokens[:, :1], "float32"), settings.units, axis=1)
        logits, state = decoder(tokens, [zeros] * settings.states)
        self._call, self.step = Caller(keras.Model(tokens, logits)), OneStep(decoder, state)
        self.history = {}
        compile_for_tokens(self.model)

    @property
    def model(self) -> keras.Model:
        """Ids in; logits for each next token out. `step` shares its layers."""
        return self._call.model

    def __repr__(self) -> str:
        return f"<LanguageModel of {self.model.count_params():,} parameters>"

    def next_tokens(self, prompt: str = "", count: int = 10) -> dict[str, float]:
        """The `count` likeliest tokens after `prompt`, with their probabilities."""
        require_at_least(1, count=count)
        ids, state = self._read(prompt)
        chances = np.exp(self.step(ids[-1:], state)[0][0])
        return {self.vocabulary.tokens[i]: float(chances[i]) for i in np.argsort(-chances)[:count]}

    def sample(
        self,
        prompt: str = "",
        count: int = 1,
        temperature: float = 1.0,
        max_length: int = 60,
        seed: int | None = 0,
        *,
        top_k: int | None = None,
        top_p: float = 1.0,
    ) -> list[str]:
        """`count` texts that begin with `prompt`, and go on for at most `max_length` tokens.

        `seed=None` draws other ones each time. `top_k` and `top_p` are as in `seq2seq.sample`.
        """
        require_at_least(1, count=count)
        ids, state = self._read(prompt)
        state = [array.repeat(count, axis=0) for array in state]
        rows = seq2seq.sample(
            self.step, state, temperature, max_length, seed, ids[-1], top_k=top_k, top_p=top_p
        )
        if isinstance(self.vocabulary, PieceVocabulary):
            return [whole_characters(self.vocabulary.decode([*ids, *row])) for row in rows]
        begun = self.vocabulary.split(prompt)  # spelled out, where its ids would say <unk>
        return [" ".join([*begun, self.vocabulary.decode(row)]).strip() for row in rows]

    def _read(self, prompt: str) -> tuple[NDArray[np.int32], State]:
        """The prompt's ids, and the state after all of them but the last."""
        ids = closed_ids(self.vocabulary, as_texts([prompt]), LONGEST)[0][:-1]
        state: State = [np.zeros((1, self.settings.units), np.float32)] * self.settings.states
        for token in ids[:-1]:
            _, state = self.step(token[None], state)
        return ids, state

    def _log_probability(self, rows: list[NDArray[np.int32]]) -> float:
        total = 0.0
        for _, ids in padded_batches(rows, tokens=2500):
            (logits,) = self._call(ids[:, :-1])  # (batch, steps, size)
            right = np.take_along_axis(logits, ids[:, 1:, None], axis=-1)[..., 0]
            total += float((right - logsumexp(logits, axis=-1))[ids[:, 1:] != PADDING].sum())
        return total

    def _described(self) -> tuple[list[Vocabulary], dict[str, Any]]:
        return [self.vocabulary], {}

    @classmethod
    def _untrained(cls, contents: storage.Contents) -> Self:
        return cls(contents.vocabularies[0], seq2seq.Settings(**contents.settings["network"]))


load = LanguageModel.load


def pretrained(language: str = "en") -> LanguageModel:
    """A model of film reviews, "en" or "ko", to write with or to `start` another model from."""
    return LanguageModel._shipped(language=language)


def train(
    train: Texts,
    validation: Texts | None = None,
    *,
    seed: int = 0,
    size: int | None = None,
    epochs: int | None = None,
    batch_size: int | None = None,
    learning_rate: float | None = None,
    verbose: int = 1,
    start: LanguageModel | None = None,
    subwords: bool | None = None,
    **settings: Any,
) -> LanguageModel:
    """Learn at most `size` lower-case words, or cased `subwords`, and which comes next.

    Without `validation`, a tenth of `train` is held out. `settings` are those of `seq2seq`.
    `start` is a language model to go on from, with its vocabulary.
    """
    run = checked_run(epochs, batch_size, learning_rate, verbose, start)
    passed = train, train if validation is None else validation
    train, validation = with_validation(Texts, train, validation, seed)
    if start is not None:
        require_start(start, LanguageModel, size=size, subwords=subwords, **settings)
    usual = start.settings if start else seq2seq.Settings(units=128)
    network = with_settings(usual, settings, attention=None, bidirectional=False)
    vocabulary = start.vocabulary if start else learn_vocabulary(train, size, subwords)
    keras.utils.set_random_seed(seed)
    model = LanguageModel(vocabulary, network)
    if start:
        copy_weights(start.model, model.model)
    rows, held_out = (
        closed_ids(vocabulary, part.texts, LONGEST, as_passed(part.texts, given.texts, repr(given)))
        for part, given in zip((train, validation), passed, strict=True)
    )
    epochs = epochs or int(np.clip(1_000_000 // sum(map(len, rows)), 1, 3 if start else 20))
    model._fit_tokens(shifted(rows), shifted(held_out), epochs, **run)
    return model
