"""What the columns that each reader needs are usually called, and what they look like."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import regex

from course.datasets.readers.labels import is_usual_label

Columns = Sequence[Sequence[str]]  # the first cells of each
Guess = tuple[list[int], bool]  # the likeliest positions, and whether to take them without asking

TEXT = (
    "text", "texts", "review", "reviews", "review text", "document", "sentence", "comment",
    "content", "message", "tweet", "body", "리뷰", "문장", "내용", "본문", "댓글", "텍스트", "후기",
)  # fmt: skip
LABEL = (
    "label", "labels", "sentiment", "class", "category", "polarity", "target",
    "라벨", "레이블", "감정", "감성", "분류", "긍부정",
)  # fmt: skip
SOURCE = ("source", "src", "input", "question", "q", "원문", "입력", "질문")
TARGET = ("target", "tgt", "translation", "output", "answer", "a", "번역", "번역문", "출력", "답변")
WORD = ("word", "words", "token", "tokens", "form", "단어", "토큰", "형태소")
TAG = ("tag", "tags", "pos", "upos", "ner tags", "label", "labels", "품사", "태그")
SENTENCE = (
    "sentence", "sentence id", "sentence idx", "sent id", "sentence no",
    "문장", "문장 번호", "문장 id",
)  # fmt: skip
LANGUAGES = (
    "english", "french", "korean", "german", "spanish", "japanese", "chinese", "français",
    "en", "fr", "ko", "kr", "de", "es", "ja", "zh", "eng", "fra", "kor",
    "영어", "한국어", "프랑스어",
)  # fmt: skip
ENTITY_TAG = regex.compile(r"O|[BIESLU]-.+")
_END = regex.compile(r"\p{Sentence_Terminal}\W*$")


class Roles(NamedTuple):
    """The columns that a reader needs."""

    names: Mapping[str, Sequence[str]]  # for each argument, the usual names of its column
    guess: Callable[[Columns], Guess]
    often_bare: bool = False  # whether text files of this kind usually have no header
    advice: str = ""  # for a file that is no such table


def _is_credit(cells: Sequence[str]) -> bool:
    return all(cell.startswith(("CC-BY", "CC0", "http")) for cell in cells)


def _wordiest(columns: Columns) -> int:
    def letters(i: int) -> int:
        texts = (cell for cell in set(columns[i]) if not is_usual_label(cell))
        return 0 if _is_credit(columns[i]) else sum(map(str.isalpha, "".join(texts)))

    return max(range(len(columns)), key=letters)


def _text(columns: Columns) -> Guess:
    return [_wordiest(columns)], len(columns) == 1


def _text_and_label(columns: Columns) -> Guess:
    text = _wordiest(columns)
    others = [
        i
        for i, cells in enumerate(columns)
        if i != text and (len(set(cells)) > 1 or is_usual_label(cells[0]) or len(columns) == 2)
    ]
    label = min(others, key=lambda i: (len(set(columns[i])), len(columns[i][0])), default=1)
    return [text, label], (text, label) == (0, 1)


def _source_and_target(columns: Columns) -> Guess:
    def prose(i: int) -> tuple[bool, ...]:
        cells = columns[i]
        ended, spaced = sum(map(bool, map(_END.search, cells))), sum(" " in c for c in cells)
        are_ids = all(cell[-1:].isdecimal() for cell in cells)
        return not _is_credit(cells), ended > len(cells) / 2, spaced > len(cells) / 2, not are_ids

    best = sorted(sorted(range(len(columns)), key=prose, reverse=True)[:2])
    return best, best == [0, 1]


def _word_and_tag(columns: Columns) -> Guess:
    """As in CoNLL, the word comes first, or after its number, and the tag last."""
    entities = [i for i, cells in enumerate(columns) if all(map(ENTITY_TAG.fullmatch, cells))]
    last = len(columns) - 1
    if last > 1 and all(map(str.isdecimal, columns[0])):  # remarks may follow the tag
        return [1, 2], last == 2 or 2 in entities
    if entities and last not in entities:
        return [int(entities[0] == 0), entities[0]], False
    return [0, last], last == 1 or any(map(str.isalpha, "".join(columns[last])))


TEXTS = Roles({"text": TEXT}, _text, advice="For whole lines, pass wrapped=False. ")
REVIEWS = Roles({"text": TEXT, "label": LABEL}, _text_and_label)
PAIRS = Roles(
    {"source": SOURCE, "target": TARGET},
    _source_and_target,
    often_bare=True,
    advice='If each language has a file of its own, pass both: read_pairs(("a.ko", "a.en")). ',
)
TAGGED = Roles({"word": WORD, "tag": TAG}, _word_and_tag, often_bare=True)
