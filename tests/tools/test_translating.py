import re

import numpy as np

from course import datasets, pieces
from tools import translating
from tools.variations import Variations


def drawn(french, english):
    variations = Variations(datasets.Pairs([french, "une maison"], [english, "a house"]))
    return {pair for seed in range(200) for pair in variations.draw(seed) if "house" not in pair[1]}


def test_a_new_number_is_the_same_on_both_sides():
    for pair in (
        ("J'ai trois chats.", "I have three cats."),
        ("Il coûte 10 000 $ depuis 1990.", "It has cost $10,000 since 1990."),
        ("Viens à 14 h 30.", "Come at 2:30."),
    ):
        digits = {tuple(re.sub(r"\D", "", side) for side in each) for each in drawn(*pair)}
        assert len(digits) > 50
        assert {each for each in digits if each[0] != each[1]} <= {("1430", "230")}


def test_a_new_name_is_the_same_on_both_sides_and_elides():
    pairs = [pair for pair in drawn("Le chat de Tom.", "The cat of Tom.") if pair[0].isascii()]
    names = {english.removeprefix("The cat of ").rstrip("."): french for french, english in pairs}
    names = {name: french.lower() for name, french in names.items() if name.isascii()}
    assert len(names) > 50
    for name, french in names.items():
        assert ("d'" if name[0] in "AEIOU" else "de ") + name.lower() in french


def test_a_pair_that_spells_digits_out_is_left_out():
    assert not drawn("J'ai 3 chats.", "I have three cats.")


def test_subword_dropout_changes_the_pieces_and_not_the_text():
    texts = datasets.phrasebook().train.sources[:300]
    vocabulary, cut = pieces.learn_pieces(texts, 500), np.arange(300) < 150
    rows = translating.with_subword_dropout(vocabulary, texts, 0.2, cut)
    assert [*map(vocabulary.decode, rows)] == texts
    more = np.subtract([*map(len, rows)], [*map(len, vocabulary.ids(texts))])
    assert more[cut].mean() > 1 and not more[~cut].any()
