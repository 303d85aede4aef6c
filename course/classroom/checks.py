"""Checking a learner's function: passed, wrong with a hint, not tried, or crashed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from numbers import Real
from typing import NamedTuple

from course.arguments import require_one_of
from course.classroom.comparing import Answer, WrongAnswerError, call, expect, require
from course.classroom.verdicts import Result, judge
from course.lessons import lesson_modules

__all__ = [
    "Answer",
    "Exercise",
    "Result",
    "WrongAnswerError",
    "all_checks",
    "attempt",
    "call",
    "check",
    "exercise",
    "expect",
    "require",
    "slip",
]

Check = Callable[[Answer], None]


class Slip(NamedTuple):
    right: str  # a piece of the solution's code
    wrong: str  # what a learner might write in its place
    hint: str  # some words of the hint that this earns


@dataclass(frozen=True)
class Exercise:
    name: str
    check: Check
    function: str | None  # what the learner has to define
    points: float
    solution: Answer | None = None
    slips: tuple[Slip, ...] = ()
    private: bool = False  # a teacher's own: its feedback shows no input

    def attempt(self, answer: Answer) -> Result:
        """Run the check on a learner's function. A fault in that function never raises."""
        if not callable(answer):
            return Result("wrong", "Not yet: pass the function itself, with no brackets after it.")
        try:
            self.check(answer)
        except (Exception, SystemExit) as error:
            status, message = judge(error, answer, self.check, self.private)
            if status == "untried":
                message = f"Exercise {self.name}: not tried yet."
            return Result(status, message, error=error)
        return Result("passed", f"Exercise {self.name}: passed.")


REGISTERED: list[Exercise] = []


def exercise(
    name: str, function: str | None = None, points: float = 1, *, solution: Answer | None = None
) -> Callable[[Check], Check]:
    """Make a check into an exercise, in which the learner has to define `function`.

    A lesson passes its `solution` instead, from which the notebook's stub is made.
    """
    if not isinstance(name, str) or not isinstance(points, Real):
        raise TypeError('Write @exercise("name", function="...", points=a number).')

    def register(check: Check) -> Check:
        asked = solution.__name__ if solution else function
        slips = getattr(check, "slips", ())
        REGISTERED.append(Exercise(name, check, asked, points, solution, slips))
        return check

    return register


def slip(right: str, wrong: str, *, hint: str) -> Callable[[Check], Check]:
    """Below `@exercise`, a typical mistake: `wrong` in place of `right` in the solution.

    The tests make that mistake, and require a hint of its own that has the words of `hint`.
    """

    def note(check: Check) -> Check:
        vars(check)["slips"] = (Slip(right, wrong, hint), *vars(check).get("slips", ()))
        return check

    return note


@cache
def all_checks(lesson: str = "") -> Mapping[str, Exercise]:
    """The exercises of one lesson, such as "07", or of them all."""
    list(lesson_modules("exercises", lesson))  # importing them registers their checks
    return {each.name: each for each in REGISTERED if each.name.startswith(lesson)}


def find_exercise(name: str) -> Exercise:
    exercises = all_checks(str(name)[:2]) or all_checks()
    require_one_of(exercises, name=name)
    return exercises[name]


def attempt(name: str, answer: Answer) -> Result:
    return find_exercise(name).attempt(answer)


def check(name: str, answer: Answer) -> None:
    """Say whether `answer` solves the exercise. The notebook runs on either way."""
    print(attempt(name, answer).message)
