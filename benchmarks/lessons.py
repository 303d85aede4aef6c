"""The lessons.

One full run of each lesson in a fresh kernel, start-up included, with the kernel's peak resident
memory.
"""

import json
import os
from functools import partial

from benchmarks.harness import Row, with_peak_memory
from course import paths
from course.classroom import running
from course.classroom.helpers import is_quick
from course.classroom.lessons import find_lessons


def measure() -> list[Row]:
    """LESSONS="06 09" in the environment renews only those rows."""
    if is_quick():
        raise RuntimeError("Only a full run is measured. Unset COURSE_QUICK.")
    file = paths.DATA / "recorded" / "lessons.json"
    kept = json.loads(file.read_text(encoding="utf-8"))["rows"] if file.exists() else []
    rows = {row["lesson"]: row for row in kept}
    for lesson in find_lessons(os.environ.get("LESSONS", "all").split()):
        run, peak = with_peak_memory(partial(running.run_lesson, lesson))
        if run.failure:
            raise RuntimeError(f"{lesson.stem} failed in {run.failure}")
        rows[lesson.stem] = {
            "lesson": lesson.stem,
            "seconds": round(run.seconds),
            "peak memory, GB": round(peak / 1e9, 1),
        }
    return [rows[name] for name in sorted(rows)]
