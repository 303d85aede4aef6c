"""Generated pictures of two coloured shapes, each with its caption."""

import numpy as np
from numpy.typing import NDArray

from course.arguments import require_at_least

SIDE = 32  # pixels
COLOURS = {
    "red": (1.0, 0.2, 0.2),
    "green": (0.1, 0.8, 0.3),
    "blue": (0.2, 0.4, 1.0),
    "yellow": (1.0, 0.9, 0.1),
    "white": (1.0, 1.0, 1.0),
}
RADII = {"small": 4.2, "large": 6.8}
# Whether a point, measured from the centre in radii, is inside.
SHAPES = {
    "circle": lambda x, y: x**2 + y**2 <= 1,
    "square": lambda x, y: np.maximum(abs(x), abs(y)) <= 0.95,
    "triangle": lambda x, y: (2 * abs(x) <= y + 1) & (y <= 1),
    "cross": lambda x, y: (np.minimum(abs(x), abs(y)) <= 0.3) & (np.maximum(abs(x), abs(y)) <= 1),
}


def captioned_pictures(count: int, seed: int = 0) -> tuple[NDArray[np.float32], list[str]]:
    """Pictures (count, 32, 32, 3), and captions such as "a small red cross above a large ..."."""
    require_at_least(1, count=count)
    random = np.random.default_rng(seed)
    pictures = random.uniform(0, 0.15, (count, SIDE, SIDE, 3)).astype(np.float32)
    rows, columns = np.indices((SIDE, SIDE))
    captions = []
    for picture in pictures:
        stacked, names = random.random() < 0.5, []
        for middle in (7.5, 23.5):  # of the first half of the picture, then of the second
            size, colour, shape = (random.choice([*kinds]) for kinds in (RADII, COLOURS, SHAPES))
            along, across = middle + random.integers(-1, 2), 15.5 + random.integers(-3, 4)
            x, y = (across, along) if stacked else (along, across)
            inside = SHAPES[shape]((columns - x) / RADII[size], (rows - y) / RADII[size])
            picture[inside] = COLOURS[colour]
            names.append(f"a {size} {colour} {shape}")
        captions.append((" above " if stacked else " left of ").join(names))
    return pictures, captions
