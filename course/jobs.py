"""Running jobs on several threads, under one progress bar."""

import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from tqdm import tqdm

from course.arguments import require_at_least

_LOOK = "{desc} |{bar:16}| {percentage:.0f}%, {elapsed}"


def slices(total: int, size: int) -> list[slice]:
    return [slice(first, first + size) for first in range(0, total, size)]


def run_jobs(
    job: Callable[[Any], Any],
    items: Sequence[Any],
    threads: int | None,
    name: str,
    verbose: int = 1,
) -> list[Any]:
    """`job(item)` for each item, started in order. `threads=None` uses every core."""
    threads = (os.cpu_count() or 1) if threads is None else threads
    require_at_least(1, threads=threads)
    pool = ThreadPoolExecutor(threads)
    bar = {"file": sys.stdout, "mininterval": 0.5, "disable": not verbose, "bar_format": _LOOK}
    try:
        return list(tqdm(pool.map(job, items), name, len(items), **bar))
    finally:
        pool.shutdown(cancel_futures=True)  # so that an interruption stops it at once
