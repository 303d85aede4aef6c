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
    signs = signs_in(submission, exercises)
    enough = min(2, max(signs.values()))  # one name in common with another lesson may be chance
    return [each for each in exercises if signs[group_of(each)] >= enough]


def group_of(exercise: Exercise) -> str:
    """What is handed in as one notebook: a lesson, or all of the teacher's own exercises."""
    return "own" if exercise.private else exercise.name[:2]


def signs_in(submission: Submission, exercises: list[Exercise]) -> Counter[str]:
    """For each group, how much there is to show that this notebook answers it."""
    checked = check_calls(submission.statements)
    signs: Counter[str] = Counter()
    for each in exercises:
        is_defined = each.function in submission.names
        signs[group_of(each)] += 2 * (each.name in checked) + is_defined * (1 + each.private)
    return signs


def _checked_lessons(submission: Submission) -> set[str]:
    return {name[:2] for name in check_calls(submission.statements)}
