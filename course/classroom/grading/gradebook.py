"""One row of points and feedback for each submission, as a CSV file that Excel opens."""

import csv
import io
import os
from dataclasses import dataclass, replace
from pathlib import Path

from course import paths
from course.classroom.checks import Exercise, Result
from course.classroom.grading.choosing import held_by
from course.classroom.grading.marking import mark
from course.classroom.grading.submissions import Submission
from course.jobs import run_jobs

Row = dict[str, str | float]


@dataclass(frozen=True)
class Graded:
    submission: Submission
    results: dict[str, Result]  # of the exercises that this notebook holds

    @property
    def name(self) -> str:
        return self.submission.name

    def points(self, exercises: list[Exercise]) -> float:
        return sum(each.points for each in exercises if self.results[each.name].status == "passed")


def grade(
    submissions: list[Submission], exercises: list[Exercise], checks: Path | None, seconds: float
) -> list[Graded]:
    def graded(submission: Submission, held: list[Exercise]) -> Graded:
        if submission.fault:
            fault = Result("crashed", f"The file is {submission.fault}.", "Nothing could be run.")
            return Graded(submission, {each.name: fault for each in held})
        results = mark(submission, held, checks, seconds)
        for each in held:
            result = results[each.name]
            if result.status != "untried" or result.doubt:
                continue
            if submission.names.isdisjoint(other.function for other in held):
                results[each.name] = replace(result, doubt="This may be the wrong notebook.")
            elif each.private and not any(each.function in other.names for other in submissions):
                doubt = f"No notebook defines {each.function}. Is that the name you asked for?"
                results[each.name] = replace(result, doubt=doubt)
        return Graded(submission, results)

    jobs = [(submission, held_by(submission, exercises)) for submission in submissions]
    return run_jobs(lambda job: graded(*job), jobs, min(4, os.cpu_count() or 1), "grading")


def row_of(graded: Graded, exercises: list[Exercise]) -> Row:
    return {"submission": graded.name, **marks(graded.results, exercises)}


def marks(results: dict[str, Result], exercises: list[Exercise]) -> Row:
    """The cells of an exercise with no result, such as another lesson's, stay empty."""
    worth = {each.name: each.points for each in exercises if each.name in results}
    points = {name: worth[name] * (results[name].status == "passed") for name in worth}
    statuses = {name: result.status for name, result in results.items()}
    doubts = [f"{name}: Please look. {r.doubt}" for name, r in results.items() if r.doubt]
    hints = [f"{name}: {r.message[:800]}" for name, r in results.items() if r.status != "passed"]
    return {
        "total": sum(points.values()),
        "out of": sum(worth.values()),
        **{f"{each.name} points": points.get(each.name, "") for each in exercises},
        **{f"{each.name} result": statuses.get(each.name, "") for each in exercises},
        "feedback": "\n".join(doubts + hints),
    }


def requests_to_look(everyone: list[Graded]) -> list[str]:
    """A line for each doubt about a notebook."""
    lines = []
    for graded in everyone:
        for doubt in dict.fromkeys(each.doubt for each in graded.results.values() if each.doubt):
            names = [name for name, result in graded.results.items() if result.doubt == doubt]
            lines.append(f"{graded.name} ({', '.join(names)}): {doubt}")
    return lines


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
