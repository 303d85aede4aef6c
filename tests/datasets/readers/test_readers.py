import csv
import io
import unicodedata

import openpyxl
import pytest

from course import datasets
from course.datasets.readers import decoding

TEXTS = ["NA", "null", 'He said "wow", twice; really', "two\nlines", "정말 재미있어요", "007"]
LABELS = [0, 1, 1, 0, 1, 0]
ROWS = [["text", "label"], *zip(TEXTS, LABELS, strict=True)]


def table(rows=ROWS, separator=",", ending="\n", **options):
    csv.writer(
        out := io.StringIO(), delimiter=separator, lineterminator=ending, **options
    ).writerows(rows)
    return out.getvalue()


def labelled(*names):
    return table([ROWS[0], *((text, names[label]) for text, label in ROWS[1:])])


@pytest.fixture
def write(korean_folder):
    def write(content, name="file.csv", encoding="utf-8"):
        (file := korean_folder / name).parent.mkdir(exist_ok=True)
        file.write_bytes(content.encode(encoding))
        return file

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize(
    "content",
    [
        table(),
        table(separator=";"),
        table(separator="\t"),
        table(quoting=csv.QUOTE_ALL),
        table().replace("\n", "\r\n"),
        "sep=;\n" + table(separator=";"),
        table([["My survey, 2026"], [], *ROWS[:3], ["", ""], [], *ROWS[3:], []]),
        table([[" LABEL ", "id", "Review"], *((y, 7, x) for x, y in ROWS[1:])]),
        table([["리뷰", "감정", ""], *((x, y, "") for x, y in ROWS[1:])]),
        table([*ROWS[:3], *ROWS[:1], *ROWS[3:]]),
        labelled("neg.", "pos"),
        table().replace(" ", " \0"),
        labelled("NEGATIVE", " Positive"),
        labelled("부정", "긍정"),
        labelled("0.0", "1.0"),
        labelled("-1", "+1"),
    ],
    ids=range(16),
)
def test_a_file_as_people_save_it_equals_the_clean_one(write, content, encoding):
    reviews = datasets.read_reviews(write(content, encoding=encoding))
    assert (reviews.texts, reviews.labels.tolist()) == (TEXTS, LABELS)
    assert reviews.classes == ("negative", "positive")


def test_workbooks_and_folders_equal_it_too(write, korean_folder):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    for name in ("a", "b"):
        sheet = book.create_sheet(name)
        for row in [["Title"], [], *ROWS]:
            sheet.append(row)
        book.save(korean_folder / f"{name}.xlsx")
    with pytest.raises(ValueError, match="Pass sheet="):
        datasets.read_reviews(korean_folder / "b.xlsx")
    for name, options in (("a", {}), ("b", {"sheet": "b"})):
        reviews = datasets.read_reviews(korean_folder / f"{name}.xlsx", **options)
        assert (reviews.texts, reviews.labels.tolist()) == (TEXTS, LABELS)

    for i, (text, label) in enumerate(ROWS[1:]):
        write(unicodedata.normalize("NFD", text), f"{('neg', 'pos')[label]}/{i}.txt")
    for litter in ("pos/.DS_Store", "pos/._1.txt", "__MACOSX/1.txt", ".trash/1.txt"):
        write("junk", litter)
    reviews = datasets.read_reviews(korean_folder)
    assert sorted(zip(reviews.texts, reviews.labels, strict=True)) == sorted(ROWS[1:])
    assert sum(reviews.skipped.values()) == 2  # the workbooks


def test_a_text_that_a_workbook_took_for_a_formula_is_not_lost_quietly(tmp_path):
    book = openpyxl.Workbook()
    for row in [*ROWS, ["#NAME?", 1]]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(ValueError, match="row 8: a spreadsheet"):
        datasets.read_reviews(tmp_path / "a.xlsx")


def test_more_classes_named_columns_and_counted_rows(write, capsys):
    file = write("Opinion,Stars\na,10\nb,2\n\nc,\n,1\nd,1\n")
    with pytest.raises(ValueError, match=r"\['Opinion', 'Stars'\].*text="):
        datasets.read_reviews(file)
    reviews = datasets.read_reviews(file, text="opinion", label="stars")
    assert (reviews.classes, reviews.labels.tolist()) == (("1", "2", "10"), [2, 1, 0])
    assert reviews.skipped == {"empty rows": 1, "rows with no label": 1, "rows with no text": 1}
    assert "rows with no label left out: 1 (5)" in capsys.readouterr().out
    assert datasets.read_reviews(write("a,-1\nb,0\nc,1"), header=False).labels.tolist() == [0, 1, 2]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,label\nfine,1\nslow, but fine,1\n", "row 3: it has 3 cells"),
        ('text,label\nfine,1\n"open,0\nmore,1\n', "row 3: a quoted text"),
        ("text,review,label\na,b,1\n", "row 1: 'text' and 'review'"),
        ("text,label\n" + "a,pos\nb,neg\n" * 5 + "c,postive\n", "row 12: no other text"),
        ("text,label\n#NAME?,1\n", "row 2: a spreadsheet"),
        ("text,label\n", "no row"),
        ("", "is empty"),
    ],
)
def test_an_unclear_file_is_refused_with_its_name_and_row(write, content, message):
    with pytest.raises(ValueError, match=f"file.csv.*{message}"):
        datasets.read_reviews(write(content))


