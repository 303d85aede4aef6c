"""Memory.

The peak resident memory of a process that fits a masked GRU(16) for one epoch with
`training.fit(by_length=True)`, on random texts of 5 to 100 tokens padded to 100. One run each.
"""

from functools import partial

import numpy as np

from benchmarks import masked_gru
from benchmarks.harness import Row, fresh, with_peak_memory


def run(count: int) -> None:
    from course import training

    random = np.random.default_rng(0)
    x = random.integers(1, masked_gru.SIZE, (count, 100), dtype=np.int32)
    x[np.arange(100) >= random.integers(5, 101, (count, 1))] = 0
    y = random.integers(0, 2, count)
    training.fit(masked_gru.build(16), x, y, 64, verbose=0, by_length=True)


def measure() -> list[Row]:
    return [
        {
            "texts": f"{count:,}",
            "ids, MB": round(count * 400 / 1e6, 1),
            "peak, MB": round(with_peak_memory(partial(fresh, partial(run, count)))[1] / 1e6),
        }
        for count in (500, 50_000, 200_000)
    ]
