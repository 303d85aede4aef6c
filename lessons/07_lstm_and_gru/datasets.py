"""A generated task that takes a long memory."""

import numpy as np
from numpy.typing import NDArray

from course.arguments import require_at_least


def recall(count: int, gap: int, seed: int = 0) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
    """One of 4 keys, then `gap` of 4 other symbols, one-hot: (count, 1 + gap, 8). Name the key."""
    require_at_least(1, count=count)
    require_at_least(0, gap=gap)
    random = np.random.default_rng(seed)
    keys = random.integers(0, 4, count, dtype=np.int32)
    symbols = np.column_stack([keys, random.integers(4, 8, (count, gap))])
    return np.eye(8, dtype=np.float32)[symbols], keys
