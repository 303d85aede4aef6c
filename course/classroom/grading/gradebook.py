"""One row of points and feedback for each submission, as a CSV file that Excel opens."""

import csv
import io
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import nbformat
from tqdm import tqdm

from course import storage
from course.classroom.checks import Exercise, Result, find_exercise
from course.classroom.grading.answers import CHECK_CALL, answer_code
from course.classroom.grading.marking import load_exercises, mark
from course.classroom.grading.submissions import Submission
from course.classroom.lessons import find_lessons

Row = dict[str, str | float]


def lesson_exercises(lessons: list[str]) -> list[Exercise]:
    """The exercises of the course's own copy of each lesson, with the functions that they name."""
    cells = (cell for file in find_lessons(lessons) for cell in nbformat.read(file, 4).cells)
    calls = (CHECK_CALL.search(cell.source) for cell in cells if cell.cell_type == "code")
    return [replace(find_exercise(call[1]), function=call[2]) for call in calls if call]


def own_exercises(checks: Path) -> list[Exercise]:
    try:
        exercises = list(load_exercises(str(checks)).values())
    except Exception as error:
        raise ValueError(f"{checks} raised {type(error).__name__}: {error}") from error
    if not exercises or not all(
        str(each.function).isidentifier() and each.function for each in exercises
    ):
        raise ValueError(
            f'{checks} has to mark each check with @exercise("name", function="...", points=...).'
        )
    return exercises


def usual_lesson(submissions: list[Submission]) -> str:
    """The lesson that most submissions are copies of."""
    votes = Counter(
        lesson
        for submission in submissions
        for lesson in {name[:2] for name, _ in CHECK_CALL.findall("\n".join(submission.cells))}
        if lesson.isdecimal()
    ).most_common(2)
    if not votes or (votes[1:] and votes[1][1] > max(1, votes[0][1] / 2)):
        raise ValueError("Cannot tell which lesson these are. Pass --lesson NN or --checks FILE.")
    return votes[0][0]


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

    pool = ThreadPoolExecutor(min(4, os.cpu_count() or 1))
    try:
        return list(
            tqdm(pool.map(row_of, submissions), "grading", len(submissions), file=sys.stdout)
        )
    finally:
        pool.shutdown(cancel_futures=True)


def write_csv(rows: list[Row], file: Path) -> None:
    def as_text(cell: str | float) -> str | float:
        """A spreadsheet would run a name such as "=1+1" as a formula."""
        is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if is_formula else cell

    table = io.StringIO()
    lines = [list(rows[0]), *(row.values() for row in rows)]
    csv.writer(table).writerows(map(as_text, line) for line in lines)
    with storage.replacing(file) as stream:
        # Without the byte-order mark, Korean Excel would read the file as CP949.
        stream.write(table.getvalue().encode("utf-8-sig", errors="replace"))
