"""The exercises of lesson 01, text to numbers."""

import numpy as np

from course.classroom.checks import Answer, exercise, expect, slip


def real_lengths(ids: np.ndarray) -> np.ndarray:
    return (ids != 0).sum(axis=1)


@exercise("01-lengths", solution=real_lengths)
@slip("ids != 0", "ids > 2", hint="start and unknown")
@slip("axis=1", "axis=0", hint="columns")
def check_lengths(answer: Answer) -> None:
    for rows, right in (
        ([[1, 7, 2, 0, 0], [1, 0, 0, 0, 0]], [3, 1]),
        ([[0, 0, 1, 9], [4, 4, 4, 4], [0, 0, 0, 1]], [2, 4, 1]),
    ):
        ids = np.array(rows)
        mistakes = {
            "you counted the padding, not the tokens.": (ids == 0).sum(1),
            "you counted down the columns. Which axis runs along one text?": (ids > 0).sum(0),
            "that is the whole batch's count. Give one number for each row.": sum(right),
            "start and unknown are real steps too. Only one id is padding.": (ids > 2).sum(1),
            "the start token is a real step too.": (ids > 1).sum(1),
            "that is the mask. Now count along each row.": ids != 0,
            "the counts are right. Return them with shape (texts,).": np.c_[right],
            "you added up the ids. Add up the mask.": ids.sum(1),
        }
        expect(answer, (ids,), right, "padding may be on either side. What marks it?", mistakes)


def keep_last(ids: list[int], length: int) -> list[int]:
    kept = ids[-length:]
    return [0] * (length - len(kept)) + kept


@exercise("01-pad", solution=keep_last)
@slip("ids[-length:]", "ids[:length]", hint="Keep its end")
@slip("[0] * (", "['0'] * (", hint="zeros are text")
def check_pad(answer: Answer) -> None:
    cases: list[tuple[list[int], int, list[int]]] = [
        ([5, 6, 7], 5, [0, 0, 5, 6, 7]),
        ([5, 6, 7, 8, 9], 3, [7, 8, 9]),
        ([5, 6], 2, [5, 6]),
        ([], 2, [0, 0]),
    ]
    for ids, length, right in cases:
        mistakes = {
            "the row has to be exactly `length` long, whether it was shorter or longer.": ids,
            "you kept the beginning of a long text. Keep its end.": ids[:length],
            "your zeros are on the right. Put them on the left.": ids + [0] * (length - len(ids)),
            "your zeros are text. Pad with the number 0.": ["0"] * (length - len(ids)) + ids,
        }
        expect(answer, (ids, length), right, "cut first, then add what is missing.", mistakes)


def words_needed(counts: np.ndarray, share: float) -> int:
    coverage = np.sort(counts)[::-1].cumsum() / counts.sum()
    return int((coverage >= share).argmax()) + 1


@exercise("01-coverage", solution=words_needed)
@slip("np.sort(counts)[::-1]", "counts", hint="frequent ones first")
@slip("np.sort(counts)[::-1]", "np.sort(counts)", hint="sorted upwards")
@slip(">= share", "> share", hint="exactly is enough")
def check_coverage(answer: Answer) -> None:
    for counts, share, right, mistakes in (
        ([15, 40, 2, 3, 30, 6, 4], 0.8, 3, {
            "you sorted upwards, so the rarest words come first. Turn the order round.": 7,
            "those are the words in the given order. Take the frequent ones first.": 5,
            "that many fall just short. Positions count from 0, and words from 1.": 2,
            "one word fewer is already enough.": 4,
        }),
        ([2, 4, 1, 1], 0.5, 1, {"reaching the share exactly is enough.": 2}),
        ([3, 3, 3], 1.0, 3, {}),
        ([1, 1, 1, 1, 96], 0.9, 1, {}),
    ):  # fmt: skip
        hint = "sort the counts, and add them up until they reach that share of their sum."
        expect(answer, (np.array(counts), share), right, hint, mistakes)


def decode_keras_imdb(ids: list[int], word_index: dict[str, int]) -> str:
    word_of = {rank + 3: word for word, rank in word_index.items()}
    return " ".join(word_of.get(i, "<unk>") for i in ids if i > 1)


@exercise("01-decode", solution=decode_keras_imdb)
@slip("rank + 3", "rank", hint="as ranks")
@slip("rank + 3", "rank + 2", hint="off by one")
@slip("if i > 1", "if i > 2", hint="id 2")
@slip("rank + 3: word", "word: rank + 3", hint="other direction")
@slip("if i > 1", "if i > 0", hint="start token")
def check_decode(answer: Answer) -> None:
    ranks = {"good": 4, "long": 8, "the": 1, "bad": 6, "was": 3, "very": 7, "film": 2, "not": 5}
    for ids, right, mistakes in (
        ([4, 5], "the film", {
            "you read ids as ranks. How many ids come before the first word's?": "good not",
            "the shift is in the wrong direction.": "very long",
            "the shift is off by one. Ranks start at 1, and 'the' has id 4.": "film was",
            "`word_index` goes from word to rank. You need the other direction.": "<unk> <unk>",
            "`word_index` is not sorted by rank. Use its values.": "good long",
        }),
        ([0, 0, 1, 8, 9], "not bad", {
            "leave padding and the start token out.": "<unk> <unk> <unk> not bad",
            "id 1 is the start token. Leave it out.": "<unk> not bad",
        }),
        ([1, 4, 2, 6, 7], "the <unk> was good", {
            "id 2 stands for a word, though we don't know which. Write it.": "the was good",
        }),
    ):  # fmt: skip
        hint = "return one string, with single spaces, and <unk> for id 2."
        expect(answer, (ids, ranks), right, hint, mistakes)
