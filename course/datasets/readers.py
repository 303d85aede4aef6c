"""Reading labelled texts, sentence pairs and plain text from files as people really save them.

Each result has `.skipped`, which counts by cause whatever was left out.
"""

from collections import Counter
from pathlib import Path

from course.datasets.decoding import clean, read_text
from course.datasets.grids import WORKBOOKS, grids
from course.datasets.labels import class_name, class_names
from course.datasets.pairs import Pairs
from course.datasets.reviews import MOST_CLASSES, Reviews
from course.datasets.tables import Skipped, Table
from course.datasets.texts import Texts
from course.paths import FilePath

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


def read_reviews(
    path: FilePath,
    text: str | None = None,
    label: str | None = None,
    *,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Reviews:
    """Labelled texts from a CSV, TSV or xlsx file, or from a folder of .txt files for each class.

    `text` and `label` name the columns, where their names are not the usual ones.
    """
    file = Path(path).expanduser()
    if file.is_dir():
        places, texts, labels, skipped = _read_folders(file, encoding)
    else:
        wanted = {"text": (text, TEXT), "label": (label, LABEL)}
        table = Table(file, grids(file, encoding, sheet), wanted, header is not False)
        rows, skipped = table.complete_rows(), table.skipped
        places = [f"row {number}" for number, _ in rows]
        texts, labels = ([cells[i] for _, cells in rows] for i in (0, 1))
    names, classes = class_names(labels)
    counts = Counter(names)
    if len(classes) > MOST_CLASSES:
        raise ValueError(
            f"{file} has {len(classes):,} different labels, such as {labels[0][:30]!r}, and the "
            f'limit is {MOST_CLASSES:,}. Is it the right column? Pass label="...".'
        )
    if len(classes) > 2 and min(counts.values()) == 1 and max(counts.values()) >= 5:
        lone = names.index(min(counts, key=counts.__getitem__))
        raise ValueError(
            f"{file}, {places[lone]}: no other text has the label {labels[lone][:30]!r}. "
            "Correct it, or add more texts of that class."
        )
    number = {name: i for i, name in enumerate(classes)}
    reviews = Reviews(texts, [number[name] for name in names], classes, file.name)
    reviews.skipped = skipped.report(file)
    return reviews


def _read_folders(
    root: Path, encoding: str | None
) -> tuple[list[str], list[str], list[str], Skipped]:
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
    path: FilePath,
    source: str | None = None,
    target: str | None = None,
    *,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Pairs:
    """Sentence pairs from two columns of a CSV, TSV or xlsx file. Other columns are ignored.

    A .txt or .tsv file needs no header: its first two columns are the source and the target.
    """
    file = Path(path).expanduser()
    wanted = {"source": (source, SOURCE), "target": (target, TARGET)}
    table = Table(file, grids(file, encoding, sheet), wanted, header)
    rows = [cells for _, cells in table.complete_rows()]
    if not table.names and header is None and {cell.casefold() for cell in rows[0]} <= _LANGUAGES:
        raise table.no_header()  # only the user knows which way to translate
    pairs = Pairs((cells[0] for cells in rows), (cells[1] for cells in rows), file.name)
    pairs.skipped = table.skipped.report(file)
    return pairs


_LANGUAGES = {
    "english", "french", "korean", "german", "spanish", "japanese", "chinese", "français",
    "en", "fr", "ko", "de", "es", "ja", "zh", "eng", "fra", "kor", "영어", "한국어", "프랑스어",
}  # fmt: skip


def read_texts(
    path: FilePath,
    text: str | None = None,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Texts:
    """Plain text: each line of a text file, or the text column of a CSV, TSV or xlsx file."""
    file = Path(path).expanduser()
    if text or file.suffix.lower() in (".csv", ".tsv", *WORKBOOKS):
        table = Table(file, grids(file, encoding, sheet), {"text": (text, TEXT)}, True)
        texts = Texts((cells[0] for _, cells in table.complete_rows()), file.name)
        texts.skipped = table.skipped.report(file)
        return texts
    lines = clean(read_text(file, encoding)).split("\n")
    return Texts(filter(None, map(str.strip, lines)), file.name)
