"""One row of points and feedback for each submission, as a CSV file that Excel opens."""

import csv
import io
import os
from pathlib import Path

from course import paths
from course.classroom.checks import Exercise, Result
from course.classroom.grading.answers import CHECK_CALL, answer_code
from course.classroom.grading.marking import mark
from course.classroom.grading.submissions import Submission
from course.jobs import run_jobs

Row = dict[str, str | float]


def grade(
    submissions: list[Submission], exercises: list[Exercise], checks: Path | None, seconds: float
) -> list[Row]:
    def result_of(submission: Submission, exercise: Exercise) -> Result:
        if submission.fault:
            return Result("crashed", f"The file is {submission.fault}.")
        # A learner may have given the function another name, and told the check so.
        named = dict(CHECK_CALL.findall("\n".join(submission.cells))).get(exercise.name)
        for function in filter(None, (named, exercise.function)):
            try:
                code = answer_code(submission.cells, function)
            except (SyntaxError, ValueError, RecursionError) as error:
                return Result("crashed", f"The cell is not valid Python: {error}")
            if code is not None:
                return mark(code, function, exercise.name, str(checks) if checks else None, seconds)
        return Result("untried", f"No cell defines {exercise.function}.")

    def row_of(submission: Submission) -> Row:
        results = [(exercise, result_of(submission, exercise)) for exercise in exercises]
        points = {e.name: e.points * (result.status == "passed") for e, result in results}
        return {
            "submission": submission.name,
            "total": sum(points.values()),
            "out of": sum(exercise.points for exercise in exercises),
            **{f"{name} points": earned for name, earned in points.items()},
            **{f"{exercise.name} result": result.status for exercise, result in results},
            "feedback": "\n".join(
                f"{e.name}: {r.message[:500]}" for e, r in results if r.status != "passed"
            ),
        }

    return run_jobs(row_of, submissions, min(4, os.cpu_count() or 1), "grading")


def write_csv(rows: list[Row], file: Path) -> None:
    def as_text(cell: str | float) -> str | float:
        """A spreadsheet would run a name such as "=1+1" as a formula."""
        is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if is_formula else cell

    table = io.StringIO()
    lines = [list(rows[0]), *(row.values() for row in rows)]
    csv.writer(table).writerows(map(as_text, line) for line in lines)
    with paths.replacing(file) as stream:
        # Without the byte-order mark, Korean Excel would read the file as CP949.
        stream.write(table.getvalue().encode("utf-8-sig", errors="replace"))
