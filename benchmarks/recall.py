"""Recall over a gap.

Accuracy of `bptt.recall_accuracy` for seeds 0, 1 and 2: 16 units have to name one of four keys
after a gap of other symbols, so chance is 0.25. Each run makes 600 updates of Adam at 0.01 with
clipping, and is scored on 1,024 new sequences. "Long memory" starts the gates' biases with
`layers.remember_longer`; the others have Keras's defaults.
"""

from benchmarks.harness import Row

GAPS = (5, 20, 60, 150)
CELLS = (("SimpleRNN", False), ("LSTM", False), ("GRU", False), ("LSTM", True), ("GRU", True))


def measure() -> list[Row]:
    from course import bptt

    return [
        {"cell": cell + ", long memory" * long_memory}
        | {
            f"gap {gap}": [
                round(bptt.recall_accuracy(cell, gap, long_memory=long_memory, seed=seed), 2)
                for seed in range(3)
            ]
            for gap in GAPS
        }
        for cell, long_memory in CELLS
    ]
