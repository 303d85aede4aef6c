"""French and English pairs as people might have typed them, and with other names and numbers.

Tatoeba has one man, Tom, and few digits. A translator learns to copy a name or a number only if it
cannot guess it, so each pass over the pairs gets new ones.
"""

import random
import unicodedata
from collections.abc import Iterator

import regex

from course.datasets import Pairs
from course.pieces import tidy

Pair = tuple[str, str]

_NAME = regex.compile(r"\b\p{Lu}\p{Ll}{2,}\b")
_LONG_WORD = regex.compile(r"\b\p{Ll}{5,}\b")
_DIGITS = regex.compile(r"\d+")
_TIME = regex.compile(r"\b\d\d? ?[h:] ?\d\d\b")
_GROUPED = regex.compile(r"\d[ ,.:/-]\d|\d\p{L}")  # such as 10,000 or 3rd
_COUNTS = {
    **{"deux": "two", "trois": "three", "quatre": "four", "cinq": "five", "six": "six"},
    **{"sept": "seven", "huit": "eight", "dix": "ten", "onze": "eleven", "douze": "twelve"},
    **{"treize": "thirteen", "quinze": "fifteen", "vingt": "twenty", "trente": "thirty"},
}
# "Les deux" and "vingt et un" cannot take digits.
_COUNT = regex.compile(
    rf"(?<![\w-]|\b(?:les|tous|toutes|vous|nous) )({'|'.join(_COUNTS)})(?![\w-]| et un)"
)
_ONSETS = [*"bcdfghjklmnprstvwxyz", "", "", "", "ch", "sh", "zh", "kh", "ng", "br", "kr", "st", "q"]
_VOWELS = [*"aaaeeiiioouuyéèëï", "ae", "ai", "ao", "eo", "ia", "oo", "ou", "ua", "ye"]
_CODAS = [*[""] * 12, *"nnnrlmskdth", "ng", "sk", "ll", "nn", "tz"]


