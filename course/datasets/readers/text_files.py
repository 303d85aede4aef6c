"""Reading labelled texts, sentence pairs and plain text from files as people really save them.

Each result has `.skipped`, which counts by cause whatever was left out.
"""

import os
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from operator import not_
from pathlib import Path

from course.datasets.kinds import wrapping
from course.datasets.kinds.pairs import Pairs
from course.datasets.kinds.reviews import MOST_CLASSES, Reviews
from course.datasets.kinds.texts import Texts
from course.datasets.readers import roles
from course.datasets.readers.decoding import DROP_ROWS, clean, read_text
from course.datasets.readers.formats import Opened, PathOrFrame, as_file, open_aligned, open_data
from course.datasets.readers.headers import find_headers
from course.datasets.readers.labels import class_name, missing_marks, numbered
from course.datasets.readers.litter import is_litter
from course.datasets.readers.request import Column, Request
from course.datasets.readers.tables import LIST, Skipped, Table, reported
from course.paths import FilePath


def read_reviews(
    path: PathOrFrame,
    text: Column = None,
    label: Column = None,
    *,
    header: bool | None = None,
    extra: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Reviews:
    """Labelled texts from a table, a DataFrame, or a folder of .txt files for each class.

    `text` and `label` are the names of the columns, or their positions from 0, where they do not
    have the usual names. `header=False` says that the first row is data. A row with too many cells
    is refused, unless `extra` is "join" (they are part of the text) or "ignore".
    """
    if isinstance(path, str | os.PathLike) and (root := as_file(path)).is_dir():
        return _read_folders(root, encoding)
    data = open_data(path, encoding, sheet, keep_spaces=extra == "join")
    table = Table(data, Request(roles.REVIEWS, header, text=text, label=label), extra)
    rows, (texts, labels) = table.complete_columns()
    if marks := missing_marks(set(labels)):
        kept = [cell not in marks for cell in labels]
        table.skipped["rows with no label"] += compress(rows, map(not_, kept))
        rows = [*compress(rows, kept)]
        texts, labels = [*compress(texts, kept)], [*compress(labels, kept)]
    return reported(_as_reviews(texts, labels, data.name, table.grid.name, rows), table.skipped)


def _as_reviews(
    texts: list[str], labels: list[str], name: str, where: str, places: Sequence[int | Path]
) -> Reviews:
    """Number the classes, and refuse labels that look like a slip."""
    unit = "row " * (not isinstance(places[0], Path))
    numbers, classes = numbered(labels)
    counts = Counter(numbers)
    if not 2 <= len(classes) <= min(MOST_CLASSES, max(2, len(set(texts)))):
        raise ValueError(
            f"{where} has {len(classes):,} different labels, such as {labels[0][:30]!r}, for texts "
            f"such as {texts[0][:30]!r}. Are these the right columns? Pass text=... and "
            f"label=..., with 2 to {MOST_CLASSES:,} classes, and no more classes than texts."
        )
    if several := next((label for label in set(labels) if LIST.fullmatch(label)), None):
        raise ValueError(
            f"{where}, {unit}{places[labels.index(several)]}: it has the labels {several[:60]}, "
            "and a classifier takes one for each text. Choose them in a DataFrame, and pass that."
        )
    if len(classes) > 2 and min(counts.values()) == 1 and max(counts.values()) >= 5:
        lone = numbers.index(min(counts, key=counts.__getitem__))
        raise ValueError(
            f"{where}, {unit}{places[lone]}: no other text has the label {labels[lone][:30]!r}. "
            f"Correct it, or add more texts of that class. {DROP_ROWS}"
        )
    return Reviews(texts, numbers, classes, name)


def _read_folders(root: Path, encoding: str | None) -> Reviews:
    texts, skipped = {}, Skipped(list)
    for file in sorted(root.rglob("*")):
        place = file.relative_to(root)
        if file.is_dir() or is_litter(place.as_posix(), or_hidden=True):
            continue
        if len(place.parts) < 2 or file.suffix.lower() != ".txt":
            skipped["files other than a class's .txt files"].append(place)
        elif text := clean(read_text(file, encoding)):
            texts[place] = text
        else:
            skipped["empty files"].append(place)
    labels = [place.parts[0] for place in texts]
    inner = map(class_name, {place.parts[1] for place in texts if place.parts[2:]})
    if len(set(labels)) < 2 or {"negative", "positive"} & {*inner}:  # as under train and test
        raise ValueError(
            f"{root} has .txt files in the folders {sorted(set(labels))}. Pass a folder that "
            "holds one folder for each class, such as pos and neg."
        )
    reviews = _as_reviews([*texts.values()], labels, root.resolve().name, str(root), [*texts])
    return reported(reviews, skipped)


def read_pairs(
    path: PathOrFrame | tuple[FilePath, FilePath],
    source: Column = None,
    target: Column = None,
    *,
    header: bool | None = None,
    extra: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Pairs:
    """Sentence pairs from two columns of a table or a DataFrame, or from two aligned files.

    `source` and `target` are names or positions of columns. A .txt or .tsv file needs no header
    if its first two columns are the sentences. Aligned files go in as `("a.ko", "a.en")`.
    """
    if isinstance(path, tuple | list):
        data = open_aligned(path, encoding)
    else:
        data = open_data(path, encoding, sheet)
    table = Table(data, Request(roles.PAIRS, header, source=source, target=target), extra)
    _, (sources, targets) = table.complete_columns()
    return reported(Pairs(sources, targets, data.name), table.skipped)


def read_texts(
    path: PathOrFrame,
    text: Column = None,
    *,
    header: bool | None = None,
    extra: str | None = None,
    wrapped: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Texts:
    """Plain text: the `text` column of a table or a DataFrame, or each line of a text file.

    Prose that was wrapped at a margin gives its paragraphs. `wrapped=True` asks for paragraphs,
    and `wrapped=False` for whole lines, whatever a text file looks like.
    """
    data = open_data(path, encoding, sheet, keep_spaces=extra == "join")
    if data.text is None or text is not None or header or (wrapped is None and _is_table(data)):
        table = Table(data, Request(roles.TEXTS, header, text=text), extra)
        _, (texts,) = table.complete_columns()
        return reported(Texts(texts, data.name), table.skipped)
    lines = [*map(clean, data.text.split("\n"))]
    if not any(lines):
        raise ValueError(f"{data.grids[0].name} is empty.")
    if wrapped is None and (wrapped := wrapping.is_wrapped(lines)):
        print(f"{data.name}: wrapped lines were joined into paragraphs. wrapped=False keeps them.")
    return Texts(wrapping.paragraphs(lines) if wrapped else filter(None, lines), data.name)


def _is_table(data: Opened) -> bool:
    """Whatever its name, a file is a table if its lines are all cut alike, and not as prose is."""
    named = [header.grid for header in find_headers(data.grids, Request(roles.TEXTS, None))]
    start = (data.text or "")[:1000]
    cut = [
        grid
        for grid in data.grids
        if grid.top[1:] and (grid.separator in "\t|" or f"{grid.separator} " not in start)
    ]
    return data.suffix in (".csv", ".tsv") or any(
        grid.regularity > 0.8 and any(cells[0] for _, cells in grid.top) for grid in named + cut
    )
