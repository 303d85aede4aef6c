"""The exercises of lesson 02, one-hot or embedding."""

import numpy as np

from course.classroom.checks import Answer, exercise, expect, slip


def one_hot_bytes(texts: int, length: int, size: int) -> int:
    return texts * length * size * 4  # float32 has 32 bits, which is 4 bytes


@exercise("02-bytes", solution=one_hot_bytes)
@slip("size * 4", "size * 32", hint="bits")
def check_bytes(answer: Answer) -> None:
    for sizes, right in (((2, 3, 5), 120), ((64, 100, 500), 12_800_000), ((1, 7, 11), 308)):
        mistakes = {
            "that is how many numbers there are. How many bytes does each take?": right / 4,
            "that is float64. The question asks for float32.": right * 2,
            "you counted bits. A byte has eight of them.": right * 8,
            "that is the size of the ids. How long is each one's vector?": right / sizes[2],
        }
        expect(answer, sizes, right, "write down the array's shape first.", mistakes)


def to_one_hot(ids: np.ndarray, size: int) -> np.ndarray:
    vectors = np.zeros((len(ids), size))
    vectors[np.arange(len(ids)), ids] = 1
    return vectors


@exercise("02-one-hot", solution=to_one_hot)
@slip("np.arange(len(ids)), ids", ":, ids", hint="together")
def check_one_hot(answer: Answer) -> None:
    for ids, size in (([2, 0, 2], 4), ([1], 3), ([4, 3, 1, 0], 5)):
        right = np.array([[int(i == column) for column in range(size)] for i in ids])
        mistakes = {
            "rows and columns are swapped. Each token gets a row.": right.T,
            "the width is the vocabulary's size, not the largest id.": right[:, : max(ids) + 1],
            "your ones are one place too early. Id 0 has a column too.": np.roll(right, -1, 1),
            "each row has the ones of all the ids. Index rows and columns together.": np.tile(
                right.max(0), (len(ids), 1)
            ),
        }
        hint = "return an array of shape (len(ids), size), with a single 1 in each row."
        expect(answer, (np.array(ids), size), right, hint, mistakes)


def nearest(table: np.ndarray, row: int) -> int:
    directions = table / np.linalg.norm(table, axis=1, keepdims=True)
    similarity = directions @ directions[row]
    similarity[row] = -np.inf
    return int(similarity.argmax())


@exercise("02-nearest", solution=nearest)
@slip("= -np.inf", "= 0", hint="can be negative")
@slip("table, axis=1", "table, 1, axis=1", hint="root of the sum")
@slip("similarity[row] = -np.inf", "", hint="itself")
@slip("directions @ directions[row]", "table @ table[row]", hint="lengths")
def check_nearest(answer: Answer) -> None:
    for table, row, right, mistakes in (
        ([[9, 9], [1, 0], [0.9, 0.6], [-2, 0], [0, 1], [3, 0.3]], 1, 5, {
            "every row is most like itself. Leave the word's own row out.": 1,
            "that row is the nearest by distance. Compare directions.": 2,
            "a long vector wins any dot product. Divide by the lengths.": 0,
            "that is the least similar row.": 3,
            "removing the row has shifted the numbers of the rows after it.": 4,
        }),
        ([[1, 0], [-1, 0.2], [-1, 3]], 0, 2, {
            "similarities can be negative, so a 0 does not rule a row out.": 0,
        }),
        ([[1, 0], [4, 3], [2, 1]], 2, 1, {
            "a vector's length is the root of the sum of its squares.": 0,
        }),
    ):  # fmt: skip
        expect(answer, (np.array(table, float), row), right, "return one row's number.", mistakes)