class Variations:
    def __init__(self, pairs: Pairs) -> None:
        every = zip(map(tidy, pairs.sources), map(tidy, pairs.targets), strict=True)
        # A pair that spells out the other side's digits would teach the model to change numbers.
        self.pairs = [
            (french, english)
            for french, english in every
            if _digits(french) <= _digits(english) or _has_time((french, english))
        ]
        self.words = sorted({*_LONG_WORD.findall(" ".join([*pairs.sources, *pairs.targets]))})

    def draw(self, seed: int) -> Iterator[Pair]:
        """Every pair once, perhaps changed, and more copies of those with numbers or places."""
        self._random = random.Random(seed)
        for pair in self.pairs:
            yield self._typed(self._renamed(pair))
            if _DIGITS.search(pair[0]) or _COUNT.search(pair[0]):
                for _ in range(4 if _DIGITS.search(pair[0]) else 1):
                    yield self._typed(self._renamed(self._renumbered(pair)))
            elif _shared(_NAME, pair) - {"Tom", "Mary"}:
                yield self._typed(self._renamed(pair, share=1))

    def _sometimes(self, share: float) -> bool:
        return self._random.random() < share

    def _renamed(self, pair: Pair, share: float = 0.5) -> Pair:
        for name in sorted(_shared(_NAME, pair)):
            if self._sometimes(share):
                pair = _swapped(pair, (name, name), (self._name(),) * 2)
        for old in (("Il", "He"), ("Elle", "She"), ("Marie", "Mary")):
            in_both = all(f"{word} " in side for word, side in zip(old, pair, strict=True))
            if in_both and self._sometimes(share if old[0] == "Marie" else 0.15):
                pair = _swapped(pair, old, (self._name(),) * 2)
        if self._sometimes(0.15) and (words := sorted(_shared(_LONG_WORD, pair))):
            word = self._random.choice(words)  # so that an unknown word is copied, not guessed
            pair = _swapped(pair, (word, word), (self._word(),) * 2)
        return pair

    def _word(self) -> str:
        choice = self._random.choice
        if self._sometimes(0.5):  # the start of one real word, and the end of another
            first, second = (choice(self.words) for _ in range(2))
            return first[: self._random.randint(2, 5)] + second[-self._random.randint(1, 5) :]
        count = choice((1, 2, 2, 2, 3, 3))
        word = "".join(choice(_ONSETS) + choice(_VOWELS) + choice(_CODAS) for _ in range(count))
        return word if len(word) > 2 else self._word()

    def _name(self) -> str:
        name = self._word()[:4].upper() if self._sometimes(0.03) else self._word().capitalize()
        return name + self._random.choice("  -") + self._name() if self._sometimes(0.15) else name

    def _renumbered(self, pair: Pair) -> Pair:
        draw, choice = self._random.randrange, self._random.choice
        french, english = pair
        if _has_time(pair):
            hour, minute = draw(24), f"{choice((0, 15, 30, 45, draw(60), draw(60))):02}"
            french = _TIME.sub(f"{hour}{choice(('h', 'h', ' h ', ':'))}{minute}", french, 1)
            return french, _TIME.sub(f"{hour}:{minute}", english, 1)
        if _GROUPED.search(f"{french} {english}"):  # each group keeps its length
            new = {
                old: str(draw(10 ** (len(old) - 1), 10 ** len(old)))
                for old in sorted(_digits(french))
            }
            first, second = (
                _DIGITS.sub(lambda old: new.get(old[0], old[0]), side) for side in pair
            )
            return first, second
        counts = [(word, _COUNTS[word]) for word in _COUNT.findall(french)]
        for old in [*((digits, digits) for digits in sorted(_digits(french))), *counts]:
            pair = _swapped(pair, old, self._number())
        return regex.sub(r"(?<=\b\d\d?) heures\b", choice(("h", " heures")), pair[0]), pair[1]

    def _number(self) -> Pair:
        draw, choice = self._random.randrange, self._random.choice
        number = draw(2, 10 ** choice((1, 2, 2, 2, 3, 3, 4, 4, 5, 6)))
        if self._sometimes(0.1):
            decimals = choice((draw(1, 10), draw(10, 100)))
            return f"{number % 1000},{decimals}", f"{number % 1000}.{decimals}"
        number = choice((number, number, number, number * 10, number * 100, draw(1000, 2100)))
        if self._sometimes(0.3):
            return f"{number:,}".replace(",", " "), f"{number:,}"
        return str(number), str(number)

    def _typed(self, pair: Pair) -> Pair:
        """The French in a hurry: without capitals, accents or its last mark."""
        french, english = pair
        if self._sometimes(0.12):
            french = french.lower() if self._sometimes(0.5) else french.capitalize()
        if self._sometimes(0.04):
            french = regex.sub(r"\p{Mn}", "", unicodedata.normalize("NFD", french))
        if self._sometimes(0.06):
            french, english = french.rstrip(" .?!"), english.removesuffix(".")
        return french, english


def _has_time(pair: Pair) -> bool:
    return all(map(_TIME.search, pair))


def _digits(text: str) -> set[str]:
    return set(_DIGITS.findall(text))


def _shared(pattern: regex.Pattern[str], pair: Pair) -> set[str]:
    return set(pattern.findall(pair[0])) & set(pattern.findall(pair[1]))


def _swapped(pair: Pair, old: Pair, new: Pair) -> Pair:
    """With a new word for an old one on each side, provided that each side has it just once."""
    parts = [regex.split(rf"\b{word}\b", side) for word, side in zip(old, pair, strict=True)]
    if any(len(each) != 2 for each in parts):
        return pair
    (before, after), english = parts
    if new[0][0] in "AEIOUÉaeioué":  # "de Tom", but "d'Ahmed"
        before = regex.sub(r"\b(d|qu)e $", r"\1'", before)
    return before + new[0] + after, new[1].join(english)
