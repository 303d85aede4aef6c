import copy
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from course import datasets, paths, sentiment
from course.datasets import Reviews

WORDS = ("dull", "fine", "odd")


def toy(classes):
    texts = [f"film {i} was {word}" for word in WORDS[:classes] for i in range(40)]
    return Reviews(texts, np.repeat(range(classes), 40), WORDS[:classes])


@pytest.fixture(scope="module")
def english():
    return sentiment.pretrained()


def test_shipped_english_model(english, imdb):
    assert english.evaluate(imdb.test) >= 0.89
    assert all(file.stat().st_size <= 5e6 for file in paths.DATA.glob("models/sentiment-*"))


def test_shipped_korean_model_on_nsmc(nsmc):
    assert sentiment.pretrained("ko").evaluate(nsmc.test) >= 0.83


def test_shipped_korean_model_flags_what_it_cannot_read():
    texts = ["영화가 정말 재미있어요", "Прекрасный фильм!", "", "... ?", "시간 낭비 최악의 영화"]
    assert sentiment.pretrained("ko").classify(texts) == ["positive", None, None, None, "negative"]


def test_unreadable_texts_are_nan_and_count_as_wrong(english):
    texts = ["A wonderful film", "영화가 정말 재미있어요", "", "Dreadful and boring"]
    assert np.isnan(english.predict(texts)).tolist() == [False, True, True, False]
    score = english.evaluate(Reviews(texts, [1, 0, 0, 0]))
    assert (score, score.unread) == (0.5, 2)
    assert "no known token" in str(score)


def test_a_text_scores_the_same_alone_and_in_any_batch(english, imdb, monkeypatch):
    monkeypatch.setattr("course.sentiment.classifier.TOKENS_AT_ONCE", 1500)
    texts = ["Not bad", *imdb.validation.texts[:8], "bad " * 5000 + "good " * 1000]
    alone = [english.predict([text])[0] for text in [*texts[:-1], "good " * 1000]]
    np.testing.assert_allclose(english.predict(texts), alone, atol=1e-5)


def test_word_by_word_equals_predicting_each_beginning(english):
    tokens, chances = english.word_by_word("Qzxv, not BAD at all")
    assert tokens == ["qzxv", "not", "bad", "at", "all"]
    expected = english.predict([" ".join(tokens[:end]) for end in range(1, 6)])
    np.testing.assert_allclose(chances, expected, atol=1e-5)
    assert np.isnan(chances[0])
    assert english.word_by_word("")[0] == []


@pytest.mark.parametrize("fit", [sentiment.train, sentiment.baseline])
def test_three_classes_from_few_texts(fit):
    classifier = fit(toy(3))
    assert classifier.classify([f"film 3 was {word}" for word in WORDS]) == list(WORDS)
    np.testing.assert_allclose(classifier.predict(["odd", "fine"]).sum(axis=1), 1, atol=1e-6)
    assert classifier.classify(["qq"]) == [None]


def test_another_process_trains_the_same_model_and_this_one_loads_it(python, korean_folder):
    code = """
import sys
from course import datasets, sentiment
data = datasets.generated_korean_reviews()
sentiment.train(data.train[:300], epochs=2, seed=3, verbose=0).save(sys.argv[1])
"""
    python(code, korean_folder / "모델")
    data = datasets.generated_korean_reviews()
    here = sentiment.train(data.train[:300], epochs=2, seed=3, verbose=0)
    there = sentiment.load(korean_folder / "모델")
    np.testing.assert_allclose(
        here.predict(data.test.texts), there.predict(data.test.texts), atol=1e-5
    )
    assert there.evaluate(data.test) > 0.7


@pytest.mark.parametrize("file", sorted(Path(__file__).parents[1].glob("saved/sentiment-*.npz")))
def test_files_of_every_released_format_still_predict_alike(file):
    expected = json.loads(file.with_suffix(".json").read_text(encoding="utf-8"))
    predicted = sentiment.load(file).predict(list(expected))
    np.testing.assert_allclose(predicted, list(expected.values()), atol=1e-5)


@pytest.mark.parametrize(
    ("action", "advice"),
    [
        (lambda c: c.predict("one string"), "list of texts"),
        (lambda c: c.predict([]), "at least one"),
        (lambda c: c.evaluate(["a"]), "labelled texts"),
        (lambda c: c.evaluate(toy(3)), "numbered as in training"),
        (lambda c: c.evaluate(Reviews(["a"], [0], ["positive", "negative"])), "numbered as in"),
        (lambda c: sentiment.train(toy(2)[:40]), "at least two classes"),
        (lambda c: sentiment.train(Reviews([], [])), "no texts"),
        (lambda c: sentiment.train(toy(2), size=0), "size is 0"),
        (lambda c: sentiment.train(toy(2), units=0), "units is 0"),
        (lambda c: sentiment.pretrained("fr"), "'en' or 'ko'"),
    ],
)
def test_bad_arguments_say_what_to_pass(english, action, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        action(english)


def test_pretrained_vectors_carry_over_to_words_that_training_lacks(korean_folder):
    words = ["awful", "great", "terrible", "excellent", "bad", "superb"]
    texts = [f"{thing} was {word}" for thing in ("it", "the film", "this") for word in words]
    reviews = Reviews(texts, [0, 1] * 9)
    sentiment.train(reviews, reviews, epochs=15, verbose=0).save(korean_folder / "model")
    unseen = sentiment.load(korean_folder / "model").classify(["dreadful", "wonderful"])
    assert unseen == ["negative", "positive"]
    for part, options in (
        (reviews, {"vectors": False}),
        (Reviews(["très nul", "génial"], [0, 1]), {}),
    ):
        assert not sentiment.train(part, part, epochs=1, verbose=0, **options).settings.frozen_dim


def test_a_copy_predicts_with_its_own_weights(english):
    assert english.predict(["wonderful"])[0] > 0.8
    for twin in (copy.deepcopy(english), pickle.loads(pickle.dumps(english))):
        twin.model.set_weights([0 * weight for weight in twin.model.get_weights()])
        assert twin.predict(["wonderful"])[0] == 0.5