def test_unbalanced_quotes_in_a_corpus_swallow_no_row(write):
    texts = ['"great', "fine", 'a film"']
    file = write("label\tdocument\n" + "".join(f"1\t{text}\n" for text in texts), "a.txt")
    assert datasets.read_reviews(file).texts == texts


def test_short_files_are_decoded_rightly_and_encoding_overrides(write, monkeypatch):
    book, korean = datasets.phrasebook().test, datasets.phrasebook("kor-eng").test
    for first in range(0, 120, 3):
        for pairs, encoding in ((book, "cp1252"), (book, "utf-8"), (korean, "cp949")):
            part = pairs[first : first + 3]
            content = table(zip(part.sources, part.targets, strict=True), "\t")
            assert datasets.read_pairs(write(content, "a.txt", encoding)).sources == part.sources
    file = write("text,label\nфильм,1", encoding="cp1251")
    assert datasets.read_reviews(file, encoding="cp1251").texts == ["фильм"]
    monkeypatch.setattr(decoding, "LARGEST", 5)
    with pytest.raises(ValueError, match="the limit is"):
        datasets.read_reviews(file)


def test_pairs_ignore_a_third_column_and_never_guess_a_direction(write):
    pairs = datasets.read_pairs(write("Go.\tVa !\tCC-BY\nHi, you.\tSalut.\tCC-BY\n", "a.txt"))
    assert (pairs.sources, pairs.targets) == (["Go.", "Hi, you."], ["Va !", "Salut."])
    with pytest.raises(ValueError, match="row 3: it has 3 cells, and most rows have 2"):
        datasets.read_pairs(write("Go.,Va !\nNo.,Non.\nHi, you.,Salut.\n"), header=False)
    for name in ("a.tsv", "a.csv"):
        file = write("English\tFrench\nGo.\tVa !\n", name)
        with pytest.raises(ValueError, match="source="):
            datasets.read_pairs(file)
        assert datasets.read_pairs(file, "french", "english").sources == ["Va !"]


def conllu(*rows):
    return "".join(
        f"{n}\t{word}\t_\t{tag}\t{tag.lower()}" + "\t_" * 5 + "\n" for n, word, tag in rows
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.conllu", "# text = x\n" + conllu(("1-2", "don't", "_"), (1, "do", "V"), (2, '"', "P"),
         (2.1, "go", "_")) + "\n" + conllu((1, "NA", "N"))),
        ("a.txt", 'do\tV\n"\tP\n\n\nNA\tN\n'),
        ("a.csv", 'Sentence #,Word,POS\nSentence: 1,do,V\n\n,"""",P\nSentence: 2,NA,N\n'),
    ],
)  # fmt: skip
def test_tagged_files(write, name, content):
    tagged = datasets.read_tagged(write(content.replace("\n", "\r\n"), name, "utf-8-sig"))
    assert (tagged.sentences, tagged.tags) == ([["do", '"'], ["NA"]], [["V", "P"], ["N"]])


def test_broken_tagged_files_name_the_row(write):
    with pytest.raises(ValueError, match=r"a\.conllu, row 2"):
        datasets.read_tagged(write(conllu((1, "do", "V")) + "2 go V\n", "a.conllu"))
    with pytest.raises(ValueError, match="row 3: 'go' has no tag"):
        datasets.read_tagged(write("word,tag\ndo,V\ngo,\n"))


def test_real_files_give_their_published_counts(mirrored):
    files = (mirrored(f"ud-ewt/en_ewt-ud-{part}.conllu") for part in ("dev", "test"))
    assert sum(len(datasets.read_tagged(file)) for file in files) == 4078
    reviews = datasets.read_reviews(mirrored("nsmc/ratings_test.txt"))
    assert len(reviews) + sum(reviews.skipped.values()) == 50_000
    assert len(datasets.read_pairs(mirrored("tatoeba/kor.txt"))) == 5749


def test_plain_text_is_cut_into_sentences(write):
    texts = datasets.read_texts(write("Mr. Kim left. Why?\r\n\r\n좋아요! 끝.", "a.txt", "cp949"))
    assert texts.sentences().texts == ["Mr. Kim left.", "Why?", "좋아요!", "끝."]


def test_a_column_of_texts_keeps_line_breaks_and_skips_its_title(write):
    for content in ('review\n"a, b"\n"c\nd"\n', '리뷰,\n번호,내용\n1,"a, b"\n2,"c\nd"\n'):
        assert datasets.read_texts(write(content)).texts == ["a, b", "c\nd"]
    with pytest.raises(ValueError, match="Save it as"):
        datasets.read_texts(write("PK", "a.docx"))


def test_layouts_that_could_be_misread(write, korean_folder):
    uneven = write('id\ttext\tlabel\n1\t"a\t1\n2\tb\t0\n3\tc"\t0\n4\td\t1\t\n', "a.tsv")
    assert datasets.read_reviews(uneven).texts == ['"a', "b", 'c"', "d"]
    assert datasets.read_pairs(write("Hi, Tom.|Salut, Tom.", "a.txt")).sources == ["Hi, Tom."]
    with pytest.raises(ValueError, match="source="):
        datasets.read_pairs(write("id\tenglish\tfrench\n1\tGo\tVa\n", "a.tsv"))
    for name in ("train/pos", "train/neg", "test/pos"):
        (korean_folder / name).mkdir(parents=True)
        write("text", f"{name}/1.txt")
    with pytest.raises(ValueError, match="one folder for each class"):
        datasets.read_reviews(korean_folder)
