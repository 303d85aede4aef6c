"""Files in the layouts of public corpora, and DataFrames."""

import bz2
import csv
import gzip
import io
import json
import lzma
import re

import numpy as np
import pandas as pd
import pytest

from course.datasets import read_pairs, read_reviews, read_tagged, read_texts
from course.datasets.readers import decoding

TEXTS = ["The soup was cold.", '"Fresh" bread, at last', "We will be back", "Too loud; too dark"]
KOREAN = ["국이 식었어요.", "드디어, 갓 구운 빵", "또 올게요", "시끄럽고 어두워요"]
LABELS = [0, 1, 1, 0]
ROWS = [*zip(TEXTS, KOREAN, LABELS, range(101, 105), strict=True)]


@pytest.fixture
def write(tmp_path):
    def write(content, name="file.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


def filled(line):
    """A line for each row, whose fields are 0 the text, 1 its Korean, 2 its label, 3 a number."""
    return "".join(line.format(*row) + "\n" for row in ROWS)


def quoted(rows, separator=",", **options):
    csv.writer(out := io.StringIO(), delimiter=separator, **options).writerows(rows)
    return out.getvalue()


def as_advised(read, data, **options):
    """Be refused, and then pass the arguments that the refusal shows first."""
    with pytest.raises(ValueError, match="The columns begin") as refusal:
        read(data, **options)
    call = re.search(r"such as (.*?)(\. |\.$| if )", str(refusal.value))[1]
    return read(data, **eval(f"dict({call})"))


def assert_reviews(reviews):
    assert (reviews.texts, reviews.labels.tolist()) == (TEXTS, LABELS)


@pytest.mark.parametrize("header", [None, False])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", filled("{2}\t{0}")),
        ("a.txt", quoted([(("ham", "spam")[y], x) for x, _, y, _ in ROWS], "\t")),
        ("a.csv", quoted([(y + 1, "News", x) for x, _, y, _ in ROWS], quoting=csv.QUOTE_ALL)),
        ("a.csv", quoted([(4 * y, n, "NO_QUERY", f"u{n}", x) for x, _, y, n in ROWS])),
        ("a.tsv", filled("{0}\t{3}\t{2}")),
    ],
)
def test_columns_in_another_order_are_refused_with_a_call_that_works(write, name, content, header):
    assert_reviews(as_advised(read_reviews, write(content, name), header=header))


def test_positions_never_take_a_header_for_data(write):
    file = write("id\tsays\tscore\n" + filled("{3}\t{0}\t{2}"))
    assert_reviews(read_reviews(file, 1, np.int64(2)))
    assert_reviews(read_reviews(file, "says", 2))
    assert_reviews(read_reviews(write(filled("{3}\t{0}\t{2}")), 1, 2))
    with pytest.raises(ValueError, match="if the first row holds names"):
        read_reviews(write("says\tspam\nWin a car\tspam\nSee you\tham\n"), 0, 1)
    with pytest.raises(TypeError, match="header is 0"):
        read_reviews(file, 1, 2, header=0)
    unclear = write("says,mood\nfine,calm\nawful,angry\n", "a.csv")
    with pytest.raises(ValueError, match="if the first row holds names"):
        read_reviews(unclear, 0, 1)
    assert read_reviews(unclear, 0, 1, header=True).texts == ["fine", "awful"]
    assert len(read_reviews(unclear, 0, 1, header=False)) == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"text": 1, "label": 2}, "cannot be column 2"),
        ({"text": 1, "label": -1}, "cannot be column -1"),
        ({"text": 1, "label": 1}, "a column of its own"),
        ({"text": 0, "label": 1}, "the right columns"),
        ({"text": "review", "header": False}, "Pass positions"),
        ({"text": "review"}, "no row names the columns 'review'"),
        ({"text": 1, "label": 0, "extra": "drop"}, "'ignore' or 'join'"),
    ],
)
def test_slips_in_a_call_are_named(write, options, message):
    with pytest.raises(ValueError, match=message):
        read_reviews(write(filled("{2}\t{0}")), **options)


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_row_of_data_does_not_pass_for_the_header(write, place, gap):
    kinds = ["Comment" if i == place else "News" for i in range(4)]
    rows = [f"{text[:5].strip(chr(34))},{kind}" for text, kind in zip(TEXTS, kinds, strict=True)]
    with pytest.raises(ValueError, match=r"\['headline', 'kind'\]"):
        read_texts(write(gap.join(["headline,kind", *rows]), "a.csv"))


