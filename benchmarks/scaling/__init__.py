"""Growth with the input.

Each call runs in a fresh process on a hundredth of its usual size, on the usual size, and on ten
times that, once each. So the small run is also the first call, with its tracing. The inputs are
drawn at random, and no setting was chosen on them. Memory is what the call adds to the process at
its peak, so memory that the run before left free is not counted.

Linear work has a growth of about 10. Two jobs are quadratic by nature, and have limits on length:
`word_by_word` reads every beginning of its text, and attention compares every word written with
every word read. The other rows above 15 hold hundreds of MB at the large size, and their usual runs
take a fraction of a second, so their growth is a rough figure.
"""

import tempfile
from contextlib import chdir
from functools import partial

import psutil

from benchmarks.harness import Figures, Row, fresh, timed, with_peak_memory
from benchmarks.scaling import data, display, models, vectors  # noqa: F401 (they register jobs)
from benchmarks.scaling.jobs import JOBS, Call


def run(name: str) -> Row:
    usual, prepare = JOBS[name]
    seconds: Figures = {}
    added: Figures = {}

    def clocked(size: str, call: Call) -> None:
        with timed(seconds, size):
            call()

    for size, count in {"small": max(2, usual // 100), "usual": usual, "large": 10 * usual}.items():
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            call, before = prepare(count), psutil.Process().memory_info().rss
            _, peak = with_peak_memory(partial(clocked, size, call), itself=True)
            added[size] = max(0, peak - before) / 1e6
    return {
        "call, at its usual size": name.format(f"{usual:,}"),
        "small, s": round(seconds["small"], 3),
        "usual, s": round(seconds["usual"], 3),
        "ten times, s": round(seconds["large"], 3),
        "growth": round(seconds["large"] / seconds["usual"], 1),
        "usual, MB": round(added["usual"]),
        "ten times, MB": round(added["large"]),
    }


def measure() -> list[Row]:
    rows = []
    for name in JOBS:
        rows.append(fresh(partial(run, name)))
        print(*rows[-1].values(), sep=" | ", flush=True)
    return rows
