"""Training, using and keeping a translator."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Self

import keras
import numpy as np
import regex
from numpy.typing import NDArray

from course import storage
from course.arguments import as_texts, require_at_least, with_settings
from course.datasets import Pairs, Texts
from course.datasets.splitting import require_rows, with_validation
from course.pieces import as_passed, closed_ids, learn_pieces, whole_characters
from course.scores import Score
from course.seq2seq.capitals import capitals_are_rare, in_usual_case
from course.seq2seq.model import EncoderDecoder, shifted
from course.seq2seq.network import Settings, build_encoder
from course.seq2seq.scores import score
from course.seq2seq.search import Branch, beam_search
from course.tasks import TrainedModel, checked_run, copy_weights, require_start
from course.text import Vocabulary, pad, tokenize
from course.text.scripts import sample_of
from course.training.batching import Column, padded_batches

LONGEST = 400  # pieces in a sentence
WIDEST = 256  # hypotheses in a beam
TOKENS_AT_ONCE = 12_000  # source tokens times the beam's width, in one search
ALPHA = 1.0
SLACK = 20  # tokens that a translation may have beyond three times its source's
_EMOJI = regex.compile(r"((?:[\p{Emoji_Presentation}\p{Extended_Pictographic}][\ufe0f\u200d]*)+)")

Beam = list[tuple[str, float]]  # texts with their scores, the best first


class Translator(TrainedModel):
    """From ordinary text to ordinary text. `train`, `load` and `pretrained` make one."""

    kind = "translator"

    def __init__(
        self,
        source: Vocabulary,
        target: Vocabulary,
        network: EncoderDecoder,
        by_sentence: bool = False,
        slack: int = SLACK,
        lowers_capitals: bool = False,
    ) -> None:
        self.source, self.target, self.network = source, target, network
        self.settings = network.settings  # None for a decoder of your own
        self.by_sentence = by_sentence  # whether it learned from single sentences, and needs them
        self.slack, self.lowers_capitals = slack, lowers_capitals
        self.history = {}

    @property
    def model(self) -> keras.Model:
        """Source ids and the target's so far in; logits for each next token out."""
        return self.network.model

    def __repr__(self) -> str:
        shape = self.settings or type(self.network.decoder).__name__
        return f"<Translator of {self.model.count_params():,} parameters, {shape}>"

    def translate(
        self, texts: Iterable[str], beam_width: int = 4, alpha: float = ALPHA
    ) -> list[str]:
        """The best translation of each text, or "" if `why_not` has a reason. Width 1 is greedy."""
        return [beam[0][0] if beam else "" for beam in self.n_best(texts, beam_width, alpha)]

    def n_best(self, texts: Iterable[str], beam_width: int = 4, alpha: float = ALPHA) -> list[Beam]:
        """For each text, up to `beam_width` distinct translations with scores, the best first.

        A score is the log-probability divided by the number of tokens to the power `alpha`.
        Of several sentences, it is the sum of theirs.
        """
        _require_width(beam_width)
        parts = [*map(self._sentences, as_texts(texts, allow_none=True))]
        readable = [(i, each) for i, part in enumerate(parts) for each in part if self._reads(each)]
        sentences = [sentence for _, sentence in readable]
        rows = self._ids(sentences, lambda i: f"Text {readable[i][0]}")
        found = dict(zip(sentences, self._search(rows, beam_width, alpha), strict=True))
        # Among others, a sentence with no translation stays as it is, rather than vanish.
        return [
            _joined([found.get(each) or [(each, 0.0)] for each in part], beam_width)
            if any(map(found.get, part))
            else []
            for part in parts
        ]

    def why_not(self, text: str) -> str:
        """Why a text gets no translation. Empty if the translator can read it."""
        if any(map(self._reads, self._sentences(*as_texts([text])))):
            return ""
        if not tokenize(text):
            return "No translation: the text has no words."
        return "No translation: this translator has not learned the characters of this text."

    def _sentences(self, text: str) -> list[str]:
        """Emoji stand apart too: inside a sentence, their bytes would derail it."""
        parts: list[str] = []
        for part in _EMOJI.split(text) if self.by_sentence else ():
            parts += [part] if _EMOJI.match(part) else Texts([part]).sentences().texts
        return parts if len(parts) > 1 else [text]

    def _as_learned(self, sentence: str) -> str:
        return in_usual_case(sentence, self.source) if self.lowers_capitals else sentence

    def _ids(self, sentences: list[str], *name: Callable[[int], str]) -> list[NDArray[np.int32]]:
        return closed_ids(self.source, [*map(self._as_learned, sentences)], LONGEST, *name)

    def _reads(self, sentence: str) -> bool:
        """One foreign word is no obstacle, but a majority is."""
        sentence = self._as_learned(sentence)
        (ids,) = self.source.ids([sentence])
        if not self.source.is_unknown[ids].any():
            return bool(self.source.is_word[ids].any())
        words = self.source.ids(word for word in sentence.split() if tokenize(word))
        return 0 < len(words) <= 2 * sum(bool(self.source.readable(word)) for word in words)

    def _search(self, rows: list[NDArray[np.int32]], width: int, alpha: float) -> list[Beam]:
        lengths = np.array([len(row) for row in rows], int)
        beams: list[Beam] = [[] for _ in rows]
        for batch, ids in padded_batches(rows, tokens=TOKENS_AT_ONCE // width):
            state = self.network.start(ids)
            found = beam_search(self.network.step, state, width, self._limit(lengths[batch]), alpha)
            for i, beam in zip(batch, found, strict=True):
                beams[i] = _distinct((self._spell(each.tokens), each.score) for each in beam)
        return beams

    def _limit(self, source_lengths: Any) -> Any:
        """The most tokens to write. It depends on the sentence alone, never on its batch."""
        return 3 * source_lengths + self.slack

    def _spell(self, tokens: tuple[int, ...]) -> str:
        return whole_characters(self.target.decode(tokens))

    def trace(self, text: str, beam_width: int = 4) -> list[Branch]:
        """Every branch that the search for one text looks at, for `plots.search_tree`."""
        _require_width(beam_width)
        ids = self._whole(text)
        branches: list[Branch] = []
        state = self.network.start(ids)
        beam_search(self.network.step, state, beam_width, self._limit(ids.size), trace=branches)
        return branches

    def _whole(self, text: str) -> NDArray[np.int32]:
        """The ids of one text, not cut into sentences: (1, steps)."""
        if reason := self.why_not(text):
            raise ValueError(reason)
        return pad(self._ids([text]))

    def alignment(self, text: str) -> tuple[NDArray[np.floating], list[str], list[str]]:
        """Where the decoder looked: weights (written, read), the pieces written, and those read.

        The weights are the mean over the decoder's layers.
        """
        if not self.network.has_attention:
            raise ValueError("This translator has no attention. Train one with attention='dot'.")
        read = self._whole(text)
        (beam,) = self._search([*read], 4, ALPHA)
        written = self.target.encode([beam[0][0] if beam else ""])
        _, *layers = self.network.follow(read, written)
        return (
            np.mean(layers, axis=0)[0],
            [self.target.tokens[i] for i in written[0, 1:]],
            [self.source.tokens[i] for i in read[0]],
        )

    def evaluate(self, data: Pairs, beam_width: int = 4, alpha: float = ALPHA) -> Score:
        """`score` for the translations of `data.sources`."""
        require_rows(data, Pairs)
        return score(self.translate(data.sources, beam_width, alpha), data)

    def _described(self) -> tuple[list[Vocabulary], dict[str, Any]]:
        if self.settings is None:
            raise ValueError(
                "Nothing was saved: a file holds settings, and they cannot describe a decoder of "
                'your own. Keep its weights with .model.save_weights("name.weights.h5"), and '
                ".source and .target with storage.save_vocabulary."
            )
        reading = {
            name: getattr(self, name) for name in ("by_sentence", "slack", "lowers_capitals")
        }
        return [self.source, self.target], {"reading": reading}

    @classmethod
    def _untrained(cls, contents: storage.Contents) -> Self:
        source, target = contents.vocabularies
        network = _recurrent(len(source), len(target), Settings(**contents.settings["network"]))
        reading = contents.settings.get("reading", {})  # format 1 has none
        return cls(source, target, network, **reading)


def _recurrent(source_size: int, target_size: int, settings: Settings) -> EncoderDecoder:
    return EncoderDecoder(build_encoder(source_size, settings), target_size, settings)


load = Translator.load


def pretrained(languages: str = "fra-eng") -> Translator:
    """The translator that we trained on the training split of Tatoeba's French and English."""
    translator = Translator._shipped(languages=languages)
    translator.by_sentence = translator.lowers_capitals = True  # as `train` finds for Tatoeba
    return translator


def train(
    train: Pairs,
    validation: Pairs | None = None,
    *,
    seed: int = 0,
    size: int | None = None,
    epochs: int | None = None,
    batch_size: int | None = None,
    learning_rate: float | None = None,
    verbose: int = 1,
    start: Translator | None = None,
    build: Callable[[int, int], EncoderDecoder] | None = None,
    **settings: Any,
) -> Translator:
    """Learn at most `size` pieces for each language, and a network. Keep its best epoch.

    Without `validation`, a tenth of `train` is held out. `settings` are fields of `Settings`.
    In their place, `build(source_size, target_size)` may make a network of your own.
    `start` is a translator to go on from, with its vocabularies.
    """
    run = checked_run(epochs, batch_size, learning_rate, verbose, start)
    passed = train, train if validation is None else validation
    train, validation = with_validation(Pairs, train, validation, seed)
    if build and settings:
        raise ValueError(f"build makes the whole network. Leave out {', '.join(settings)}.")
    if start is not None:
        require_start(start, Translator, size=size, build=build, **settings)
        if start.settings is None:
            raise ValueError("start has a decoder of your own. Go on with start.network.fit(...).")
    usual = start.settings if start else Settings()
    build = build or partial(_recurrent, settings=with_settings(usual, settings))
    size = int(np.clip(len(train) // 4, 2000, 4000)) if size is None else size
    epochs = epochs or int(np.clip(200_000 // len(train), 3, 3 if start else 30))
    if start:
        source, target = start.source, start.target
    else:
        source, target = learn_pieces(train.sources, size), learn_pieces(train.targets, size)

    def ids(vocabulary: Vocabulary, side: str, part: Pairs, given: Pairs) -> Column:
        name = as_passed(getattr(part, side), getattr(given, side), f"the {side} of {given}")
        return closed_ids(vocabulary, getattr(part, side), LONGEST, name)

    examples, checks = (
        (ids(source, "sources", part, given), ids(target, "targets", part, given))
        for part, given in zip((_with_bare_endings(train), validation), passed, strict=True)
    )
    # Dates such as "2027. 1. 2." and questions of several sentences have to be read whole.
    several = [len(Texts([text]).sentences()) > 1 for text in sample_of(train.sources)]
    slack = max(SLACK, *(len(to) - 3 * len(of) for of, to in zip(*examples, strict=True)))
    keras.utils.set_random_seed(seed)
    network = build(len(source), len(target))
    if start:
        copy_weights(start.model, network.model)
    by_sentence, lowers_capitals = bool(np.mean(several) < 0.05), capitals_are_rare(train.sources)
    translator = Translator(source, target, network, by_sentence, slack, lowers_capitals)
    translator._fit_tokens(shifted(*examples), shifted(*checks), epochs, smoothing=0.1, **run)
    return translator


def _with_bare_endings(pairs: Pairs) -> Pairs:
    """People often leave out the full stop, so every twentieth pair goes without its own."""
    sources, targets = list(pairs.sources), list(pairs.targets)
    for i in range(19, len(pairs), 20):
        if sources[i].endswith(".") and targets[i].endswith("."):
            sources[i], targets[i] = sources[i][:-1], targets[i][:-1]
    return Pairs(sources, targets)


def _require_width(beam_width: int) -> None:
    require_at_least(1, beam_width=beam_width)
    if beam_width > WIDEST:
        raise ValueError(f"beam_width is {beam_width}, and the limit is {WIDEST}.")


def _distinct(beam: Iterable[tuple[str, float]]) -> Beam:
    """Different pieces can spell one text, or none. Keep the first of each text."""
    scores: dict[str, float] = {}
    for text, value in beam:
        scores.setdefault(text, value)
    return [each for each in scores.items() if each[0]]


def _joined(beams: list[Beam], width: int) -> Beam:
    """The best ways to take one translation of each sentence."""
    joined = beams[0]
    for beam in beams[1:]:
        ways = [(f"{text} {more}", total + value) for text, total in joined for more, value in beam]
        joined = _distinct([ways[0], *sorted(ways[1:], key=lambda way: -way[1])])[:width]
    return joined
