"""Checks for lesson 19, your own data."""

import numpy as np

from course.classroom.checks import Answer, exercise, expect


@exercise("19-majority")
def majority(answer: Answer) -> None:
    for train, test, right in (
        ([1, 1, 0], [0, 0, 0, 1], 0.25),
        ([0, 2, 2, 1, 2], [2, 1, 1, 1, 2], 0.4),
        ([0, 0, 0, 1, 1, 2, 2], [0, 0, 1, 2, 2, 2], 1 / 3),
    ):
        mistakes = {
            "choose the class from the training labels.": np.bincount(test).max() / len(test),
            "score on the test labels.": np.bincount(train).max() / len(train),
        }
        hint = "find one class, and count how often it is right."
        expect(answer, (np.array(train), np.array(test)), right, hint, mistakes)


@exercise("19-leaks")
def leaks(answer: Answer) -> None:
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


@exercise("19-balanced")
def balanced(answer: Answer) -> None:
    for labels, guesses, right in (
        ([1, 1, 1, 0], [1, 1, 1, 1], 0.5),
        ([0, 0, 0, 0, 1, 1, 2], [0, 1, 1, 1, 1, 0, 2], 1.75 / 3),
        ([0, 0, 3], [0, 1, 3], 0.75),
    ):
        plain = {"that is the plain accuracy.": np.mean(np.equal(labels, guesses))}
        hint = "group the texts by their true class, and use only the classes that occur."
        expect(answer, (np.array(labels), np.array(guesses)), right, hint, plain)
