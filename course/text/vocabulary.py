"""Giving each token an id: by words, or by subwords."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import sentencepiece
from numpy.typing import ArrayLike, NDArray

from course.arguments import as_texts, require_at_least
from course.text.rows import PADDING, RESERVED, START, UNKNOWN, Side, pad
from course.text.scripts import main_scripts, needs_subwords, script_of
from course.text.subwords import train_sentencepiece
from course.text.words import normalize, tokenize, without_punctuation


def _tokenize_all(texts: list[str]) -> Iterator[pa.ListArray]:
    """The start token and the words of each text, in Arrow: no Python string is made per word."""
    for first in range(0, len(texts), 4096):
        cleaned = map(without_punctuation, map(normalize, texts[first : first + 4096]))
        lines = [f"{RESERVED[START]} {text}".rstrip() for text in cleaned]
        yield pc.ascii_split_whitespace(pa.array(lines, pa.large_string()))


class Vocabulary:
    """Gives each token an id: 0 is padding, 1 the start of a text, 2 any unknown token.

    Make one with `Vocabulary.fit`. `tokens[i]` is the token whose id is `i`.
    """

    def __init__(self, tokens: Sequence[str]) -> None:
        self.tokens = list(tokens)
        self._searchable = pa.array(self.tokens, pa.large_string())

    @staticmethod
    def fit(
        texts: Iterable[str], size: int = 20_000, *, subwords: bool | None = None
    ) -> "Vocabulary":
        """Learn at most `size` ids, the three reserved ones included, frequent words first.

        Tokens are subwords if `subwords` is set; left out, if the texts' script calls for them.
        """
        texts = as_texts(texts)
        require_at_least(len(RESERVED) + 1, size=size)
        if not any(map(tokenize, texts)):
            raise ValueError("The texts hold no words. Pass texts with letters or digits in them.")
        if needs_subwords(texts) if subwords is None else subwords:
            return SubwordVocabulary(_learn_subwords(texts, size), main_scripts(texts))
        tokens = pa.chunked_array([rows.values for rows in _tokenize_all(texts)])
        words, counts = pc.value_counts(tokens)[1:].flatten()  # the first is the start token
        frequent = np.argsort(-counts.to_numpy(), kind="stable")[: size - len(RESERVED)]
        return Vocabulary([*RESERVED, *words.take(frequent).to_pylist()])

    def __len__(self) -> int:
        return len(self.tokens)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self):,} tokens>"

    def split(self, text: str) -> list[str]:
        """The tokens of one text, unknown ones spelled out, without the start token."""
        return tokenize(text)

    def ids(self, texts: Iterable[str]) -> list[NDArray[np.int32]]:
        """One unpadded row of ids per text. Each begins with START, so none is empty."""
        return list(self._look_up(as_texts(texts, allow_none=True)))

    def _look_up(self, texts: list[str]) -> Iterator[NDArray[np.int32]]:
        for rows in _tokenize_all(texts):
            ids = pc.index_in(rows.values, self._searchable).fill_null(UNKNOWN)
            yield from np.split(np.array(ids), rows.offsets.to_numpy()[1:-1])

    def encode(
        self,
        texts: Iterable[str],
        length: int | None = None,
        padding: Side = "post",
        truncating: Side = "pre",
    ) -> NDArray[np.int32]:
        """The ids of the texts as one array, (texts, length). See `pad` for the options."""
        return pad(self.ids(texts), length, padding, truncating)

    def decode(self, ids: ArrayLike) -> str:
        """The text of one row of ids, without its padding and start token."""
        row = np.asarray(ids)
        if row.ndim != 1:
            raise ValueError(f"Pass one row of ids, such as ids[0], not shape {row.shape}.")
        if row.size and (row.dtype.kind not in "iu" or row.min() < 0 or row.max() >= len(self)):
            raise ValueError(f"Pass ids that are whole numbers from 0 to {len(self) - 1}.")
        return self.join([self.tokens[i] for i in row if i not in (PADDING, START)])

    def join(self, tokens: list[str]) -> str:
        """The text that `split` cuts into these tokens."""
        return " ".join(tokens)

    @cached_property
    def is_word(self) -> NDArray[np.bool_]:
        """For each id, whether it is a word or part of one: not reserved, not bare punctuation."""
        return np.array([bool(tokenize(spelling)) for spelling in self._spellings])

    @cached_property
    def is_unknown(self) -> NDArray[np.bool_]:
        """For each id, whether it stands for something that the texts did not teach."""
        return np.arange(len(self)) == UNKNOWN

    def readable(self, ids: NDArray[np.int32]) -> NDArray[np.bool_]:
        """For each row of `ids`, (rows, steps), whether a model has anything to go by.

        It takes a known word. A number or an emoji counts only where nothing is unknown.
        """
        known_word = (self._has_letters & ~self.is_unknown)[ids].any(axis=-1)
        only_signs = self.is_word[ids].any(axis=-1) & ~self.is_unknown[ids].any(axis=-1)
        return np.asarray(known_word | only_signs)

    @cached_property
    def _has_letters(self) -> NDArray[np.bool_]:
        return np.array([any(map(str.isalpha, spelling)) for spelling in self._spellings])

    @cached_property
    def _spellings(self) -> list[str]:
        """What each id adds to a text. A reserved one adds nothing."""
        return [""] * len(RESERVED) + self.tokens[len(RESERVED) :]


class SubwordVocabulary(Vocabulary):
    """A vocabulary of frequent pieces of words, punctuation included. "▁" is a space.

    `scripts` are those that its texts were in. Left out, they are those of its pieces.
    """

    def __init__(self, model: bytes, scripts: list[str] | None = None) -> None:
        self.model = model
        self._pieces = sentencepiece.SentencePieceProcessor(model_proto=model)
        super().__init__([self._pieces.id_to_piece(i) for i in range(len(self._pieces))])
        self.scripts = main_scripts(self._spellings) if scripts is None else scripts

    def split(self, text: str) -> list[str]:
        return self._pieces.encode(_single_spaced(text), out_type=str)

    def _look_up(self, texts: list[str]) -> Iterator[NDArray[np.int32]]:
        for text in texts:
            yield np.array(self._pieces.encode(_single_spaced(text), add_bos=True), np.int32)

    def join(self, tokens: list[str]) -> str:
        return "".join(tokens).replace("▁", " ").strip()

    @cached_property
    def is_unknown(self) -> NDArray[np.bool_]:
        """Also a byte, or a piece of a script that the texts had only a few stray words of."""
        scripts = ({script_of(c) for c in piece if c.isalpha()} for piece in self._spellings)
        foreign = [bool(each) and each.isdisjoint(self.scripts) for each in scripts]
        ids = range(len(self))
        return np.array([foreign[i] or i == UNKNOWN or self._pieces.is_byte(i) for i in ids])

    @cached_property
    def _spellings(self) -> list[str]:
        pieces = self._pieces
        return [
            "" if pieces.is_control(i) or pieces.is_unknown(i) or pieces.is_byte(i) else token
            for i, token in enumerate(token.replace("▁", "") for token in self.tokens)
        ]


def _single_spaced(text: str) -> str:
    return " ".join(normalize(text).split())


def _learn_subwords(texts: list[str], size: int) -> bytes:
    require_at_least(8, size=size)
    lines = [_single_spaced(text) for text in texts]
    # A space is a token of its own, so a word is one piece whether or not a space precedes it.
    return train_sentencepiece(lines, size, size // 2 - 2, user_defined_symbols=["▁"], eos_id=-1)
