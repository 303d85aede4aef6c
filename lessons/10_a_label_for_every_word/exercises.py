"""The exercises of lesson 10, a label for every word."""

from collections import Counter

import numpy as np

from course.classroom.checks import Answer, exercise, expect, slip


def masked_accuracy(labels: np.ndarray, guesses: np.ndarray) -> float:
    return (labels == guesses)[labels != 0].mean()


@exercise("10-accuracy", solution=masked_accuracy)
@slip("[labels != 0].mean", ".mean", hint="padding is being counted")
def check_accuracy(answer: Answer) -> None:
    for labels, guesses in np.array([
        [[[1, 2, 0, 0], [3, 1, 2, 2]], [[1, 3, 0, 0], [3, 1, 2, 2]]],
        [[[2, 0, 0, 0], [1, 1, 3, 0]], [[2, 1, 1, 0], [0, 2, 3, 0]]],
    ]):  # fmt: skip
        hit, real = labels == guesses, labels != 0
        mistakes = {
            "padding is being counted.": hit.mean(),
            "divide by the number of real words.": (hit & real).mean(),
            "each word should count alike, and not each sentence.": np.mean(
                (hit & real).sum(axis=1) / real.sum(axis=1)
            ),
            "take the mask from the labels, and not from the guesses.": hit[guesses != 0].mean(),
        }
        expect(answer, (labels, guesses), hit[real].mean(), "count real words only.", mistakes)


def most_frequent_tag(words: list[str], tags: list[str], word: str) -> str:
    own = [tag for other, tag in zip(words, tags, strict=True) if other == word]
    return Counter(own or tags).most_common(1)[0][0]


@exercise("10-baseline", solution=most_frequent_tag)
@slip("own or tags", "tags", hint="this word's own")
def check_baseline(answer: Answer) -> None:
    words = ["book", "a", "book", "the", "book", "a", "fly", "a"]
    tags = ["VB", "DT", "NN", "DT", "NN", "DT", "VB", "DT"]
    for data in ((words, tags), (words[::-1], tags[::-1])):
        first = {"that is just one of its tags. Count them all.": "VB"}
        first["that is the commonest tag overall. Count this word's own."] = "DT"
        expect(answer, (*data, "book"), "NN", "count the tags of this word.", first)
        expect(answer, (*data, "fly"), "VB", "a word seen once keeps that tag.", {})
        expect(answer, (*data, "zorble"), "DT", "a new word gets the commonest tag.", {})
    expect(answer, (["a", "b", "c"], ["X", "Y", "Y"], "d"), "Y", "count the tags given.", {})


def masked_loss(labels: np.ndarray, probabilities: np.ndarray) -> float:
    rows, steps = np.nonzero(labels)
    return -np.log(probabilities[rows, steps, labels[rows, steps]]).mean()


@exercise("10-loss", solution=masked_loss)
@slip("]]).mean()", "]]).sum()", hint="the sum")
def check_loss(answer: Answer) -> None:
    random = np.random.default_rng(0)
    for labels in (np.array([[1, 2, 0], [2, 2, 1]]), np.array([[2, 0, 0, 0], [1, 2, 1, 0]])):
        chances = random.dirichlet([2, 2, 2], labels.shape)
        surprise = -np.log(np.take_along_axis(chances, labels[..., None], -1)[..., 0])
        right = surprise[labels != 0].mean()
        mistakes = {
            "padding is being counted.": surprise.mean(),
            "divide by the number of real words.": (surprise * (labels != 0)).mean(),
            "each word should count alike, and not each sentence.": np.mean(
                np.average(surprise, axis=1, weights=labels != 0)
            ),
            "that is the sum. Divide it.": surprise[labels != 0].sum(),
            "a loss is positive. Mind the sign.": -right,
        }
        expect(answer, (labels, chances), right, "use the probability of the right tag.", mistakes)
