import numpy as np
import pytest
from scipy.special import softmax

from course import datasets, language_model, pieces, sentiment

BOOK = datasets.phrasebook()
TRAIN, TEST = datasets.Texts(BOOK.train.targets[:6000]), datasets.Texts(BOOK.test.targets[:300])


@pytest.fixture(scope="module")
def model():
    return language_model.train(TRAIN, epochs=4, units=32, verbose=0)


def test_it_beats_bigrams(model):
    assert model.perplexity(TEST) < language_model.Bigrams(TRAIN, model.vocabulary).perplexity(TEST)


def test_perplexity_is_the_chain_rule_over_single_steps(model):
    texts, logs = ["I love AI", "a puppy"], []
    for words in (text.lower().split() for text in texts):
        for i, word in enumerate([*words, "<end>"]):
            logs.append(np.log(model.next_tokens(" ".join(words[:i]), 999)[word]))
    assert model.perplexity(datasets.Texts(texts)) == pytest.approx(np.exp(-np.mean(logs)), 1e-4)


def test_its_keras_model_reads_nothing_but_the_tokens(model):
    ids = model.vocabulary.encode(["she loves"])
    chances = softmax(np.array(model.model(ids))[0, -1])
    for token, chance in model.next_tokens("she loves", 5).items():
        assert chances[model.vocabulary.tokens.index(token)] == pytest.approx(chance, abs=1e-5)
    with pytest.raises(AttributeError):  # sampling would go on with the old layers
        model.model = model.model


def test_the_baseline_has_the_vocabulary_of_the_same_call_of_train():
    options = {"seed": 3, "size": 40}
    trained = language_model.train(TEST, epochs=1, units=4, verbose=0, **options)
    assert language_model.baseline(TEST, **options).vocabulary.tokens == trained.vocabulary.tokens
    assert language_model.baseline(TEST, size=40).vocabulary.tokens != trained.vocabulary.tokens


def test_samples_follow_the_prompt_and_the_seed_and_survive_saving(model, korean_folder):
    samples = model.sample("She", count=20, seed=1)
    assert all(sample.startswith("she ") and "<" not in sample for sample in samples)
    assert len(set(samples)) > len(set(model.sample("She", 20, temperature=0))) == 1
    assert model.sample("zorble", max_length=1)[0].startswith("zorble")
    model.save(korean_folder / "model")
    assert language_model.load(korean_folder / "model").sample("She", 20, seed=1) == samples


def test_bigram_probabilities_add_up_to_one_after_any_token():
    bigrams = language_model.Bigrams(TEST, vocabulary := pieces.learn_words(TRAIN.texts))
    previous, following = np.indices((len(vocabulary),) * 2).reshape(2, -1)
    table = bigrams.probability(previous, following).reshape(len(vocabulary), -1)
    assert table.min() > 0
    np.testing.assert_allclose(table.sum(axis=1), 1)


def test_faults_are_named_as_the_caller_knows_them():
    texts = [f"text {i}" for i in range(99)] + ["a b " * 1500]
    with pytest.raises(ValueError, match="Text 99 of"):
        language_model.train(datasets.Texts(texts))
    with pytest.raises(ValueError, match="attention follows from"):
        language_model.train(TRAIN, attention="dot")


def test_the_english_model_knows_word_order_and_its_classifier_skips_line_break_tags():
    model, reviews = language_model.pretrained(), datasets.imdb().test[:20]
    texts = [review.partition("<br")[0][:200] for review in reviews.texts]
    backwards = datasets.Texts(" ".join(review.split()[::-1]) for review in texts)
    assert 5 * model.perplexity(datasets.Texts(texts)) < model.perplexity(backwards)
    short = datasets.Reviews(texts, reviews.labels)
    classifier = sentiment.train(short, short, start=model, epochs=1, blend=False, verbose=0)
    tagged, plain = "Fine.<br /><br />Very fine.", "Fine. Very fine."
    assert classifier.encode([tagged]).tolist() == classifier.encode([plain]).tolist()
    assert classifier.word_by_word(tagged)[0] == classifier.word_by_word(plain)[0]
