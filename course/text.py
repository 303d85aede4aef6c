"""From text to rows of integers, and back."""

import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
import sentencepiece
from numpy.typing import ArrayLike, NDArray

from course.arguments import as_texts, require_at_least, require_one_of

PADDING, START, UNKNOWN = 0, 1, 2
RESERVED = ("<pad>", "<start>", "<unk>")

Side = Literal["pre", "post"]

_LINE_BREAK_TAG = re.compile(r"<br ?/?>")
_QUOTE_MARK = re.compile(r"'(?:(?<![^\s']')|(?![^\s']))")  # an apostrophe that is not inside a word
# Scripts that put no space between words, or that glue particles and endings on to them.
_NEEDS_SUBWORDS = regex.compile(
    r"[\p{Hangul}\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
)


class _PunctuationToSpaces(dict[int, str]):
    """A table for `str.translate` that covers all of Unicode, filled in as characters turn up."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if character in "\N{VARIATION SELECTOR-16}\N{SOFT HYPHEN}\N{ZERO WIDTH NON-JOINER}":
            self[code] = ""  # invisible, and no boundary between words
        elif category[0] in "LMN" or character == "'":  # letters, their marks, and digits
            self[code] = character
        else:
            self[code] = f" {character} " if category == "So" else " "  # an emoji is a word
        return self[code]


_PUNCTUATION_TO_SPACES = _PunctuationToSpaces()
_FOR_BYTES = bytes(ord(_PUNCTUATION_TO_SPACES[code]) if code < 128 else code for code in range(256))
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")


def _without_punctuation(text: str) -> str:
    """Apply the table: to ASCII as bytes, which is many times faster, and to the rest as text."""
    if not text.isascii():
        text = _BEYOND_ASCII.sub(lambda run: run[0].translate(_PUNCTUATION_TO_SPACES), text)
    return _QUOTE_MARK.sub(" ", text.encode().translate(_FOR_BYTES).decode())


def normalize(text: str) -> str:
    """Give one spelling to texts that a reader would call the same."""
    text = unicodedata.normalize("NFC", text.lower())  # macOS saves 한 as three letters
    return _LINE_BREAK_TAG.sub(" ", text.replace("’", "'"))


def tokenize(text: str) -> list[str]:
    """Split a text into lower-case words. Punctuation goes; the apostrophe of "don't" stays."""
    return _without_punctuation(normalize(text)).split()


def _tokenize_all(texts: list[str]) -> Iterator[pa.ListArray]:
    """The start token and the words of each text, in Arrow: no Python string is made per word."""
    for first in range(0, len(texts), 4096):
        cleaned = map(_without_punctuation, map(normalize, texts[first : first + 4096]))
        lines = [f"{RESERVED[START]} {text}".rstrip() for text in cleaned]
        yield pc.ascii_split_whitespace(pa.array(lines, pa.large_string()))


def pad(
    rows: Sequence[Sequence[int] | NDArray[np.int32]],
    length: int | None = None,
    padding: Side = "post",
    truncating: Side = "pre",
) -> NDArray[np.int32]:
    """Make rows of ids equally long: (rows, length), by default as long as the longest.

    `padding` is the side that gets zeros, and `truncating` the side that loses ids.
    """
    require_one_of(("pre", "post"), padding=padding, truncating=truncating)
    if length is None:
        length = max(map(len, rows), default=1)
    require_at_least(1, length=length)
    table = np.full((len(rows), length), PADDING, dtype=np.int32)
    for target, row in zip(table, rows, strict=True):
        kept = row[-length:] if truncating == "pre" else row[:length]
        first = length - len(kept) if padding == "pre" else 0
        target[first : first + len(kept)] = kept
    return table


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
            return SubwordVocabulary(_learn_subwords(texts, size))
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
        return self._join([self.tokens[i] for i in row if i not in (PADDING, START)])

    def _join(self, tokens: list[str]) -> str:
        return " ".join(tokens)

    @cached_property
    def is_word(self) -> NDArray[np.bool_]:
        """For each id, whether it is a word or part of one: not reserved, not bare punctuation."""
        words = [bool(tokenize(self._join([token]))) for token in self.tokens[len(RESERVED) :]]
        return np.array([False] * len(RESERVED) + words)


class SubwordVocabulary(Vocabulary):
    """A vocabulary of frequent pieces of words, punctuation included. "▁" is a space."""

    def __init__(self, model: bytes) -> None:
        self.model = model
        self._pieces = sentencepiece.SentencePieceProcessor(model_proto=model)
        super().__init__([self._pieces.id_to_piece(i) for i in range(len(self._pieces))])

    def split(self, text: str) -> list[str]:
        return self._pieces.encode(_single_spaced(text), out_type=str)

    def _look_up(self, texts: list[str]) -> Iterator[NDArray[np.int32]]:
        for text in texts:
            yield np.array(self._pieces.encode(_single_spaced(text), add_bos=True), np.int32)

    def _join(self, tokens: list[str]) -> str:
        return "".join(tokens).replace("▁", " ").strip()


def needs_subwords(texts: Sequence[str]) -> bool:
    """Whether spaces fail to mark the words in a quarter or more of the texts."""
    sample = texts[:: max(1, len(texts) // 500)]
    return np.mean([bool(_NEEDS_SUBWORDS.search(text)) for text in sample]).item() >= 0.25


def _single_spaced(text: str) -> str:
    return " ".join(normalize(text).split())


def _learn_subwords(texts: list[str], size: int) -> bytes:
    require_at_least(8, size=size)
    lines = [_single_spaced(text) for text in texts]
    # A space is a token of its own, so a word is one piece whether or not a space precedes it.
    return train_sentencepiece(lines, size, size // 2 - 2, user_defined_symbols=["▁"], eos_id=-1)


def train_sentencepiece(lines: list[str], size: int, characters: int, **options: Any) -> bytes:
    """Train in memory: sentencepiece never sees a path, so no folder name can trip it.

    Only the commonest `characters` get an id of their own, which leaves ids for longer pieces.
    """
    counted = Counter(chain.from_iterable(lines)).most_common()
    rare = {ord(character): " " for character, _ in counted[characters:]}
    # The trainer's cost per round grows with the length of a line, and Thai has few spaces.
    pieces_of_lines = (
        line[first : first + 1000].translate(rare)
        for line in lines
        for first in range(0, len(line), 1000)
    )
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=pieces_of_lines,
        model_writer=model,
        model_type="bpe",
        vocab_size=size,
        hard_vocab_limit=False,  # a small corpus may hold fewer pieces than asked for
        character_coverage=1.0,
        normalization_rule_name="identity",
        pad_id=PADDING,
        bos_id=START,
        unk_id=UNKNOWN,
        bos_piece=RESERVED[START],
        minloglevel=2,
        **options,
    )
    return model.getvalue()
