"""Marking one answer in a Python process of its own, which can be stopped whatever it does."""

import multiprocessing
import os
import runpy
import sys
import tempfile
import threading
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from course.classroom.checks import REGISTERED, Exercise, Result, find_exercise

_CHILDREN = threading.Lock()  # starting one process also collects any others that have ended


def load_exercises(checks: str) -> Mapping[str, Exercise]:
    """The exercises in a teacher's file."""
    before = len(REGISTERED)
    try:
        runpy.run_path(checks)
        names = [each.name for each in REGISTERED[before:]]
        if len(set(names)) < len(names):
            raise ValueError(f"two exercises have the same name: {names}")
        return dict(zip(names, REGISTERED[before:], strict=True))
    finally:
        del REGISTERED[before:]  # they are no part of the course


@cache
def _processes() -> Any:
    """On Linux, each process is a copy of one that has loaded Keras, which saves seconds."""
    os.environ["PYTHONSAFEPATH"] = "1"  # a learner's code.py nearby must not pass for Python's
    if sys.platform != "linux":  # Windows cannot copy a process, and on macOS it is unsafe
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["course.classroom.grading.preloaded"])
    return context


def mark(code: list[str], function: str, name: str, checks: str | None, seconds: float) -> Result:
    """Run the statements `code` in an empty folder, and check the `function` that they define."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    with receiver, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        job = sender, folder, code, function, name, checks
        process = _processes().Process(target=_report, args=job)
        with _CHILDREN, sender:
            process.start()
        try:
            if receiver.poll(seconds):
                return receiver.recv()
            return Result("timed out", f"Still running after {seconds:g} seconds.")
        except (EOFError, OSError):
            with _CHILDREN:
                process.join(1)
            return Result("crashed", f"Python stopped, with exit status {process.exitcode}.")
        finally:
            with _CHILDREN:
                process.kill()
                process.join()


def _report(sender: Any, folder: str, *job: Any) -> None:
    """Make this process like a new Python in `folder`, with no terminal, and mark in it."""
    sys.path[:] = [folder, *(place for place in sys.path if Path(place).resolve() != Path.cwd())]
    os.chdir(folder)
    multiprocessing.set_start_method(None, force=True)
    with Path(os.devnull).open("r+", encoding="utf-8") as nowhere:
        sys.stdin = sys.stdout = sys.stderr = nowhere
        for descriptor in (0, 1, 2):
            os.dup2(nowhere.fileno(), descriptor)
        sender.send(_mark_here(*job))


def _mark_here(code: list[str], function: str, name: str, checks: str | None) -> Result:
    exercise = load_exercises(checks)[name] if checks else find_exercise(name)
    namespace: dict[str, Any] = {"__name__": "__main__", "display": print}
    faults = []
    for statement in code:
        try:
            exec(statement, namespace)
        except Exception as error:  # a failed experiment beside a right answer costs nothing
            faults.append(f"`{statement.splitlines()[0]}` raised {type(error).__name__}: {error}")
    if function not in namespace:
        return Result("crashed", " ".join(faults) or f"The cell does not define {function}.")
    return exercise.attempt(namespace[function])