def test_a_mark_for_a_missing_label_is_no_class(write):
    reviews = read_reviews(write("text|label\n" + filled("{0}|{2}.0e+00") + "a|NA\nb|nan\n"))
    assert_reviews(reviews)
    assert (reviews.classes, reviews.skipped) == (
        ("negative", "positive"),
        {"rows with no label": 2},
    )
    assert read_reviews(write("text,label\na,EU\nb,NA\n")).classes == ("eu", "na")


def test_extra_cells_are_joined_or_left_out_when_asked(write):
    spilled = write("v1,v2,,,\nham,Hi,,,\nspam,Win 1,000, now,\n", "a.csv")
    with pytest.raises(ValueError, match=r'row 3.*extra="join"'):
        read_reviews(spilled, "v2", "v1")
    assert read_reviews(spilled, "v2", "v1", extra="join").texts == ["Hi", "Win 1,000, now"]
    assert read_reviews(spilled, "v2", "v1", extra="ignore").texts == ["Hi", "Win 1"]
    barred = read_reviews(write(filled("{0}|{2}") + "a|b|1\n"), header=False, extra="join")
    assert (barred.texts, barred.labels.tolist()) == ([*TEXTS, "a|b"], [*LABELS, 1])
    assert read_texts(write("text,,\na,,\nb,,\n", "a.csv")).texts == ["a", "b"]


RECORDS = [{"id": n, "text": x, "gold": {"label": y}, "label": y} for x, _, y, n in ROWS]
JSON_LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


@pytest.mark.parametrize("packer", [None, gzip, bz2, lzma])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", JSON_LINES),
        ("a.json", JSON_LINES),
        ("a.txt", JSON_LINES),
        ("a.json", json.dumps(RECORDS, indent=2)),
        ("a.txt", filled("__label__{2} {0}")),
        ("a.train", filled("{0}\t__label__{2}")),
        ("a.txt", "id\tdocument\tlabel\n" + filled("{3}\t{0}\t{2}")),
        ("a.csv", quoted([("text", "label"), *zip(TEXTS, LABELS, strict=True)])),
    ],
    ids=range(8),
)
def test_every_format_gives_the_same_texts_packed_or_not(write, name, content, packer):
    if packer:
        name += {gzip: ".gz", bz2: ".bz2", lzma: ".xz"}[packer]
        content = packer.compress(content.encode())
    assert_reviews(read_reviews(write(content, name)))
    assert read_texts(write(content, name)).texts == TEXTS


def test_json_keeps_its_values_and_its_row_numbers(write, capsys):
    assert_reviews(read_reviews(write(JSON_LINES, "a.jsonl"), label="gold.label"))
    file = write('{"text": "007", "label": 1}\n\n{"text": "b"}\n', "a.jsonl")
    assert read_reviews(file).texts == ["007"]
    assert "rows with no label left out: 1 (3)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", JSON_LINES + '{"text": "cut', "row 5: JSON Lines"),
        ("a.jsonl", '{"text": ["a", "b"], "label": 1}', "the text is a list"),
        ("a.jsonl", "", "is empty"),
        ("a.txt", "__label__a x\n__label__a __label__b y\n", "row 2: it has the labels"),
        ("a.csv.gz", gzip.compress(b"text,label\n" * 50)[:-12], "cut short"),
        ("a.parquet", "PAR1", "DataFrame"),
        ("a.tar.gz", "", "Unpack"),
    ],
)
def test_other_files_are_refused_with_their_cause(write, name, content, message):
    with pytest.raises(ValueError, match=message):
        read_reviews(write(content, name))


def test_the_size_limit_holds_for_what_a_file_unpacks_to(write, monkeypatch):
    monkeypatch.setattr(decoding, "LARGEST", 1000)
    with pytest.raises(ValueError, match="the limit is"):
        read_texts(write(gzip.compress(b"a" * 2000), "a.gz"))


def test_every_reader_takes_a_dataframe():
    frame = pd.DataFrame([*ROWS, (None, np.nan, None, 9)], columns=["text", "ko", "label", "n"])
    before = frame.copy()
    assert_reviews(reviews := read_reviews(frame))
    assert sum(reviews.skipped.values()) == 1
    assert_reviews(read_reviews(frame.convert_dtypes().set_index("ko"), 0, 1))
    assert_reviews(as_advised(read_reviews, frame.set_axis([*"wxyz"], axis=1)))
    assert read_pairs(frame, "ko", "text").sources == read_texts(frame, 1).texts == KOREAN
    assert read_texts(frame["text"]).texts == TEXTS
    words = pd.DataFrame({"sentence": [1, 1, 2], "word": [*"abc"], "tag": [*"XYZ"]})
    assert read_tagged(words).tags == [["X", "Y"], ["Z"]]
    pd.testing.assert_frame_equal(frame, before)


