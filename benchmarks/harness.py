"""Running contenders in turn, each in a fresh process, and recording what they measured."""

import json
import multiprocessing
import os
import platform
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import date
from importlib.metadata import version
from time import perf_counter
from typing import Any

import cpuinfo
import pandas as pd
import psutil

from course import paths

REPEATS = 3
Figures = dict[str, float]
Row = dict[str, Any]


def fresh(job: Callable[[], Any]) -> Any:
    """Run `job` in a new process, so that it inherits no traced function and no cache."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(job).result()


def take_turns(contenders: dict[str, Callable[[], Figures]]) -> pd.DataFrame:
    """The median of each figure (rows) for each contender (columns), over REPEATS rounds."""
    runs: dict[str, list[Figures]] = {name: [] for name in contenders}
    for _ in range(REPEATS):
        for name, job in contenders.items():
            runs[name].append(fresh(job))
            print(name, {key: round(value, 3) for key, value in runs[name][-1].items()}, flush=True)
    return pd.DataFrame({name: pd.DataFrame(rounds).median() for name, rounds in runs.items()})


def ratios(what: str, medians: pd.DataFrame) -> list[Row]:
    """Rows for a table of seconds whose first column is the peer's and whose second is ours."""
    return [
        {what: name}
        | {f"{contender}, s": round(value, 2) for contender, value in seconds.items()}
        | {"times as fast": round(seconds.iloc[0] / seconds.iloc[1], 2)}
        for name, seconds in medians.iterrows()
    ]


@contextmanager
def timed(figures: Figures, name: str) -> Iterator[None]:
    start = perf_counter()
    yield
    figures[name] = perf_counter() - start


def with_peak_memory(job: Callable[[], Any], *, itself: bool = False) -> tuple[Any, int]:
    """The job's result, and the most bytes held by this process's children, or by `itself`."""
    done, peak, me = threading.Event(), 0, psutil.Process()

    def watch() -> None:
        nonlocal peak
        while not done.wait(0.02 if itself else 0.2):
            with suppress(psutil.NoSuchProcess):
                watched = [me] if itself else me.children(recursive=True)
                peak = max(peak, sum(process.memory_info().rss for process in watched))

    with ThreadPoolExecutor(1) as pool:
        pool.submit(watch)
        try:
            return job(), peak
        finally:
            done.set()


def shipped_megabytes(model: str) -> float:
    return round((paths.DATA / "models" / f"{model}.npz").stat().st_size / 1e6, 1)


def record(name: str, rows: list[Row]) -> None:
    machine = (
        f"{date.today()}, {os.cpu_count()} cores of {cpuinfo.get_cpu_info()['brand_raw']}, "
        f"{platform.system()}, Python {platform.python_version()}, "
        f"TensorFlow {version('tensorflow')}, Keras {version('keras')}"
    )
    content = json.dumps({"machine": machine, "rows": rows}, indent=1, ensure_ascii=False)
    with paths.replacing(paths.DATA / "recorded" / f"{name}.json") as stream:
        stream.write(f"{content}\n".encode())
    print(pd.DataFrame(rows).to_string(index=False), flush=True)
