"""Answers that are the same, letter for letter. Why they are is for the teacher to find out."""

from collections import defaultdict

from course.classroom.checks import Exercise
from course.classroom.grading.statements import check_calls
from course.classroom.grading.submissions import Submission
from course.classroom.roster.joining import Record
from course.classroom.roster.reading import Student

FEWEST_LINES = 3  # a def and a single line can hardly be written in many ways


def identical_answers(records: list[Record], exercise: Exercise) -> list[list[Student]]:
    writers = defaultdict(list)
    for record in records:
        if record.result(exercise).status != "untried":
            lines = _answer(record.counted[exercise.name].submission, exercise)
            if len(lines) >= FEWEST_LINES:
                writers[lines].append(record.student)
    return [students for students in writers.values() if len(students) > 1]


def _answer(submission: Submission, exercise: Exercise) -> tuple[str, ...]:
    """The lines of the function's last definition, without their spaces."""
    function = check_calls(submission.statements).get(exercise.name, exercise.function)
    sources = [each.source for each in submission.statements if function in each.now.binds]
    lines = ("".join(line.split()) for source in sources[-1:] for line in source.splitlines())
    return tuple(filter(None, lines))
