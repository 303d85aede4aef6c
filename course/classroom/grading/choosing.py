"""Which exercises to grade: a lesson's, or a teacher's own."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import nbformat

from course.classroom.checks import Exercise, find_exercise
from course.classroom.grading.answers import CHECK_CALL
from course.classroom.grading.marking import load_exercises
from course.classroom.grading.submissions import Submission
from course.classroom.lessons import find_lessons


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
