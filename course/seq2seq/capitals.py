"""Capitals that only add emphasis. In subwords, GARE has nothing to do with gare."""

from collections.abc import Sequence

import regex

from course.text import Vocabulary
from course.text.scripts import sample_of

_IN_CAPITALS = regex.compile(r"\b\p{Lu}[\p{Lu}\p{M}]*\b")


def capitals_are_rare(texts: Sequence[str]) -> bool:
    """As in prose. In codes and formulas they are common, and mean something."""
    words = regex.findall(r"\p{L}{2,}", " ".join(sample_of(texts)))
    return 50 * sum(map(str.isupper, words)) < sum(map(str.islower, words))


def in_usual_case(sentence: str, vocabulary: Vocabulary) -> str:
    """Each word in capitals as the vocabulary knows it best: GARE as gare, and PARIS as Paris."""

    def pieces(word: str) -> int:
        return len(vocabulary.split(word))

    def usual(found: regex.Match[str]) -> str:
        word, is_first = found[0], found.start() == first
        best = word.capitalize() if is_first else min(word.lower(), word.capitalize(), key=pieces)
        # Among small letters, only a common word is emphasis. SNCF is a name.
        return best if all_over or pieces(best) == 1 < pieces(word) else word

    all_over = sentence.isupper()
    first = next((i for i, character in enumerate(sentence) if character.isalnum()), 0)
    return _IN_CAPITALS.sub(usual, sentence)
