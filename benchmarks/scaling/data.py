"""Jobs on text, data sets and users' files."""

from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.scaling.jobs import Call, drawn, english, french, job, labelled, tagged
from course import datasets, pieces, text


@job("`tokenize`, one text of {} sentences", 10_000)
def tokenize(count: int) -> Call:
    return partial(text.tokenize, " ".join(english(count, 1)))


@job("`Vocabulary.fit`, {} reviews", 20_000)
def fit(count: int) -> Call:
    return partial(text.Vocabulary.fit, english(count))


@job("`encode`, {} reviews", 20_000)
def encode(count: int) -> Call:
    return partial(text.Vocabulary.fit(english(5000)).encode, english(count), 500)


@job("`decode`, {} ids", 10_000)
def decode(count: int) -> Call:
    vocabulary = text.Vocabulary.fit(english(500))
    return partial(vocabulary.decode, drawn([*range(len(vocabulary))], count))


@job("`Vocabulary.fit` and `encode`, {} Korean reviews", 30_000)
def korean(count: int) -> Call:
    texts = drawn(datasets.nsmc().train.texts, count)
    return lambda: text.Vocabulary.fit(texts, 4000).encode(texts, 50)


@job("`learn_pieces` and `ids`, {} sentences", 50_000)
def learn_pieces(count: int) -> Call:
    texts = french(count).sources
    return lambda: pieces.learn_pieces(texts).ids(texts)


@job("`Texts.sentences`, {} reviews", 5000)
def sentences(count: int) -> Call:
    return datasets.Texts(english(count)).sentences


@job("`split`, {} reviews", 20_000)
def split_reviews(count: int) -> Call:
    return partial(datasets.split, labelled(count))


@job("`split`, {} pairs", 20_000)
def split_pairs(count: int) -> Call:
    return partial(datasets.split, french(count))


def _table(count: int, longest: int) -> pd.DataFrame:
    reviews = labelled(count, longest)
    return pd.DataFrame({"text": reviews.texts, "label": reviews.labels})


@job("`read_reviews`, CSV of {} reviews", 20_000)
def read_csv(count: int) -> Call:
    _table(count, 20).to_csv("file.csv", index=False)
    return partial(datasets.read_reviews, "file.csv")


@job("`read_reviews`, CP949 CSV of {} Korean reviews", 20_000)
def read_korean(count: int) -> Call:
    table = pd.DataFrame({"리뷰": drawn(datasets.nsmc().train.texts, count), "감정": "긍정"})
    table.to_csv("file.csv", index=False, encoding="cp949", errors="replace")
    return partial(datasets.read_reviews, "file.csv")


@job("`read_reviews`, xlsx of {} sentences", 10_000)
def read_xlsx(count: int) -> Call:
    _table(count, 1).replace("^[=#]+", "", regex=True).to_excel("file.xlsx", index=False)
    return partial(datasets.read_reviews, "file.xlsx")


@job("`read_reviews`, folders of {} files", 2500)
def read_folders(count: int) -> Call:
    for number, review in enumerate(english(count)):
        file = Path(("neg", "pos")[number % 2], f"{number}.txt")
        file.parent.mkdir(exist_ok=True)
        file.write_text(review, encoding="utf-8")
    return partial(datasets.read_reviews, ".")


@job("`read_pairs`, {} pairs", 50_000)
def read_pairs(count: int) -> Call:
    pairs = french(count)
    lines = map("{}\t{}\n".format, pairs.sources, pairs.targets)
    Path("file.txt").write_text("".join(lines), encoding="utf-8")
    return partial(datasets.read_pairs, "file.txt")


def _write_tagged(name: str, line: str, count: int) -> Call:
    data = tagged(count)
    with Path(name).open("w", encoding="utf-8") as stream:
        for words, tags in zip(data.sentences, data.tags, strict=True):
            stream.writelines([*map(line.format, range(1, len(words) + 1), words, tags), "\n"])
    return partial(datasets.read_tagged, name)


@job("`read_tagged`, CoNLL-U of {} sentences", 10_000)
def read_conllu(count: int) -> Call:
    return _write_tagged("file.conllu", "{0}\t{1}\t_\t{2}" + "\t_" * 6 + "\n", count)


@job("`read_tagged`, table of {} sentences", 10_000)
def read_tagged(count: int) -> Call:
    return _write_tagged("file.tsv", "{1}\t{2}\n", count)


@job("`read_texts`, {} lines", 50_000)
def read_texts(count: int) -> Call:
    Path("file.txt").write_text("\n".join(english(count, 1)), encoding="utf-8")
    return partial(datasets.read_texts, "file.txt")
