import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.naive_bayes import MultinomialNB

from course import datasets, sentiment, text
from course.sentiment import counting
from course.text.runs import runs_in


def columns(matrix):
    return sorted(map(tuple, matrix.toarray().T.round(5).tolist()))


@pytest.mark.parametrize("by_word", [True, False])
def test_runs_and_their_weights_are_scikit_learns(by_word, random):
    words = ["don't", "3", "Film", "영화", "a", "😀"]
    texts = ["a", *(" ".join(random.choice(words, random.integers(1, 9))) for _ in range(30))]
    if by_word:
        peer = CountVectorizer(tokenizer=text.tokenize, token_pattern=None, ngram_range=(1, 3))
    else:
        spaced = {"preprocessor": lambda each: f" {each.lower()} "}
        peer = CountVectorizer(analyzer="char", ngram_range=(1, 4), **spaced)
    theirs = peer.fit_transform(texts)
    runs = runs_in(texts, text.Vocabulary.fit(texts, subwords=False) if by_word else None)
    assert columns(runs.counts(pd.Index(runs.keys).unique())) == columns(theirs)

    weigh = TfidfTransformer(sublinear_tf=True).fit(theirs)
    ours = counting.tfidf(theirs.astype(float), weigh.idf_)
    np.testing.assert_allclose(ours.toarray(), weigh.transform(theirs).toarray())
    in_class = np.arange(len(texts)) % 3 == 0
    outside, inside = MultinomialNB().fit(theirs, in_class).feature_log_prob_
    ratios = counting.log_count_ratio(theirs, in_class)
    np.testing.assert_allclose(ratios, inside - outside, atol=1e-5)


def test_the_baseline_reaches_wang_and_mannings_level(imdb):
    assert sentiment.baseline(imdb.train, imdb.validation).evaluate(imdb.validation) > 0.9


def test_empty_texts_and_a_class_without_texts():
    reviews = datasets.Reviews(["good", "", "bad", "so bad"] * 3, [0, 0, 2, 2] * 3, "abc")
    baseline = sentiment.baseline(reviews, reviews)
    assert baseline.classify(["bad", "", "good"]) == ["c", None, "a"]
    assert baseline.classify([""]) == [None]


@pytest.mark.parametrize("fit", [sentiment.train, sentiment.baseline])
def test_a_rare_class_is_found_unless_balance_is_off(fit):
    # "late" is in every rare text, but in twice as many of the others.
    texts = ["it came late"] * 90 + ["it came soon"] * 210
    reviews = datasets.Reviews(texts, np.arange(300) < 30)
    balanced, plain = (fit(reviews, reviews, balance=b).evaluate(reviews) for b in (True, False))
    assert balanced.table.loc["positive", "recall"] == 1
    assert (plain, plain.table.loc["positive", "recall"]) == (0.9, 0)


def test_the_epoch_with_the_best_mean_f1_is_kept(imdb):
    rare = np.flatnonzero((imdb.train.labels[:900] == 0) | (np.arange(900) % 8 == 0))
    parts = datasets.split(imdb.train[rare], validation=0.4, test=0)
    classifier = sentiment.train(parts.train, parts.validation, epochs=6, max_length=40, verbose=0)
    best = max(classifier.history["val_f1"][3:])
    assert classifier.evaluate(parts.validation).f1 == pytest.approx(best, abs=1e-4)


def test_a_class_with_one_text():
    reviews = datasets.Reviews([*(f"fine {i}" for i in range(29)), "awful"], np.arange(30) == 29)
    assert sentiment.baseline(reviews, reviews).classify(["awful", "fine"]) == [
        "positive",
        "negative",
    ]
