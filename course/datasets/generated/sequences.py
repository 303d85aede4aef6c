"""A generated task that cannot be solved without a memory."""

import numpy as np
from numpy.typing import NDArray

from course.arguments import require_at_least


def echo(
    count: int, delay: int, steps: int = 20, seed: int = 0
) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
    """Random signs, (count, steps, 1), labelled at each step with the sign `delay` steps before.

    Labels are -1 or 1, and 0 in the first `delay` steps, where there is nothing to repeat yet.
    """
    require_at_least(1, count=count)
    require_at_least(0, delay=delay)
    require_at_least(delay + 1, steps=steps)
    signs = np.random.default_rng(seed).choice([-1, 1], (count, steps, 1))
    labels = np.pad(signs, [(0, 0), (delay, 0), (0, 0)])[:, :steps]
    return signs.astype(np.float32), labels.astype(np.int32)
