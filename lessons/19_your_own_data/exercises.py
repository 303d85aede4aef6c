"""The exercises of lesson 19, your own data."""

import numpy as np

from course.classroom.checks import Answer, exercise, expect, slip


def majority_accuracy(train_labels: np.ndarray, test_labels: np.ndarray) -> float:
    return np.mean(test_labels == np.bincount(train_labels).argmax())


@exercise("19-majority", solution=majority_accuracy)
@slip("bincount(train_labels)", "bincount(test_labels)", hint="training labels")
@slip("np.bincount(train_labels).argmax()", "np.median(train_labels)", hint="median")
def check_majority(answer: Answer) -> None:
    for train, test, right in (
        ([1, 1, 0], [0, 0, 0, 1], 0.25),
        ([0, 2, 2, 1, 2], [2, 1, 1, 1, 2], 0.4),
        ([0, 0, 0, 1, 1, 2, 2], [0, 0, 1, 2, 2, 2], 1 / 3),
    ):
        mistakes = {
            "choose the class from the training labels.": np.bincount(test).max() / len(test),
            "score on the test labels.": np.bincount(train).max() / len(train),
            "the median is not the commonest class. Count each one.": np.mean(
                np.median(train) == np.array(test)
            ),
        }
        hint = "find one class, and count how often it is right."
        expect(answer, (np.array(train), np.array(test)), right, hint, mistakes)


def count_leaks(train_texts: list[str], test_texts: list[str]) -> int:
    def plain(text: str) -> str:
        return " ".join(text.lower().split())

    known = set(map(plain, train_texts))
    return sum(plain(text) in known for text in test_texts)


@exercise("19-leaks", solution=count_leaks)
@slip(".lower()", "", hint="capitals")
def check_leaks(answer: Answer) -> None:
    train = ["A fine book", "dull", "dull", "Too  long "]
    for test, right, hint in (
        (["dull", "new", "fine"], 1, "count each test text that is there, and whole texts only."),
        (["a FINE book", "Dull"], 2, "capitals should make no difference."),
        ([" too long", "a  fine book"], 2, "extra spaces should make no difference."),
        (["too     long"], 1, "any number of spaces counts as one."),
        (["dull", "dull", "dull"], 3, "a test text that is repeated counts each time."),
        (["toolong"], 0, "a space between two words still matters."),
    ):
        expect(answer, (train, test), right, hint, {})


def balanced_accuracy(labels: np.ndarray, guesses: np.ndarray) -> float:
    return np.mean([np.mean(guesses[labels == label] == label) for label in np.unique(labels)])


@exercise("19-balanced", solution=balanced_accuracy)
@slip("guesses[labels == label] == label", "guesses == labels", hint="plain accuracy")
def check_balanced(answer: Answer) -> None:
    for labels, guesses, right in (
        ([1, 1, 1, 0], [1, 1, 1, 1], 0.5),
        ([0, 0, 0, 0, 1, 1, 2], [0, 1, 1, 1, 1, 0, 2], 1.75 / 3),
        ([0, 0, 3], [0, 1, 3], 0.75),
    ):
        plain = {"that is the plain accuracy.": np.mean(np.equal(labels, guesses))}
        hint = "group the texts by their true class, and use only the classes that occur."
        expect(answer, (np.array(labels), np.array(guesses)), right, hint, plain)
