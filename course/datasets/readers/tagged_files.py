"""Reading tagged sentences from the CoNLL family, or from a table of words or of sentences."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from course.datasets.kinds.tagged import Tagged
from course.datasets.readers import roles
from course.datasets.readers.conll import CONLLU, with_conll
from course.datasets.readers.decoding import OTHER_WAY, clean
from course.datasets.readers.formats import PathOrFrame, open_data
from course.datasets.readers.grids import TOP, Row
from course.datasets.readers.headers import matches
from course.datasets.readers.labels import class_name
from course.datasets.readers.request import Column, Request
from course.datasets.readers.tables import LIST, Table, reported

Sentence = tuple[list[str], list[str]]  # its words, and their tags
_LONGEST = 500  # words in a file that marks no sentences


def read_tagged(
    path: PathOrFrame,
    word: Column = None,
    tag: Column = None,
    *,
    header: bool | None = None,
    extra: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Tagged:
    """Tagged sentences from a CoNLL file, a table or a DataFrame, with a word or a sentence a row.

    `word` and `tag` are names or positions of columns. In CoNLL-U, `tag` is "upos" by default, or
    "xpos". A column named "sentence" says where sentences start. Without one, empty rows do.
    """
    data = with_conll(open_data(path, encoding, sheet, keep_spaces=extra == "join"))
    table = Table(data, Request(roles.TAGGED, header, word=word, tag=tag), extra)
    sentence = [i for i in matches(table.names, roles.SENTENCE) if i not in table.columns]
    table.columns += sentence[:1]
    rows = table.rows(keep_spaces=True)
    top = [*islice(rows, TOP)]
    read = _from_sentences if _holds_sentences(top) else _from_words
    sentences = [*read(table, chain(top, rows))]
    if not sentences:
        raise ValueError(f"{table.grid.name} holds no tagged words.")
    if len(sentences) == 1 and len(sentences[0][0]) > _LONGEST:
        raise ValueError(
            f"{table.grid.name} does not say where its sentences start. Put an empty row between "
            f'them, or number them in a column named "sentence". {OTHER_WAY}'
        )
    words, tags = zip(*sentences, strict=True)
    return reported(Tagged(words, tags, name=data.name), table.skipped)


def _holds_sentences(rows: list[Row]) -> bool:
    """A word may be "New York", and a tag "proper noun", but not in most rows, or always both."""
    filled = [cells for _, cells in rows if cells[0].strip() and cells[1]]
    words, tags = (sum(" " in cells[i] for cells in filled) for i in (0, 1))
    are_lists = all(LIST.fullmatch(cells[0]) for cells in filled)
    return are_lists or words > len(filled) * 2 / 3 or 0 < words == tags


def _from_sentences(table: Table, rows: Iterable[Row]) -> Iterator[Sentence]:
    for number, cells in rows:
        words, tags = map(_items, cells[:2])
        if len(words) != len(tags):
            raise table.error(
                number,
                f"a sentence needs one tag for each word. {cells[0][:30]!r} has {len(words)} "
                f"words, and {cells[1][:30]!r} has {len(tags)} tags.",
            )
        if words:
            yield words, tags
        else:
            table.skipped["empty rows"].append(number)


def _items(cell: str) -> list[str]:
    """The items of a list as pandas writes it, or else what stands between spaces."""
    if cell.startswith("[") and cell.endswith("]"):
        with suppress(ValueError, SyntaxError, TypeError):
            return [clean(str(item)) or " " for item in ast.literal_eval(cell)]
    return cell.split()


def _from_words(table: Table, rows: Iterable[Row]) -> Iterator[Sentence]:
    words: list[str] = []
    tags: list[str] = []
    current, unset = "", "_" if table.names == CONLLU else ""
    for number, (word, tag, *sentence) in rows:
        # Some files name a sentence on its first row only.
        name = (sentence[0] or current) if sentence else current
        is_new = name != current and class_name(name) != class_name(current)  # 1.0 is 1
        if words and (is_new or not (word or tag or sentence)):
            yield words, tags
            words, tags = [], []
        current = name
        if word and tag in ("", unset):
            raise table.error(number, f"{word!r} has no tag in a column of its own.")
        if word:
            words.append(word)
            tags.append(tag)
        elif tag or sentence:
            table.skipped["rows with no word" if tag else "empty rows"].append(number)
    if words:
        yield words, tags
