"""Generated films whose label only the order of the pages tells."""

import numpy as np
from numpy.typing import NDArray

from course.arguments import require_at_least


def flip_books(count: int, seed: int = 0) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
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
