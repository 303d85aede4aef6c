"""Classifiers that go on from a trained model, or are blended with counts."""

import numpy as np
import pytest

from course import datasets, language_model, sentiment, training
from course.datasets import Reviews

STILL = {"epochs": 1, "learning_rate": 1e-9, "verbose": 0}


@pytest.fixture(scope="module")
def korean():
    data = datasets.generated_korean_reviews()
    return sentiment.train(data.train[:200], data.validation[:50], epochs=1, verbose=0)


def test_korean_starts_from_the_language_model_unless_a_network_is_described(korean):
    assert korean.vocabulary.tokens == language_model.pretrained("ko").vocabulary.tokens
    assert korean.blend and korean.evaluate(datasets.generated_korean_reviews().test) > 0.8
    data = datasets.generated_korean_reviews().train[:60]
    for options in ({"start": False}, {"units": 4}, {"size": 99}, {"vectors": False}):
        small = sentiment.train(data, data, **STILL, **options)
        assert isinstance(small.settings, sentiment.Settings) and not small.blend


@pytest.mark.parametrize("cell", ["gru", "lstm"])
def test_it_has_the_language_models_features(cell):
    texts = ["a big cat", "my old hen", "no red fox"] * 4
    writer = language_model.train(
        *[datasets.Texts(texts)] * 2, cell=cell, units=8, layers=2, epochs=2, verbose=0
    )
    reviews = Reviews([*texts, "a new dog"], np.arange(13) % 2)
    classifier = sentiment.train(reviews, reviews, start=writer, train_embedding=True, **STILL)
    assert classifier.vocabulary.tokens[-2:] == ["new", "dog"]
    last = classifier.model.get_layer("feedforward_norm_2").output
    ids = classifier.encode(texts[:3])
    features = type(classifier.model)(classifier.model.input, last)(ids)
    (table,) = writer.model.get_layer("embedding").get_weights()
    np.testing.assert_allclose(features @ table.T, writer.model(ids), atol=1e-4)


def test_classes_are_matched_by_name_and_new_words_are_learned():
    start, texts = sentiment.pretrained(), ["a wonderful film", "a dreadful film"]
    reviews = Reviews([*texts, "a qzxv film"], [0, 2, 1], ["positive", "odd", "negative"])
    moved = sentiment.train(reviews, reviews, start=start, **STILL).predict(texts)
    np.testing.assert_allclose(moved[:, 0] / moved[:, ::2].sum(1), start.predict(texts), atol=1e-4)
    taught = sentiment.train(reviews, reviews, start=start, epochs=30, verbose=0)
    assert taught.classify(reviews.texts) == ["positive", "negative", "odd"]


def test_a_start_of_another_language_is_refused():
    with pytest.raises(ValueError, match="knows no word"):
        sentiment.train(datasets.generated_korean_reviews().train, start=sentiment.pretrained())


def test_padding_changes_nothing_and_cudnn_applies(korean):
    texts = ["최고", "배우는 좋은데 내용이 너무 지루해요"]
    alone = [korean.predict([each])[0] for each in texts]
    np.testing.assert_allclose(korean.predict(texts), alone, atol=1e-5)
    assert not any(training.cudnn_obstacles(korean.model, korean.encode(texts)).values())


def test_word_by_word_ends_at_the_blended_opinion(korean):
    tokens, chances = korean.word_by_word("배우는 좋은데 지루해요")
    assert "".join(tokens) == "▁배우는▁좋은데▁지루해요"
    assert chances[-1] == pytest.approx(korean.predict(["배우는 좋은데 지루해요"])[0], abs=1e-4)
    assert korean.word_by_word("")[0] == []
    assert korean.classify(["", "Плохо"]) == [None, None]


def test_a_blend_is_saved_whole(korean, imdb, tmp_path):
    english = sentiment.train(imdb.train[:100], blend=True, max_length=20, **STILL)
    texts = ["영화가 재미있어요", "지루한 영화", *imdb.validation.texts[:3]]
    for classifier in (korean, english):
        for dtype, tolerance in (("float32", 1e-6), ("float16", 5e-3)):
            classifier.save(tmp_path / "model", dtype)
            loaded = sentiment.load(tmp_path / "model")
            np.testing.assert_allclose(
                loaded.predict(texts), classifier.predict(texts), 0, tolerance
            )
        loaded.blend = None
        assert np.nanmax(abs(loaded.predict(texts) - classifier.predict(texts))) > 0.01


@pytest.mark.parametrize("options", [{}, {"frozen_dim": 3}, {"bidirectional": False}], ids=str)
def test_many_texts_score_as_the_keras_model_has_it(options, imdb, random, monkeypatch):
    monkeypatch.setattr("course.sentiment.folding.TOKENS_AT_ONCE", 5000)
    settings = sentiment.Settings(dim=5, units=4, **options)
    classifier = sentiment.Classifier(sentiment.pretrained().vocabulary, (0, 1, 2), settings)
    model, texts = classifier.model, ["good", *imdb.validation.texts[:120]]
    model.set_weights([random.normal(0, 0.5, each.shape) for each in model.get_weights()])
    expected = model.predict(classifier.encode(texts), 200, verbose=0)
    monkeypatch.setattr(classifier, "_scores", None)  # so that only the folded way can answer
    np.testing.assert_allclose(classifier.predict(texts), expected, atol=1e-5)
