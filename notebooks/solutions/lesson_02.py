"""Solutions for lesson 02."""

import numpy as np


def one_hot_bytes(texts: int, length: int, size: int) -> int:
    return texts * length * size * 4  # float32 has 32 bits, which is 4 bytes


def to_one_hot(ids: np.ndarray, size: int) -> np.ndarray:
    vectors = np.zeros((len(ids), size))
    vectors[np.arange(len(ids)), ids] = 1
    return vectors


def nearest(table: np.ndarray, row: int) -> int:
    directions = table / np.linalg.norm(table, axis=1, keepdims=True)
    similarity = directions @ directions[row]
    similarity[row] = -np.inf
    return int(similarity.argmax())
