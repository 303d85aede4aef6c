"""Which of the lessons' exercises to grade, for the class and for each notebook."""

from collections import Counter

from course.classroom.checks import Exercise, find_exercise
from course.classroom.grading.statements import check_calls
from course.classroom.grading.submissions import Submission, find_submissions
from course.classroom.lessons import find_lessons


def lesson_exercises(lessons: list[str]) -> list[Exercise]:
    """The exercises of the course's own copy of each lesson."""
    originals = (each for file in find_lessons(lessons) for each in find_submissions(file, []))
    return [find_exercise(name) for each in originals for name in check_calls(each.statements)]


def usual_lessons(submissions: list[Submission]) -> list[str]:
    """The commonest lesson, and any other that over half as many submissions are copies of."""
    known = {file.name[:2] for file in find_lessons(["all"])}
    votes = Counter(lesson for each in submissions for lesson in _checked_lessons(each) & known)
    if not votes:
        raise ValueError("Cannot tell which lesson these are. Pass --lesson NN or --checks FILE.")
    return sorted(lesson for lesson, count in votes.items() if count > max(votes.values()) / 2)


def held_by(submission: Submission, exercises: list[Exercise]) -> list[Exercise]:
    """The exercises of the lessons that this notebook is a copy of, or else all of them."""
    checked = check_calls(submission.statements)
    signs: Counter[str] = Counter()
    for exercise in exercises:  # one name in common with another lesson may be chance
        is_defined = exercise.function in submission.names
        signs[exercise.name[:2]] += 2 * (exercise.name in checked) + is_defined
    enough = min(2, max(signs.values()))
    return [each for each in exercises if each.private or signs[each.name[:2]] >= enough]


def _checked_lessons(submission: Submission) -> set[str]:
    return {name[:2] for name in check_calls(submission.statements)}