def test_numbered_columns_of_a_dataframe_are_never_mixed_up():
    frame = pd.DataFrame(ROWS)
    assert_reviews(read_reviews(frame, 0, 2))
    with pytest.raises(ValueError, match="a name or a position"):
        read_reviews(frame[[2, 1, 0]], 0, 2)
    assert_reviews(read_reviews(frame[[2, 1, 0]], "0", "2"))


@pytest.mark.parametrize(
    "content",
    [
        "genre\tenglish\tkorean\n" + filled("food\t{0}\t{1}"),
        "original\trendered\n" + filled("{0}\t{1}"),
        "genre\tscore\tsentence1\tsentence2\n" + filled("news\t{2}.5\t{0}\t{1}"),
        "Sentence A\tSentence B\n" + filled("{0}\t{1}"),
        "Source text (English)\tMy translation\n" + filled("{0}\t{1}"),
        filled("{3}\t{0}\t{3}0\t{1}"),
        filled("eng\tkor\t{0}\t{1}"),
        quoted(zip(TEXTS, KOREAN, strict=True)),
    ],
    ids=range(8),
)
def test_unclear_pairs_are_refused_with_a_call_that_works(write, content):
    pairs = as_advised(read_pairs, write(content))
    assert (pairs.sources, pairs.targets) == (TEXTS, KOREAN)


def test_aligned_files_keep_their_lines_together(write):
    english = write("\n".join([*TEXTS, "", "a\rb\tc\u2028d"]) + "\n\n", "a.en")
    korean = write(gzip.compress("\r\n".join([*KOREAN, "끝", "가"]).encode("cp949")), "a.ko.gz")
    pairs = read_pairs((korean, english))
    assert (pairs.sources, pairs.targets) == ([*KOREAN, "가"], [*TEXTS, "a\rb\tc\u2028d"])
    assert pairs.skipped == {"rows with no target": 1}
    with pytest.raises(ValueError, match=r"has 6 lines, and .* has 4"):
        read_pairs((korean, write(filled("{0}"))))
    with pytest.raises(ValueError, match="pass both"):
        read_pairs(korean)


def test_valid_utf8_is_always_utf8(random):
    letters = [*"éèàç’ Ã©“”ㅋ한é語😀!\0\x1b", "coding: cp949 ", "été", "don’t"]
    for _ in range(300):
        text = "".join(random.choice(letters, random.integers(1, 12)).tolist())
        assert decoding.decode(text.encode(), "a") == text


@pytest.mark.parametrize(
    ("encoding", "texts"),
    [
        (
            "cp1252",
            ["déjà créé", "uma ação é", "I don’t know", "“I’m in", "£5", "Größe für", "élève"],
        ),
        ("cp949", ["굳", "넘 재밌어", "ㅋㅋ", "똠방각하 최고", "Cheer up! 힘내!", "홍길동.ipynb"]),
    ],
)
def test_very_short_windows_files_are_decoded_rightly(encoding, texts):
    for text in texts:
        for content in (text, f"text,label\n{text},1\n", f"Fine.\n{text}\n" * 200):
            assert decoding.decode(content.encode(encoding), "a") == content


def test_another_alphabet_is_refused():
    with pytest.raises(ValueError, match="encoding="):
        decoding.decode("очень хороший фильм\n".encode("cp1251") * 20, "a")


def test_any_table_comes_back_by_name_and_by_position(write, random):
    pieces = ["tea", "비", '"', ",", ";", "|", " and ", "\n", "'", "#", "NA", "1"]
    for _ in range(150):
        texts = [f"a{''.join(random.choice(pieces, 4))}z{i}" for i in range(6)]
        frame = pd.DataFrame({"text": texts, "label": [0, 1] * 3, "id": range(6)})
        frame = frame[random.permutation(frame.columns)]
        separator, header = random.choice([*",;\t"]), bool(random.integers(2))
        file = write(frame.to_csv(sep=separator, header=header, index=False), "a.csv")
        columns = {} if header else {c: [*frame].index(c) for c in ("text", "label")}
        reviews = read_reviews(file, header=header, **columns)
        assert (reviews.texts, reviews.labels.tolist()) == (texts, [0, 1] * 3)


def test_real_files_give_their_published_counts(mirrored):
    assert len(read_pairs(mirrored("chatbot/ChatbotData.csv"))) == 11_823
    assert len(read_pairs([mirrored(f"multi30k/train.{x}.gz") for x in ("de", "en")])) == 29_000
    assert len(read_texts(mirrored("nsmc/ratings_test.txt"))) == 49_997
    assert len(read_tagged(mirrored("klue/klue-ner-v1.1_dev.tsv"))) == 5000
