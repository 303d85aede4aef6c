import copy
import json
import pickle
from pathlib import Path

import keras
import numpy as np
import pytest

from course import datasets, paths, plots, sentiment, training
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


def test_the_shipped_models_stay_small():
    sizes = [file.stat().st_size for file in paths.DATA.glob("models/*")]
    assert max(sizes) < 10e6 and sum(sizes) < 45e6


def test_shipped_korean_model_on_nsmc(nsmc):
    assert sentiment.pretrained("ko").evaluate(nsmc.test) >= 0.88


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
        (lambda c: c.evaluate(["a"]), "Pass datasets.Reviews"),
        (lambda c: c.evaluate(toy(3)), "numbered as in training"),
        (lambda c: c.evaluate(Reviews(["a"], [0], ["positive", "negative"])), "numbered as in"),
        (lambda c: sentiment.train(toy(2)[:40]), "at least two classes"),
        (lambda c: sentiment.train(Reviews([], [])), "no texts"),
        (lambda c: sentiment.train(toy(2), size=0), "size is 0"),
        (lambda c: sentiment.train(toy(2), units=0), "units is 0"),
        (lambda c: sentiment.train(toy(2), frozen_dim=0), "vectors=False"),
        (lambda c: sentiment.train(toy(2), unit=8), "unit is not a setting.*units"),
        (lambda c: sentiment.train(toy(2), dropout="half"), "dropout is 'half'"),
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


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_copy_predicts_with_its_own_weights(english):
    assert english.predict(["wonderful"])[0] > 0.8
    for twin in (copy.deepcopy(english), pickle.loads(pickle.dumps(english))):
        twin.model.set_weights([0 * weight for weight in twin.model.get_weights()])
        assert twin.predict(["wonderful"])[0] == 0.5


def test_a_text_in_a_script_that_was_not_learned_gets_no_opinion(english):
    korean = sentiment.pretrained("ko")
    foreign = ["The worst movie ever", "10/10 great", "最悪の映画"]
    assert korean.classify([*foreign, "OST 최고", "10"]) == [None] * 3 + ["positive"] * 2
    assert np.isnan(korean.word_by_word(foreign[0])[1]).all()
    assert english.classify(["이 영화 10 최악"]) == [None]
    baseline = sentiment.baseline(datasets.generated_korean_reviews().train)
    assert baseline.classify(["So so", "Плохо очень"]) == [None, None]


@pytest.mark.parametrize("every", [2, 5])
def test_both_languages_of_a_mixed_file_are_learned(every):
    korean = datasets.generated_korean_reviews()
    rows = [
        (korean.train.texts[i], korean.train.labels[i])
        if i % every == 1
        else (f"film {i} was {WORDS[i // 2 % 2]}", i // 2 % 2)
        for i in range(1000)
    ]
    classifier = sentiment.train(Reviews(*zip(*rows, strict=True)), verbose=0)
    assert classifier.evaluate(korean.test) > 0.8
    assert classifier.classify(["film was dull", "film was fine"]) == ["negative", "positive"]


def test_the_interval_is_wilsons():
    baseline = sentiment.baseline(toy(2))

    def score(right, count):
        return baseline.evaluate(Reviews(["was fine"] * count, np.arange(count) < right))

    # From Newcombe (1998), Two-sided confidence intervals for the single proportion.
    for right, count, low, high in ((81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611)):
        found = score(right, count)
        assert (found.low, found.high) == pytest.approx((low, high), abs=1e-4)
    assert score(2, 2).margin > 0.6
    assert "1.000 (0.342 to 1.000)" in str(score(2, 2))
    assert str(score(2250, 2500)) == (
        "accuracy 0.900 ± 0.012, mean F1 0.474 on 2,500 texts of your reviews; "
        "always guessing 'fine' gets accuracy 0.900"
    )


def test_the_box_marks_unknown_words_and_says_when_it_cuts(english):
    _, answer = plots.try_box(english.word_by_word, "a qzxv film").children
    assert answer.value.count("line-through") == 1
    assert 'line-through">qzxv' in answer.value
    assert "cut" not in answer.value
    page = plots.coloured_text(
        *sentiment.word_by_word(english.model, english.vocabulary, "a " * 9, 4)
    )
    assert "first 5 tokens were cut" in page.data


@pytest.mark.parametrize("length", [None, 9])
def test_word_by_word_refuses_a_model_that_reads_padding(english, length):
    parts = keras.layers.Embedding(len(english.vocabulary), 2), keras.layers.SimpleRNN(1)
    model = keras.Sequential([keras.Input((length,), dtype="int32"), *parts])
    with pytest.raises(ValueError, match="mask_zero"):
        sentiment.word_by_word(model, english.vocabulary, "a fine film")


def test_it_goes_on_learning_after_train_and_after_load(tmp_path):
    reviews = Reviews(toy(2).texts, toy(2).labels, np.unique([3, 7]))
    trained = sentiment.train(reviews, epochs=2, units=np.int64(4), verbose=0)
    trained.save(tmp_path / "model")
    for classifier in (trained, sentiment.load(tmp_path / "model")):
        assert classifier.classes == (3, 7)
        x, flipped = classifier.encode(reviews.texts), 1 - reviews.labels
        losses = training.fit(classifier.model, x, flipped, epochs=4, verbose=0).history["loss"]
        assert losses[-1] < losses[0] - 0.01


@pytest.mark.parametrize("head", [(3, "softmax"), (1, "sigmoid"), (2, "sigmoid")], ids=str)
def test_a_changed_network_never_replaces_a_good_file(head, tmp_path):
    classifier = sentiment.pretrained("ko")
    classifier.save(file := tmp_path / "model")
    good, model = file.read_bytes(), classifier.model
    classifier.model = keras.Model(model.input, keras.layers.Dense(*head)(model.layers[-1].input))
    with pytest.raises(ValueError, match="Nothing was saved"):
        classifier.save(file)
    assert file.read_bytes() == good
    if head[0] != 2:
        with pytest.raises(ValueError, match="one output for each class"):
            classifier.predict(["최고"])


def test_predict_and_save_both_use_a_clone(tmp_path):
    classifier = sentiment.pretrained("ko")
    before, classifier.blend = classifier.predict(["최고"]), None
    classifier.model = keras.models.clone_model(classifier.model)
    classifier.save(tmp_path / "clone")
    assert abs(classifier.predict(["최고"]) - before) > 0.2
    loaded = sentiment.load(tmp_path / "clone")
    np.testing.assert_allclose(loaded.predict(["최고"]), classifier.predict(["최고"]), atol=1e-6)
