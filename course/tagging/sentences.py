"""Cutting raw sentences into words, in the way of a tagger's training data."""

from collections.abc import Callable, Iterable, Sequence

import regex

from course.arguments import as_token_lists
from course.text.words import one_spelling

_WORD = regex.compile(
    r"""(?:https?://|www\.)\S*[\w/] | [\w.+-]+@[\w.-]*\w  # an address
    | (?:\p{L}\.){2,}                                     # U.S.
    | \w+(?:[-'&]\w+|(?<=\d)[.,:/]\d+)*                   # follow-up, don't, 3,141.5
    | (\p{P})\1* | (?!\s)\X                               # an ellipsis; any other sign""",
    regex.VERBOSE,
)
_CLITIC = regex.compile(r"(?i)(.+?)(n't|'(?:s|m|d|re|ve|ll))")


def words_of(text: str, seen: set[str]) -> list[str]:
    """Punctuation stands apart. `seen` decides about "Mr." and "n't", and about characters."""
    text = " ".join(one_spelling(text).split())
    if all(len(word) == 1 for word in seen):  # as for Korean entities
        return [character for character in text if character != " " or " " in seen]
    words: list[str] = []
    for match in _WORD.finditer(text):
        word, start = match[0], match.start()
        inner_stop = word == "." and words and text[start - 1] != " " and match.end() < len(text)
        if inner_stop and f"{words[-1]}.".lower() in seen:
            words[-1] += "."
        elif (parts := _CLITIC.fullmatch(word)) and parts[2].lower() in seen:
            words += parts.groups()
        else:
            words.append(word)
    return words


def as_sentences(
    sentences: Iterable[str | Sequence[str]], split: Callable[[str], list[str]]
) -> list[list[str]]:
    if isinstance(sentences, str):
        raise TypeError(f"Pass a list of sentences, not one string: [{sentences[:30]!r}]")
    if not isinstance(sentences, Iterable) or hasattr(sentences, "columns"):
        raise TypeError(f"Pass a list of sentences, not a {type(sentences).__name__}.")
    given = list(sentences)
    cut = as_token_lists(split(each) if isinstance(each, str) else each for each in given)
    if len(given) > 1 and all([each] == words for each, words in zip(given, cut, strict=True)):
        raise TypeError(
            f"Each item is one word. Pass whole sentences, or a list of lists: [{given[:4]!r}]"
        )
    return cut
