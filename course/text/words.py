"""From text to words."""

import re
import unicodedata
from collections.abc import Iterable

_LINE_BREAK_TAG = re.compile(r"<br ?/?>")
_QUOTE_MARK = re.compile(r"'(?:(?<![^\s']')|(?![^\s']))")  # an apostrophe that is not inside a word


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


def without_punctuation(text: str) -> str:
    """Apply the table: to ASCII as bytes, which is many times faster, and to the rest as text."""
    if not text.isascii():
        text = _BEYOND_ASCII.sub(lambda run: run[0].translate(_PUNCTUATION_TO_SPACES), text)
    return _QUOTE_MARK.sub(" ", text.encode().translate(_FOR_BYTES).decode())


def one_spelling(text: str) -> str:
    """Compose letters, since macOS saves 한 as three, and make the two apostrophes one."""
    return unicodedata.normalize("NFC", text).replace("’", "'")


def without_line_break_tags(text: str) -> str:
    return _LINE_BREAK_TAG.sub(" ", text)


def normalize(text: str) -> str:
    """Make texts equal that a reader would call the same."""
    return without_line_break_tags(one_spelling(text.lower()))


class Tokens(list[str]):
    """The tokens that a model read. `unknown` marks some; `cut` earlier ones were left out."""

    def __init__(self, tokens: Iterable[str], unknown: Iterable[bool] = (), cut: int = 0) -> None:
        super().__init__(tokens)
        self.unknown, self.cut = list(unknown), cut


def tokenize(text: str) -> list[str]:
    """Split a text into lower-case words. Punctuation goes; the apostrophe of "don't" stays."""
    return without_punctuation(normalize(text)).split()
