"""Running a trainer's jobs on several threads, under one progress bar."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from tqdm import tqdm

from course.arguments import require_at_least


def slices(total: int, size: int) -> list[slice]:
    return [slice(first, first + size) for first in range(0, total, size)]


def run_jobs(
    job: Callable[[int], object], count: int, threads: int | None, name: str, verbose: int
) -> None:
    """Call `job(0)` to `job(count - 1)`, started in order. `threads=None` uses every core."""
    threads = (os.cpu_count() or 1) if threads is None else threads
    require_at_least(1, threads=threads)
    look = "{desc} |{bar:16}| {percentage:.0f}%, {elapsed}"
    pool = ThreadPoolExecutor(threads)
    try:
        done = pool.map(job, range(count))
        list(
            tqdm(
                done,
                name,
                count,
                file=sys.stdout,
                mininterval=0.5,
                disable=not verbose,
                bar_format=look,
            )
        )
    finally:
        pool.shutdown(cancel_futures=True)  # so that an interruption stops it at once
