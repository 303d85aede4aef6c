"""Vocabularies for models that write. They have an end token, and subwords keep case too."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from course.arguments import as_texts, require_at_least
from course.text import RESERVED, SubwordVocabulary, Vocabulary
from course.text.scripts import main_scripts
from course.text.subwords import train_sentencepiece
from course.text.words import one_spelling, without_line_break_tags

END = len(RESERVED)  # the id that closes a text
END_TOKEN = "<end>"
FEWEST = 400  # the reserved ids and the 256 bytes take 260


def tidy(text: str) -> str:
    """One spelling for composed letters, apostrophes and spaces. Case and punctuation stay."""
    return " ".join(one_spelling(text).split())


def whole_characters(written: str) -> str:
    """What a model wrote, without any bytes that add up to no character."""
    return written.replace("\N{REPLACEMENT CHARACTER}", "").strip()


class PieceVocabulary(SubwordVocabulary):
    """Frequent pieces of words, where "▁" marks a word's start. `decode` undoes `ids` exactly.

    A character with no piece of its own is spelled in bytes, so nothing is ever unknown.
    """

    def split(self, text: str) -> list[str]:
        return self._pieces.encode(tidy(text), out_type=str)

    def _look_up(self, texts: list[str]) -> Iterator[NDArray[np.int32]]:
        for text in texts:
            yield np.array(self._pieces.encode(tidy(text), add_bos=True, add_eos=True), np.int32)

    def join(self, tokens: list[str]) -> str:
        return self._pieces.decode(self._pieces.piece_to_id(tokens))


def learn_pieces(texts: Iterable[str], size: int = 4000) -> PieceVocabulary:
    """Learn at most `size` ids by byte-pair encoding. Each row of ids runs from START to END."""
    require_at_least(FEWEST, size=size)
    lines = [tidy(text) for text in as_texts(texts)]
    if not any(lines):
        raise ValueError("The texts are all empty. Pass texts with words in them.")
    options = {"byte_fallback": True, "eos_id": END, "eos_piece": END_TOKEN}
    model = train_sentencepiece(lines, size, (size - 260) * 3 // 4, **options)
    return PieceVocabulary(model, main_scripts(lines))


def learn_words(texts: Iterable[str], size: int = 4000) -> Vocabulary:
    """The lower-case words of `Vocabulary.fit`, with an id for END among the `size`."""
    require_at_least(END + 2, size=size)
    words = Vocabulary.fit(texts, size - 1, subwords=False).tokens[END:]
    return Vocabulary([*RESERVED, END_TOKEN, *words])


def open_ids(vocabulary: Vocabulary, texts: list[str]) -> list[NDArray[np.int32]]:
    """A row from START to the last token, without END, for any kind of vocabulary."""
    if not isinstance(vocabulary, PieceVocabulary):
        return vocabulary.ids(texts)
    return [row[:-1] for row in vocabulary.ids(map(without_line_break_tags, as_texts(texts)))]


def closed_ids(
    vocabulary: Vocabulary,
    texts: list[str],
    longest: int,
    name: Callable[[int], str] = "Text {}".format,
) -> list[NDArray[np.int32]]:
    """A row from START to END for each text. One of over `longest` tokens is refused, by `name`."""
    rows = vocabulary.ids(texts)
    for position, row in enumerate(rows):
        if row[-1] != END:
            rows[position] = row = np.append(row, np.int32(END))
        if len(row) - 2 > longest:
            raise ValueError(
                f"{name(position)}, {texts[position][:30]!r}..., has {len(row) - 2:,} tokens, and "
                f"the limit is {longest:,}. Split it up: datasets.Texts(texts).sentences()"
            )
    return rows


def as_passed(part: list[str], passed: list[str], where: str) -> Callable[[int], str]:
    """Names a text of a shuffled `part` by its position among those that the caller `passed`."""

    def name(i: int) -> str:  # a part's text may have lost its full stop
        position = next(j for j, text in enumerate(passed) if text in (part[i], f"{part[i]}."))
        return f"Text {position} of {where}"

    return name
