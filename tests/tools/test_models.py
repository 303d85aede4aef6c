import json
import sys

import numpy as np
import pytest

from course import datasets, embeddings, language_model, paths, sentiment
from tools import archives, models, pretraining


def test_every_shipped_model_has_a_recipe():
    assert set(models.RECIPES) == {file.stem for file in paths.DATA.glob("models/*.npz")}


@pytest.mark.parametrize(
    ("asked", "written"),
    [
        (["vectors-imdb"], ["vectors-imdb", "sentiment-en"]),
        (["sentiment-en", "vectors-imdb"], ["vectors-imdb", "sentiment-en"]),
        (["sentiment-en"], ["sentiment-en"]),
    ],
)
def test_a_model_is_trained_after_the_one_that_it_holds(asked, written, tmp_path, monkeypatch):
    found = []

    def train():
        found.append(sorted(file.stem for file in tmp_path.glob("models/*")))
        return embeddings.WordVectors(["a"], np.ones((1, 2)))

    for name, recipe in models.RECIPES.items():
        monkeypatch.setitem(models.RECIPES, name, models.Recipe(train, (), recipe.holds))
    monkeypatch.setattr(paths, "DATA", tmp_path)
    monkeypatch.setattr(sys, "argv", ["models", *asked])
    models.main()
    assert found == [written[:count] for count in range(len(written))]
    assert {file.stem for file in tmp_path.glob("models/*")} == set(written)


def test_the_shipped_classifier_holds_the_shipped_vectors():
    classifier, vectors = sentiment.pretrained("en"), embeddings.pretrained()
    (table,) = classifier.model.get_layer("pretrained").get_weights()
    rows = [classifier.vocabulary.tokens.index(word) for word in ("awful", "film", "superb")]
    expected = vectors.table(classifier.vocabulary)[rows]
    np.testing.assert_allclose(table[rows], expected, atol=2e-3)


def test_a_missing_folder_is_named_before_any_training(monkeypatch, capsys):
    monkeypatch.setitem(models.RECIPES, "vectors-imdb", models.Recipe(pytest.fail, ()))
    monkeypatch.setattr(sys, "argv", ["models", "all"])
    with pytest.raises(SystemExit):
        models.main()
    assert "language-model-en needs --imdb" in capsys.readouterr().err


def test_no_review_of_the_test_file_is_trained_on(tmp_path, monkeypatch):
    (test := tmp_path / "test.txt").write_text("id\tdocument\tlabel\n1\t정말 최고\t1\n", "utf-8")
    monkeypatch.setattr(archives.sources, "fetch", lambda _: test)
    texts = ["같은 번호", "정말최고 ", "", "새 리뷰", "새 리뷰"]
    rows = [{"review_id": str(i), "review": t, "rating": "9"} for i, t in enumerate(texts, 1)]
    (tmp_path / "film.json").write_text(json.dumps(rows))
    assert archives.korean_reviews(tmp_path).texts == ["새 리뷰"]


def test_no_english_review_that_we_score_on_is_trained_on(tmp_path):
    data = datasets.imdb()
    held_out = [data.test.texts[0].upper(), data.validation.texts[0].replace(". ", ".  ")]
    for i, review in enumerate(["New.<br />Fine.", *held_out, data.train.texts[0]]):
        (tmp_path / f"{i}_0.txt").write_text(review, "utf-8")
    texts = archives.english_reviews(tmp_path).texts
    assert texts[0] == "New. Fine."
    assert len(data.train) - 5 < len(texts) <= 1 + len(data.train)
    assert {*map(archives._key, held_out)}.isdisjoint(map(archives._key, texts))


def test_a_sampled_softmax_learns_what_the_full_one_scores():
    data = datasets.generated_korean_reviews()
    train, test = (datasets.Texts(part.texts) for part in (data.train, data.test))
    model = pretraining.pretrain(train, size=400, epochs=3, layers=1, batch_tokens=300, units=32)
    assert model.perplexity(test) < 2 * language_model.Bigrams(train, model.vocabulary).perplexity(
        test
    )
