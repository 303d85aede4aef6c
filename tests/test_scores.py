import numpy as np
import pytest
from sklearn import metrics

from course import datasets, plots, tagging
from course.scores import NO_OPINION, Score, class_measures
from course.tagging.entities import entity_measures


@pytest.mark.parametrize("seed", range(30))
def test_the_measures_of_classes_equal_scikit_learns(seed):
    random = np.random.default_rng(seed)
    count = random.integers(2, 30)
    true, said = random.integers(0, 4, count), random.integers(NO_OPINION, 5, count)
    found, met = class_measures(true, said, "abcdef"), sorted({*true, *said} - {NO_OPINION})
    options = {"labels": met, "zero_division": 0}
    expected = metrics.precision_recall_fscore_support(true, said, **options)
    np.testing.assert_allclose(found["table"].T, expected)
    assert found["table"].index.tolist() == ["abcdef"[i] for i in met]
    means = [found[name] for name in ("precision", "recall", "f1")]
    assert means == pytest.approx(np.mean(expected[:3], axis=1))
    assert found["accuracy"] == metrics.accuracy_score(true, said)
    matrix = metrics.confusion_matrix(true, said, labels=[*range(6), NO_OPINION])
    np.testing.assert_equal(found["confusion"].values, matrix[:6, : 6 + (NO_OPINION in said)])
    guess = np.full(count, "abcdef".index(found["commonest"].name))
    assert found["commonest"] == np.mean(true == guess) == np.bincount(true).max() / count
    assert found["commonest"].f1 == pytest.approx(metrics.f1_score(true, guess, average="macro"))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("places", ["BI", "BIES"])
@pytest.mark.parametrize("seed", range(20))
def test_the_measures_of_entities_equal_seqevals(places, seed):
    seqeval = pytest.importorskip("seqeval.metrics.sequence_labeling")
    random = np.random.default_rng(seed)
    tags = ["O"] * 3 + [f"{place}-{kind}" for place in places for kind in ("PER", "WORK-OF-ART")]
    true = [random.choice(tags, random.integers(1, 9)).tolist() for _ in range(15)]
    said = [[str(random.choice([t, t, random.choice(tags)])) for t in row] for row in true]
    found = entity_measures(true, said)
    *means, _ = seqeval.precision_recall_fscore_support(true, said, average="micro")
    assert [found[name] for name in ("precision", "recall", "f1")] == pytest.approx(means)
    np.testing.assert_allclose(
        found["table"].T, seqeval.precision_recall_fscore_support(true, said)
    )


def test_a_tagger_that_finds_no_entity_says_so():
    words = ["we", "met", "in", "New", "York", *"abcdefghijklmno"]
    tags = ["O", "O", "O", "B-LOC", "I-LOC", *"O" * 15]
    blind = tagging.baseline(datasets.Tagged([words[:3]], [tags[:3]]))
    score = blind.evaluate(datasets.Tagged([words], [tags]))
    assert (score, score.f1, score.commonest, score.commonest.f1) == (0.9, 0, 0.9, 0)
    assert str(score).startswith("F1 0.000 on 1 entities; accuracy 0.900")
    assert tagging.entities(tags) == [("LOC", 3, 5)]
    assert tagging.entities(["U-X", "B-X", "L-X", "I"]) == [
        ("X", 0, 1),
        ("X", 1, 3),
        ("entity", 3, 4),
    ]
    with pytest.raises(ValueError, match="'NN' marks no entity"):
        tagging.entities(["NN"])


def test_a_confusion_matrix_is_drawn_with_its_counts():
    measures = class_measures(np.array([0, 0, 0, 1]), np.array([0, 0, -1, 0]), ["$a$", "긍정"])
    figure = plots.confusion(Score(0.5, "", **measures))
    figure.canvas.draw()
    assert [cell.get_text() for cell in figure.axes[0].texts] == [*"201100"]
    assert figure.axes[0].get_xticklabels()[-1].get_text() == "no opinion"
