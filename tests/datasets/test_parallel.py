import hashlib
import re
from itertools import combinations

import numpy as np
import pytest

from course import datasets
from course.datasets.corpora import parallel
from course.datasets.generated import grammar, lexicon


def parts(splits):
    return splits.train, splits.validation, splits.test


def assert_no_shared_sentence(splits):
    for a, b in combinations(parts(splits), 2):
        assert set(a.sources).isdisjoint(b.sources)
        assert set(a.targets).isdisjoint(b.targets)


def test_tatoebas_split_keeps_chains_of_linked_pairs_together(random):
    pairs = datasets.Pairs(*random.integers(0, 900, (2, 600)).astype(str).tolist())
    splits = parallel._split_unlinked(pairs)
    assert sum(map(len, parts(splits))) == 600
    assert_no_shared_sentence(splits)


def test_tatoeba_is_whole_and_does_not_leak(tatoeba):
    assert sum(map(len, parts(tatoeba))) == 167_130
    assert_no_shared_sentence(tatoeba)


def test_masc_is_split_by_document(mirrored):
    mirrored("masc/masc_tagged.zip")
    documents = [set(part.documents) for part in parts(datasets.masc())]
    assert sum(map(len, documents)) == len(set.union(*documents)) > 380


@pytest.mark.parametrize(
    ("load", "name"),
    [
        (datasets.tatoeba, "tatoeba/fra-eng.zip"),
        (datasets.masc, "masc/masc_tagged.zip"),
        (datasets.analogies, "word-tests/questions-words.txt"),
    ],
)
def test_a_stand_in_is_only_given_on_request_and_is_announced(serve, capsys, load, name):
    serve(name, b"", status=404)
    with pytest.raises(datasets.DataUnavailableError, match=name):
        load()
    assert "generated" in repr(load(stand_in=True))
    assert "NOTICE" in capsys.readouterr().out


@pytest.mark.parametrize("languages", ["fra-eng", "eng-kor"])
def test_the_phrasebook_is_distinct_and_holds_the_examples_out(languages):
    book = datasets.phrasebook(languages)
    assert len({source for part in parts(book) for source in part.sources}) == 30_000
    assert_no_shared_sentence(book)
    example = {"fra-eng": ("Un chiot mignon", "A cute puppy"),
               "eng-kor": ("I love AI", "나는 인공지능을 사랑한다")}[languages]  # fmt: skip
    assert example in zip(book.test.sources, book.test.targets, strict=True)


@pytest.mark.parametrize(
    ("determiner", "adjective", "noun", "expected"),
    [
        (0, "beautiful", "bird", ("a beautiful bird", "un bel oiseau", "아름다운 새")),
        (0, "expensive", "room", ("an expensive room", "une chambre chère", "비싼 방")),
        (1, None, "hotel", ("the hotel", "l'hôtel", "그 호텔")),
        (2, "black", "bear", ("this black bear", "cet ours noir", "이 검은 곰")),
        (3, None, "scarf", ("my scarf", "mon écharpe", "내 목도리")),
        (3, "new", "scarf", ("my new scarf", "ma nouvelle écharpe", "내 새로운 목도리")),
    ],
)
def test_agreement_elision_and_position(determiner, adjective, noun, expected):
    adjectives = {a.english: a for kind in lexicon.ADJECTIVES.values() for a in kind}
    nouns = {n.english: n for kind in lexicon.NOUNS.values() for n in kind}
    assert grammar.noun_phrase(determiner, adjectives.get(adjective), nouns[noun])[:3] == expected


def test_no_sentence_misses_an_elision_or_has_the_wrong_particle():
    book = datasets.phrasebook("fra-kor").train
    assert not re.search(r"\b(je|ne|le|la|ma|sa|ce) [aeiouéœh]", "\n".join(book.sources).lower())
    objects = set(re.findall(r"(\S+[을를]) ", " ".join(book.targets)))
    assert {"책을", "강아지를", "말을", "의자를"} <= objects
    assert not {word[:-1] + "을를"[word[-1] == "을"] for word in objects} & objects
    tagged = datasets.tagged_phrasebook().train
    rows = zip(tagged.sentences, tagged.tags, strict=True)
    assert {t[w.index("book")] for w, t in rows if "book" in w} == {"NN", "VB", "VBP"}


def test_the_korean_files_third_column_is_no_part_of_a_pair(serve):
    lines = [f"Go {i}.\t가 {i}!\tCC-BY 2.0 (France)\n" for i in range(20)]
    serve("tatoeba/kor.txt", "".join(lines).encode())
    train = datasets.tatoeba("eng-kor").train
    assert train.targets == [f"가 {source[3:-1]}!" for source in train.sources]


@pytest.mark.parametrize("seed", range(5))
def test_a_users_pairs_are_split_by_rows_and_by_source_alone(seed):
    sources = [f"question {i}" for i in range(1000)]
    one_reply = datasets.Pairs(sources, ["Sorry?"] * 700 + sources[700:])
    assert [*map(len, parts(datasets.split(one_reply, seed)))] == [800, 100, 100]
    phrasings = datasets.Pairs(sources[:400] * 2, [f"answer {i % 20}" for i in range(800)])
    data = datasets.split(phrasings, seed)
    assert set(data.test.targets) <= set(data.train.targets)
    assert not set(data.test.sources) & set(data.train.sources)


@pytest.mark.parametrize("seed", range(8))
def test_shares_go_by_rows_whatever_the_sizes_of_the_groups(seed):
    sizes = [600, *np.random.default_rng(seed).integers(1, 20, 60)]
    texts = datasets.Texts(np.repeat([f"text {i}" for i in range(61)], sizes).tolist())
    data = datasets.split(texts, seed)
    for part in (data.validation, data.test):
        assert len(part) == pytest.approx(len(texts) / 10, abs=10)
    few = datasets.split(datasets.Texts(["a"] * 50 + ["b"] * 9 + ["c"]), seed, test=0.4)
    assert all(map(len, parts(few)))


def test_the_corpora_keep_the_splits_that_the_shipped_models_learned_from(tatoeba, nsmc, mirrored):
    mirrored("masc/masc_tagged.zip")
    rows = tatoeba.test.sources, nsmc.test.texts, datasets.masc().test.sentences
    digests = [hashlib.md5(repr(each).encode()).hexdigest()[:8] for each in rows]
    assert digests == ["854b5fd1", "b7664f7f", "6dd1f56a"]
