import json

import pandas as pd
import pytest

from course.datasets import read_tagged

WORDS = [["#", "1", '"', "in", "Daegu", ","], ["#snow", "falls", '"'], ["Form", "#"]]
TAGS = [["O", "O", "O", "O", "B-LOC", "O"], ["B-MISC", "O", "O"], ["O", "O"]]


@pytest.fixture
def read(tmp_path):
    def read(content, *columns, name="file.txt", **options):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return read_tagged(tmp_path / name, *columns, **options)

    return read


def laid_out(line, above="", gap="\n", words=WORDS, tags=TAGS):
    """Each sentence below `above`, with a `line` of 0 its number, 1 the word and 2 the tag."""
    return gap.join(
        above + "".join(map((line + "\n").format, range(1, 99), *sentence))
        for sentence in zip(words, tags, strict=True)
    )


@pytest.mark.parametrize(
    "content",
    [
        laid_out("{1} {2}"),
        laid_out("{1:<9}{2} "),
        laid_out("{1} NN I-NP {2}", "-DOCSTART- -X- -X- O\n\n"),
        laid_out("{1} _ _ {2}", "# id 17 domain=en\n# text = Here\n"),
        laid_out("{1}\t{2}", gap="\t\n"),
        laid_out("{1}\tNN\t{2}", "-DOCSTART-\t-X-\tO\n"),
        laid_out("{1}\t{2}", "## about\n## s-1\tthe whole sentence\n"),
        laid_out("{0}\t{1}\t{2}"),
        laid_out("{1}\t{1}\t{2}"),
        laid_out("{0}\t{1}\t{2}\t-\tkim", "# sent_id = 1\n"),
        laid_out("{0}\t{1}\t{2}\tO", "#\tsource\t[2009]\tx\n"),
        laid_out("{0}\t{1}\t_\t{2}" + "\t_" * 6, "# text = x\n", gap=""),
        "token tag\n" + laid_out("{1} {2}"),
        "".join(
            json.dumps({"tokens": w, "ner_tags": t}) + "\n"
            for w, t in zip(WORDS, TAGS, strict=True)
        ),
        pd.DataFrame({"words": WORDS, "tags": TAGS}).to_csv(),
        pd.DataFrame({"words": map(" ".join, WORDS), "tags": map(" ".join, TAGS)}).to_csv(),
    ],
    ids=range(16),
)
def test_every_layout_gives_the_same_sentences(read, content):
    tagged = read(content)
    assert (tagged.sentences, tagged.tags, tagged.skipped) == (WORDS, TAGS, {})


def test_a_position_picks_another_column(read):
    assert read(laid_out("{1} {2} I-NP O"), tag=1).tags == TAGS
    assert read(laid_out("{2}\t{1}"), 1, 0).tags == TAGS


def test_a_space_is_a_word_and_nothing_is_counted(read):
    tagged = read("새\tB-PS\n \tI-PS\n봄\tI-PS\n\tO\n\n비\tO\n")
    assert tagged.sentences == [["새", " ", "봄"], ["비"]]
    assert tagged.skipped == read("a O\n O\nb O\n").skipped == {"rows with no word": 1}


def test_a_table_may_have_spaces_and_spell_its_numbers_in_two_ways(read):
    tagged = read("Sentence #, Word, Tag\n1, a, X\n1.0, b, Y\n2, c, X\n")
    assert tagged.sentences == [["a", "b"], ["c"]]


def test_a_word_may_hold_a_space(read):
    assert read("in\tO\nNew York\tLOC\n").sentences == [["in", "New York"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (laid_out("{2}\t{1}"), "word=1, tag=0"),
        (laid_out("{0}\t{1}\tlemma\tNN"), "The columns begin"),
        (laid_out("{1}\tNN\t{0}"), "The columns begin"),
        ("mot\tclasse\n" + laid_out("{1}\t{2}"), 'word="mot", tag="classe"'),
        ("a DT O\nb O\nc NN O\n", "row 2: 'b' has no tag"),
        ("words,tags\na b,X Y\nc d e,X Y\n", "row 3: a sentence needs one tag for each word"),
        ("word,tag\n" + "a,X\n" * 600, "where its sentences start"),
        ("# sent_id = 1\n# text = Here\n", "no columns for word and tag"),
    ],
    ids=range(8),
)
def test_what_could_be_misread_is_refused(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_any_words_come_back(read, random):
    pool = [
        "the",
        "#",
        "#1",
        "##s",
        '"',
        "'",
        ",",
        ";",
        "|",
        "NA",
        "7",
        "=",
        "word",
        "비",
        "[",
        "]",
    ]
    for _ in range(200):
        words = [random.choice(pool, random.integers(2, 6)).tolist() for _ in range(5)]
        tags = [random.choice(["O", "O", "B-PER"], len(each)).tolist() for each in words]
        line = random.choice(["{1} {2}", "{1}\t{2}", "{1} NN {2}", "{0}\t{1}\t{2}"])
        above = random.choice(["", "# sent_id = 4\n"])
        tagged = read(laid_out(line, above, words=words, tags=tags), header=False)
        assert (tagged.sentences, tagged.tags) == (words, tags)
