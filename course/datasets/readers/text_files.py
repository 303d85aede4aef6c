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
from course.datasets.readers.decoding import clean, read_text
from course.datasets.readers.labels import class_name, class_names, missing_marks
from course.datasets.readers.layouts import Column, headers
from course.datasets.readers.opening import Data, Opened, as_file, open_aligned, open_data
from course.datasets.readers.tables import LIST, Skipped, Table
from course.paths import FilePath

Labelled = tuple[Sequence[object], list[str], list[str], Skipped]  # places, texts, labels


def read_reviews(
    path: Data,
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
        places, texts, labels, skipped = _read_folders(root, encoding)
        name, where, unit = root.resolve().name, str(root), ""
    else:
        data = open_data(path, encoding, sheet, keep_spaces=extra == "join")
        table = Table(data, roles.REVIEWS, {"text": text, "label": label}, header, extra)
        places, texts, labels, skipped = _read_table(table)
        name, where, unit = data.name, table.grid.name, "row "
    names, classes = class_names(labels)
    counts = Counter(names)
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
        lone = names.index(min(counts, key=counts.__getitem__))
        raise ValueError(
            f"{where}, {unit}{places[lone]}: no other text has the label {labels[lone][:30]!r}. "
            "Correct it, or add more texts of that class. Or read the data with pandas, drop "
            "such rows, and pass the DataFrame."
        )
    number = {name: i for i, name in enumerate(classes)}
    reviews = Reviews(texts, [number[name] for name in names], classes, name)
    reviews.skipped = skipped.report(name)
    return reviews


def _read_table(table: Table) -> Labelled:
    numbers, (texts, labels) = table.complete_columns()
    marks = missing_marks(labels)
    kept = [label not in marks for label in labels]
    for number in compress(numbers, map(not_, kept)):
        table.skipped.add("rows with no label", number)
    return (
        [*compress(numbers, kept)],
        [*compress(texts, kept)],
        [*compress(labels, kept)],
        table.skipped,
    )


def _read_folders(root: Path, encoding: str | None) -> Labelled:
    places, texts, labels, skipped = [], [], [], Skipped()
    for file in sorted(root.rglob("*")):
        place = file.relative_to(root)
        if file.is_dir() or any(part.startswith((".", "__MACOSX")) for part in place.parts):
            continue
        if len(place.parts) < 2 or file.suffix.lower() != ".txt":
            skipped.add("files other than a class's .txt files", place)
        elif text := clean(read_text(file, encoding)):
            places.append(str(place))
            texts.append(text)
            labels.append(place.parts[0])
        else:
            skipped.add("empty files", place)
    inner = {Path(place).parts[:2] for place in places if len(Path(place).parts) > 2}
    poles = {class_name(name) for _, name in inner} & {"negative", "positive"}
    if len(set(labels)) < 2 or poles:  # with poles further down, these are train and test
        raise ValueError(
            f"{root} has .txt files in the folders {sorted(set(labels))}. Pass a folder that "
            "holds one folder for each class, such as pos and neg."
        )
    return places, texts, labels, skipped


def read_pairs(
    path: Data | tuple[FilePath, FilePath],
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
    table = Table(data, roles.PAIRS, {"source": source, "target": target}, header, extra)
    _, (sources, targets) = table.complete_columns()
    pairs = Pairs(sources, targets, data.name)
    pairs.skipped = table.skipped.report(data.name)
    return pairs


def read_texts(
    path: Data,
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
        table = Table(data, roles.TEXTS, {"text": text}, header, extra)
        texts = Texts(table.complete_columns()[1][0], data.name)
        texts.skipped = table.skipped.report(data.name)
        return texts
    lines = [*map(clean, data.text.split("\n"))]
    if not any(lines):
        raise ValueError(f"{data.grids[0].name} is empty.")
    if wrapped is None and (wrapped := wrapping.is_wrapped(lines)):
        print(f"{data.name}: wrapped lines were joined into paragraphs. wrapped=False keeps them.")
    return Texts(wrapping.paragraphs(lines) if wrapped else filter(None, lines), data.name)


def _is_table(data: Opened) -> bool:
    """Whatever its name, a file is a table if its lines are all cut alike, and not as prose is."""
    named = [grid for grid, _ in headers(data, roles.TEXTS, {"text": None})]
    start = (data.text or "")[:1000]
    cut = [
        grid
        for grid in data.grids
        if grid.top[1:] and (grid.separator in "\t|" or f"{grid.separator} " not in start)
    ]
    return data.suffix in (".csv", ".tsv") or any(
        grid.regularity > 0.8 and any(cells[0] for _, cells in grid.top) for grid in named + cut
    )
