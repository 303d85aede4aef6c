"""Solutions for lesson 01."""

import numpy as np


def real_lengths(ids: np.ndarray) -> np.ndarray:
    return (ids != 0).sum(axis=1)


def keep_last(ids: list[int], length: int) -> list[int]:
    kept = ids[-length:]
    return [0] * (length - len(kept)) + kept


def words_needed(counts: np.ndarray, share: float) -> int:
    coverage = np.sort(counts)[::-1].cumsum() / counts.sum()
    return int((coverage >= share).argmax()) + 1


def decode_keras_imdb(ids: list[int], word_index: dict[str, int]) -> str:
    word_of = {rank + 3: word for word, rank in word_index.items()}
    return " ".join(word_of.get(i, "<unk>") for i in ids if i > 1)
