import sys

import numpy as np
import pytest

from course import embeddings, paths, sentiment
from tools import models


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
