"""Jobs on models. Each imports its own, so that other jobs' processes load no TensorFlow."""

from functools import cache, partial
from typing import Any

import numpy as np

import course
from benchmarks.scaling.jobs import RANDOM, Call, english, french, job, labelled, shipped, tagged
from course import datasets


@job("`sentiment.train`, one epoch of {} short reviews", 5000)
def train_classifier(count: int) -> Call:
    return partial(course.sentiment.train, labelled(count, 4), epochs=1, verbose=0)


@job("`sentiment.baseline`, {} short reviews", 5000)
def baseline(count: int) -> Call:
    return partial(course.sentiment.baseline, labelled(count, 4))


@job("`evaluate`, {} reviews", 5000)
def evaluate(count: int) -> Call:
    return partial(shipped("sentiment").evaluate, labelled(count))


@job("{} calls of `predict`, each with another shape", 20)
def changing_predict(count: int) -> Call:
    classifier = shipped("sentiment")
    batches = [english(size, 5) for size in RANDOM.integers(1, 20, count)]
    return lambda: [*map(classifier.predict, batches)]


@job("`word_by_word`, {} words (quadratic)", 100)
def word_by_word(count: int) -> Call:
    review = " ".join(" ".join(english(count, 1)).split()[:count])
    return partial(shipped("sentiment").word_by_word, review)


@job("`tagging.train`, one epoch of {} sentences", 3000)
def train_tagger(count: int) -> Call:
    return partial(course.tagging.train, tagged(count), epochs=1, verbose=0)


@job("`evaluate` of the tagger and its baseline, {} sentences", 3000)
def evaluate_tagger(count: int) -> Call:
    tagger, data = shipped("tagging"), tagged(count)
    return lambda: (tagger.evaluate(data), course.tagging.baseline(data).evaluate(data))


@job("`tag`, one sentence of {} words", 500)
def tag(count: int) -> Call:
    return partial(shipped("tagging").tag, [" ".join(english(count, 1)).split()[:count]])


@job("`language_model.train`, one epoch of {} sentences", 3000)
def train_language_model(count: int) -> Call:
    texts = datasets.Texts(english(count, 1))
    return partial(course.language_model.train, texts, epochs=1, verbose=0)


@cache
def _language_model() -> Any:
    """Untrained, which changes no cost."""
    settings = course.seq2seq.Settings(units=128, attention=None, bidirectional=False)
    return course.language_model.LanguageModel(course.pieces.learn_words(english(2000)), settings)


@job("`perplexity`, {} sentences", 3000)
def perplexity(count: int) -> Call:
    return partial(_language_model().perplexity, datasets.Texts(english(count, 1)))


@job("`Bigrams` and its `perplexity`, {} sentences", 30_000)
def bigrams(count: int) -> Call:
    texts, vocabulary = datasets.Texts(english(count, 1)), _language_model().vocabulary
    return lambda: course.language_model.Bigrams(texts, vocabulary).perplexity(texts)


@job("`sample`, {} texts", 100)
def sample(count: int) -> Call:
    return partial(_language_model().sample, "it was", count)


@job("`next_tokens`, a prompt of {} words", 150)
def next_tokens(count: int) -> Call:
    return partial(_language_model().next_tokens, " ".join(["film"] * count))


@job("`seq2seq.train`, one epoch of {} pairs", 2000)
def train_translator(count: int) -> Call:
    return partial(course.seq2seq.train, french(count), epochs=1, verbose=0)


@job("`translate`, {} sentences", 500)
def translate(count: int) -> Call:
    return partial(shipped("seq2seq").translate, french(count).sources)


@job("{} calls of `translate`, each with another shape", 10)
def changing_translate(count: int) -> Call:
    translator, pairs = shipped("seq2seq"), french(1000)
    batches = [pairs[first : first + 1 + first % 9].sources for first in range(count)]
    return lambda: [*map(translator.translate, batches)]


@job("`translate` and `alignment`, a text of {} words", 20)
def long_text(count: int) -> Call:
    words = " ".join(french(count).sources).split()[:count]
    return partial(shipped("seq2seq").alignment, " ".join(words))


@job("`n_best`, 50 sentences with a beam of {}", 10)
def wide_beam(count: int) -> Call:
    return partial(shipped("seq2seq").n_best, french(50).sources, count)


@job("`seq2seq.score`, {} pairs", 3000)
def score(count: int) -> Call:
    return partial(course.seq2seq.score, french(count).targets, french(count))


@job("`nearest_sentence`, 500 among {} pairs", 10_000)
def nearest_sentence(count: int) -> Call:
    return partial(course.seq2seq.nearest_sentence, french(count), french(500).sources)


@job("`bptt.backward`, {} steps", 1000)
def backward(count: int) -> Call:
    x, targets = RANDOM.normal(size=(2, 16, count, 8))
    return partial(course.bptt.backward, course.bptt.random_weights(8, 32, 8), x, targets)


def _inside(name: str, count: int) -> Call:
    ids = RANDOM.integers(3, 500, (8, count), np.int32)
    return partial(getattr(course.bptt, name), shipped("sentiment").model, ids)


for name in ("gates", "gradient_by_distance"):
    job(f"`bptt.{name}`, {{}} steps", 100)(partial(_inside, name))
