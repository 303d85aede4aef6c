"""Marking one answer in a Python process of its own, which can be stopped whatever it does."""

import json
import runpy
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import astuple
from pathlib import Path
from typing import Any

from course.classroom.checks import REGISTERED, Exercise, Result, find_exercise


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


def mark(code: list[str], function: str, name: str, checks: str | None, seconds: float) -> Result:
    """Run the statements `code` in an empty folder, and check the `function` that they define."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        verdict = Path(folder) / "verdict.json"
        job = json.dumps([code, function, name, checks, str(verdict)]).encode()
        command, silent = [sys.executable, "-m", __name__], subprocess.DEVNULL
        try:
            done = subprocess.run(
                command, input=job, stdout=silent, stderr=silent, cwd=folder, timeout=seconds
            )
        except subprocess.TimeoutExpired:
            return Result("timed out", f"Still running after {seconds:g} seconds.")
        if not verdict.exists():
            return Result("crashed", f"Python stopped, with exit status {done.returncode}.")
        return Result(*json.loads(verdict.read_bytes()))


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


if __name__ == "__main__":
    *job, verdict = json.loads(sys.stdin.buffer.read())
    Path(verdict).write_text(json.dumps(astuple(_mark_here(*job))), encoding="utf-8")
