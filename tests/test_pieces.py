import unicodedata

import pytest

from course import datasets, pieces, storage, text


@pytest.fixture(scope="module")
def vocabulary():
    return pieces.learn_pieces(datasets.phrasebook().validation.sources, 500)


@pytest.mark.parametrize("sentence", ["500 dollars", "L'été, à Séoul ?", "한국어 ☃ <end> 🐶", ""])
def test_any_text_comes_back_exactly(vocabulary, sentence):
    (ids,) = vocabulary.ids([unicodedata.normalize("NFD", sentence)])
    assert (ids[0], ids[-1]) == (text.START, pieces.END)
    assert not {text.UNKNOWN, pieces.END} & set(ids[:-1])
    assert vocabulary.decode(ids) == sentence


def test_it_is_saved_as_what_it_is(vocabulary, korean_folder):
    storage.save_vocabulary(vocabulary, korean_folder / "v")
    loaded = storage.load_vocabulary(korean_folder / "v")
    assert loaded.decode(loaded.ids(["Un Chiot!"])[0]) == "Un Chiot!"


def test_both_apostrophes_give_the_same_ids(vocabulary):
    for each in (vocabulary, text.Vocabulary.fit(["don't 가요"] * 9, subwords=True)):
        straight, curly = each.encode(["don't", "don’t"])
        assert straight.tolist() == curly.tolist()
