"""Generated tasks that cannot be solved without a memory. Each returns inputs and labels."""

import numpy as np
from numpy.typing import NDArray

from course.arguments import require_at_least

Task = tuple[NDArray[np.float32], NDArray[np.int32]]


def flip_books(count: int, seed: int = 0) -> Task:
    """Noisy books of a ball that rolls left (0) or right (1): (count, 5 pages, 8, 12).

    The ball starts anywhere and wraps round at the edges, so no one page tells its direction.
    A book of one kind is a book of the other with its pages reversed, so no average does either.
    """
    require_at_least(1, count=count)
    random, pages, height, width = np.random.default_rng(seed), 5, 8, 12
    row = random.uniform(1, height - 2, (count, 1, 1, 1))
    start = random.uniform(0, width, (count, 1))
    speed = random.uniform(0.8, 1.5, (count, 1))
    column = (start + speed * np.arange(pages))[..., None, None]  # (count, pages, 1, 1)
    y, x = np.mgrid[:height, :width]
    sideways = (x - column + width / 2) % width - width / 2  # the shorter way round
    books = np.exp(-((y - row) ** 2 + sideways**2) / 2)
    books += random.normal(0, 0.1, books.shape)
    rightwards = random.integers(0, 2, count, dtype=np.int32)
    books[rightwards == 0] = books[rightwards == 0, ::-1]
    return books.astype(np.float32), rightwards


def echo(count: int, delay: int, steps: int = 20, seed: int = 0) -> Task:
    """Random signs, (count, steps, 1), labelled at each step with the sign `delay` steps before.

    Labels are -1 or 1, and 0 in the first `delay` steps, where there is nothing to repeat yet.
    """
    require_at_least(1, count=count)
    require_at_least(0, delay=delay)
    require_at_least(delay + 1, steps=steps)
    signs = np.random.default_rng(seed).choice([-1, 1], (count, steps, 1))
    labels = np.pad(signs, [(0, 0), (delay, 0), (0, 0)])[:, :steps]
    return signs.astype(np.float32), labels.astype(np.int32)


def recall(count: int, gap: int, seed: int = 0) -> Task:
    """One of 4 keys, then `gap` of 4 other symbols, one-hot: (count, 1 + gap, 8). Name the key."""
    require_at_least(1, count=count)
    require_at_least(0, gap=gap)
    random = np.random.default_rng(seed)
    keys = random.integers(0, 4, count, dtype=np.int32)
    symbols = np.column_stack([keys, random.integers(4, 8, (count, gap))])
    return np.eye(8, dtype=np.float32)[symbols], keys
