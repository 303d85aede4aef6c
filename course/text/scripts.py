"""Writing systems: which ones texts are in, and which need subwords."""

import random
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np
import regex

# Scripts that put no space between words.
HAN_AND_KANA = r"\p{Han}\p{Hiragana}\p{Katakana}"
UNSPACED = HAN_AND_KANA + r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
SHARE = 0.03  # from which a script counts as one that the texts are in


def sample_of(texts: Sequence[str], count: int = 2000) -> Sequence[str]:
    """At random, since every n-th text would miss a language that comes in turn with another."""
    return random.Random(0).sample(texts, count) if len(texts) > count else texts


def share_in(scripts: str, texts: Sequence[str]) -> float:
    """The share of a text's words that are in those scripts, averaged over the texts."""
    word = regex.compile(rf"[{scripts}]\S*")
    shares = (
        0 if text.isascii() else len(word.findall(text)) / max(1, len(text.split()))
        for text in sample_of(list(texts))
    )
    return float(np.fromiter(shares, float).mean())


def needs_subwords(texts: Sequence[str]) -> bool:
    """Whether spaces fail to mark 3% of the words or more. Korean glues particles on to them."""
    return share_in(rf"\p{{Hangul}}{UNSPACED}", texts) >= SHARE


def main_scripts(texts: Sequence[str]) -> list[str]:
    """The scripts that make up 3% or more of a text's letters, on average."""
    shares: dict[str, float] = {}
    for text in sample_of(texts, 4000):
        letters = Counter(map(script_of, filter(str.isalpha, text[:200])))
        for script, count in letters.items():
            shares[script] = shares.get(script, 0) + count / letters.total()
    return sorted(name for name, share in shares.items() if share >= SHARE * sum(shares.values()))


@cache
def script_of(letter: str) -> str:
    """Such as LATIN or HANGUL: Unicode begins the name of a letter with its script."""
    return unicodedata.name(unicodedata.normalize("NFKC", letter)[0], "?").split()[0]
