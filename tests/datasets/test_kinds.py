import numpy as np
import pandas as pd
import pytest

from course.datasets import Pairs, Reviews, Tagged, Texts, split


@pytest.mark.parametrize("seed", range(5))
def test_split_keeps_every_row_and_never_separates_copies(seed):
    numbers = np.random.default_rng(seed).integers(0, 120, 300)
    data = Reviews([f"text {n}" for n in numbers], numbers % 3)
    parts = vars(split(data, seed)).values()
    assert sorted(text for part in parts for text in part.texts) == sorted(data.texts)
    assert sum(len(set(part.texts)) for part in parts) == len(set(data.texts))
    for part in parts:
        assert part.labels.tolist() == [int(text[5:]) % 3 for text in part.texts]
        assert set(part.labels) == {0, 1, 2}
    assert split(data, seed).test.texts == split(data, seed).test.texts
    assert split(data, seed).test.texts != split(data, seed + 1).test.texts


def test_texts_that_a_reader_would_call_the_same_are_copies():
    texts = ["Don’t go", "Stay", " don't GO ", "stay"]
    for data in (Texts(texts), Reviews(texts, [0, 1, 0, 1]), Pairs(texts, [*"abcd"])):
        assert data.groups().tolist() == [0, 1, 0, 1]


def test_columns_of_a_table_are_taken_by_position():
    table = pd.DataFrame({"text": ["a", "b"], "good": [True, False]}, index=[9, 4])
    part = Reviews(table["text"], table["good"])[1:]
    assert (part.texts, part.labels.tolist()) == (["b"], [0])


@pytest.mark.parametrize(
    ("action", "advice"),
    [
        (lambda: Reviews(["a", "b"], [1]), "one per text"),
        (lambda: Reviews(["a", "b"], ["긍정", "부정"]), "whole numbers"),
        (lambda: Reviews(["a", "b"], [-1, 1]), "whole numbers"),
        (lambda: Reviews(["a", "b"], [np.nan, 1]), "whole numbers"),
        (lambda: Reviews(["a", "b"], [0, 2], classes=["x", "y"]), "3 class names"),
        (lambda: Pairs(["a", "b"], ["c"]), "2 sources, 1 targets"),
        (lambda: Tagged([["a"]], [["X"]], ["d", "e"]), "1 sentences, 1 tags, 2 documents"),
        (lambda: split(Reviews(["a", "b"], [0, 1])), "too few"),
        (lambda: split(Reviews([], [])), "no texts"),
    ],
)
def test_bad_arguments_say_what_to_pass(action, advice):
    with pytest.raises(ValueError, match=advice):
        action()
