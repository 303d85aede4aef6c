"""Solutions for lesson 14."""

import numpy as np


def direct_bias(words: np.ndarray, g: np.ndarray) -> float:
    cosines = words @ g / np.linalg.norm(words, axis=1) / np.linalg.norm(g)
    return np.abs(cosines).mean()


def neutralise(w: np.ndarray, g: np.ndarray) -> np.ndarray:
    rest = w - (w @ g) * g
    return rest / np.linalg.norm(rest)


def effect_size(x: np.ndarray, y: np.ndarray, a: np.ndarray, b: np.ndarray) -> float:
    s_x, s_y = ((w @ a.T).mean(axis=1) - (w @ b.T).mean(axis=1) for w in (x, y))
    return (s_x.mean() - s_y.mean()) / np.concatenate([s_x, s_y]).std(ddof=1)
