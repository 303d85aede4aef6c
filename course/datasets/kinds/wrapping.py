"""Telling prose that was wrapped at a margin from texts that each have a line, and joining it."""

from collections.abc import Sequence
from itertools import pairwise

import regex

from course.text.scripts import HAN_AND_KANA

_LOOK = 2000  # lines
_NARROWEST = 20  # letters to a line
# These may be wrapped anywhere. Thai and its like have spaces between phrases, which must stay.
_UNSPACED = f"{HAN_AND_KANA}，、。"
_FIRST_WORD = regex.compile(rf"[^ {_UNSPACED}]*")
_NO_SPACE = regex.compile(rf"[{_UNSPACED}]{{2}}")
_END = regex.compile(r"""\p{Sentence_Terminal}[\p{Pe}\p{Pf}"'_*]*$""")
_KOREAN_END = regex.compile(r"[다요까죠네음함임듯어해ㄱ-ㅣ~^;]$")  # often written with no full stop
_INNER_END = regex.compile(r"""[^.][.!?][\p{Pf}"']* |[。！？].""")


def is_wrapped(lines: Sequence[str]) -> bool:
    """Whether these stripped lines end where they are full, and not where a text ends."""
    lines = lines[:_LOOK]
    breaks = [(line, after) for line, after in pairwise(lines) if line and after]
    if not breaks or (margin := _margin(lines)) < _NARROWEST:
        return False
    full = [(line, after) for line, after in breaks if _is_full(line, after, margin)]
    ended = sum(bool(_END.search(line) or _KOREAN_END.search(line)) for line, _ in full)
    capitals = sum(after[0].isupper() for _, after in full)
    if len(full) < 0.7 * len(breaks) or ended > len(full) / 2 or capitals > len(full) * 2 / 3:
        return False
    # Headlines and short reviews may all be of a length too. But only in prose do sentences run
    # on or end inside a line, and paragraphs end with a full stop.
    inner_ends = sum(len(_INNER_END.findall(line)) for line in lines)
    runs_on = any(line[0].isupper() and after[0].islower() for line, after in full)
    triples = zip(lines, lines[1:], [*lines[2:], ""], strict=False)
    stops = [
        bool(_END.search(line)) for before, line, after in triples if before and line and not after
    ]
    return inner_ends + runs_on + len(stops[1:]) > ended / 2 and sum(stops) >= len(stops) / 2


def paragraphs(lines: Sequence[str]) -> list[str]:
    """Stripped lines, with each full one joined to the next. A heading is short, so it stays."""
    margin, parts = _margin(lines[:_LOOK]), []
    for line, after in pairwise([*lines, ""]):
        if after and (_is_full(line, after, margin) or after[0].islower()):
            parts += [line, "" if not line or _NO_SPACE.match(line[-1] + after[0]) else " "]
        else:
            parts += [line, "\n"]
    return [*filter(None, "".join(parts).split("\n"))]


def _margin(lines: Sequence[str]) -> int:
    lengths = sorted(map(len, filter(None, lines))) or [0]
    return lengths[len(lengths) * 19 // 20]  # not the longest: an address may stick out


def _is_full(line: str, after: str, margin: int) -> bool:
    """Whether the next word would not have fitted, give or take wrapping by hand."""
    return len(line) + 1 + len(_FIRST_WORD.match(after)[0]) > 0.8 * margin
