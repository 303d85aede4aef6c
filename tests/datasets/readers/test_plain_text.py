import textwrap

import pytest

from course import datasets
from course.datasets import Texts, read_texts

ENGLISH = [
    "The baker lit her ovens long before the first tram came down the hill.",
    "Nobody in Mill Street had ever seen Mr. Han hurry, and he did not hurry now.",
    "Was it going to snow?",
    "The children hoped so, and said as much to anyone who would listen.",
]
KOREAN = [
    "첫 전차가 언덕을 내려오기 한참 전부터 빵집 주인은 화덕에 불을 지피고 있었다.",
    "그 골목에서 한 씨가 서두르는 모습을 본 사람은 아무도 없었다.",
    "아이들은 눈이 오기를 바라며 만나는 사람마다 붙잡고 그 이야기를 했다.",
]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "a.txt").write_text(content, encoding="utf-8")
        return read_texts(tmp_path / "a.txt", **options)

    return read


@pytest.mark.parametrize("sentences", [ENGLISH, KOREAN])
@pytest.mark.parametrize("width", range(32, 90, 7))
def test_wrapped_prose_is_not_cut_at_line_ends(read, sentences, width):
    paragraph = textwrap.fill(" ".join(sentences), width)
    book = f"CHAPTER ONE\n\n{paragraph}\n\n{paragraph}\n"
    expected = ["CHAPTER ONE", *sentences * 2]
    assert read(book).sentences().texts == Texts([book]).sentences().texts == expected
    assert read(book, wrapped=False).texts == [*filter(None, book.split("\n"))]


def test_paragraphs_can_be_asked_for(read):
    assert read("so we\nwent on\n\nand on", wrapped=True).texts == ["so we went on", "and on"]


def test_texts_with_a_line_each_are_never_glued(read, random):
    phrases = datasets.phrasebook().test
    pools = [phrases.sources, phrases.targets, datasets.generated_korean_reviews().test.texts]
    for pool in [*pools, ENGLISH, KOREAN, [line.lower()[:-1] for line in ENGLISH]]:
        for count in (2, 3, 5, 30, 200) * 4:
            lines = random.choice(pool, count).tolist()
            assert read("\n".join(lines)).texts == lines


def test_a_table_is_not_taken_for_lines_nor_prose_for_a_table(read):
    table = "5\t맛있어요\n1\t식어서 왔어요\n"
    with pytest.raises(ValueError, match="text=1, header=False"):
        read(table)
    assert read(table, text=1).texts == ["맛있어요", "식어서 왔어요"]
    assert read(table, wrapped=False).texts == table.splitlines()
    with pytest.raises(ValueError, match='text="title"'):
        read("id,title\n1,The bridge reopens\n2,Rain\n")
    for lines in (["Yes, please.", "No, thanks."], ["Soup, bread", "Pen, text", "Up, down"]):
        assert read("".join(f"\t{line}\n" for line in lines)).texts == lines


@pytest.mark.parametrize(
    ("joint", "sentences"),
    [
        ("", ["下雨了。", "真的吗？！", "他说：“走吧。”", "好！"]),
        ("", ["「行こう。」と彼は言った。", "雨だ。"]),
        (" ", ["“Is it far?” she asked.", "“Not very.”", "They walked on."]),
    ],
)
def test_sentences_end_after_their_closing_quotes(joint, sentences):
    assert Texts([joint.join(sentences)]).sentences().texts == sentences
