import re
from itertools import combinations

import numpy as np
import pytest

from course import datasets
from course.datasets import grammar, lexicon


def parts(splits):
    return splits.train, splits.validation, splits.test


def assert_no_shared_sentence(splits):
    for a, b in combinations(parts(splits), 2):
        assert set(a.sources).isdisjoint(b.sources)
        assert set(a.targets).isdisjoint(b.targets)


def test_a_split_keeps_chains_of_linked_pairs_together(random):
    pairs = datasets.Pairs(*random.integers(0, 900, (2, 600)).astype(str).tolist())
    splits = datasets.split(pairs)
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


def test_a_caption_names_the_colours_in_their_places():
    from course.datasets.pictures import COLOURS

    for picture, caption in zip(*datasets.captioned_pictures(30), strict=True):
        halves = np.split(picture, [14, 18], axis=0 if "above" in caption else 1)[::2]
        named = [word for word in caption.split() if word in COLOURS]
        for half, colour in zip(halves, named, strict=True):
            assert np.allclose(half[half.max(axis=-1) > 0.5], COLOURS[colour])


def test_each_verdict_has_a_twin_of_the_other_label():
    for part in parts(datasets.order_decides()):
        bags = [sorted(text.replace(",", "").split()) for text in part.texts]
        assert bags[::2] == bags[1::2]
        assert (part.labels[::2] != part.labels[1::2]).all()


def test_the_korean_files_third_column_is_no_part_of_a_pair(serve):
    lines = [f"Go {i}.\t가 {i}!\tCC-BY 2.0 (France)\n" for i in range(20)]
    serve("tatoeba/kor.txt", "".join(lines).encode())
    train = datasets.tatoeba("eng-kor").train
    assert train.targets == [f"가 {source[3:-1]}!" for source in train.sources]
