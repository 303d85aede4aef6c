"""Reading tagged sentences from CoNLL-U, or from a table with one word in each row."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from course.arguments import require_one_of
from course.datasets.grids import grids
from course.datasets.tables import Table
from course.datasets.tagged import Tagged
from course.paths import FilePath

WORD = ("word", "token", "form", "단어", "토큰", "형태소")
TAG = ("tag", "pos", "upos", "label", "품사", "태그")
SENTENCE = ("sentence", "sentence id", "sent id", "sentence no", "문장", "문장 번호", "문장 id")
_CONLLU_WORD = re.compile(r"^1(\t[^\t\n]*){9}", re.MULTILINE)
_CONLLU_TAGS = {"upos": 3, "xpos": 4}
_NOT_A_WORD = re.compile(r"\d+[-.]\d+")  # a range such as 1-2, or an empty node such as 8.1

Token = tuple[bool, str, str]  # whether it starts a sentence, the word, its tag


def read_tagged(
    path: FilePath,
    word: str | None = None,
    tag: str | None = None,
    *,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Tagged:
    """Tagged sentences from CoNLL-U, where `tag` is "upos" (the default) or "xpos", or a table.

    In a table, a column named "sentence" says where sentences start. Without one, empty rows do.
    """
    file, skipped = Path(path).expanduser(), {}
    readings = grids(file, encoding, sheet)
    text = readings[0].text
    if file.suffix.lower() == ".conllu" or _CONLLU_WORD.search(text, endpos=100_000):
        tokens = list(_conllu(file, unicodedata.normalize("NFC", text), (tag or "upos").lower()))
    else:
        table = Table(file, readings, {"word": (word, WORD), "tag": (tag, TAG)}, header)
        tokens = list(_table(table))
        skipped = table.skipped.report(file)
    if not tokens:
        raise ValueError(f"{file} holds no tagged words.")
    starts = [i for i, (is_first, _, _) in enumerate(tokens) if is_first or not i]
    sentences = [tokens[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)]
    words = [[form for _, form, _ in sentence] for sentence in sentences]
    tags = [[label for _, _, label in sentence] for sentence in sentences]
    tagged = Tagged(words, tags, name=file.name)
    tagged.skipped = skipped
    return tagged


def _conllu(file: Path, text: str, tag: str) -> Iterator[Token]:
    require_one_of(_CONLLU_TAGS, tag=tag)
    for number, line in enumerate(text.split("\n"), start=1):
        cells = line.strip().split("\t")
        if not cells[0] or cells[0].startswith("#") or _NOT_A_WORD.fullmatch(cells[0]):
            continue
        if len(cells) != 10 or not cells[0].isdecimal():
            raise ValueError(
                f"{file}, row {number}: CoNLL-U needs a word's number and nine more columns, "
                f"separated by tabs. This row has {len(cells)}, and begins {cells[0][:30]!r}."
            )
        if cells[_CONLLU_TAGS[tag]] == "_":
            raise ValueError(f"{file}, row {number}: {cells[1]!r} has no {tag} tag.")
        yield cells[0] == "1", cells[1], cells[_CONLLU_TAGS[tag]]


def _table(table: Table) -> Iterator[Token]:
    current, after_gap = "", False
    for number, (word, tag, *sentence) in table.rows(optional=SENTENCE):
        if not word and not tag:
            after_gap = not sentence
            if sentence:
                table.skipped.add("empty rows", number)
            continue
        if not word or not tag:
            missing = "tag" if word else "word"
            raise table.error(number, f"{word or tag!r} has no {missing} in a column of its own.")
        name = "".join(sentence) or current  # some files name a sentence on its first row only
        yield after_gap or name != current, word, tag
        current, after_gap = name, False
