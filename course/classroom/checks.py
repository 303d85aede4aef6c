"""Checking a learner's function: passed, wrong with a hint, not tried, or crashed."""

import copy
import importlib
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from course.arguments import require_one_of

Answer = Callable[..., Any]
Check = Callable[[Answer], None]


class WrongAnswerError(Exception):
    """Raised by a check. Its message is a hint that does not give the answer away."""


@dataclass(frozen=True)
class Result:
    status: Literal["passed", "wrong", "untried", "crashed", "timed out"]
    message: str


@dataclass(frozen=True)
class Exercise:
    name: str
    check: Check
    function: str | None  # what the learner has to define; a lesson's cell says so itself
    points: float

    def attempt(self, answer: Answer) -> Result:
        """Run the check on a learner's function. A fault in that function never raises."""
        if not callable(answer):
            return Result("wrong", "Not yet: pass the function itself, with no brackets after it.")
        try:
            self.check(answer)
        except NotImplementedError:
            return Result("untried", f"Exercise {self.name}: not tried yet.")
        except (WrongAnswerError, AssertionError) as hint:
            return Result("wrong", f"Not yet: {hint}")
        except Exception as error:
            return Result("crashed", f"Your function raised {type(error).__name__}: {error}")
        return Result("passed", f"Exercise {self.name}: passed.")


REGISTERED: list[Exercise] = []


def exercise(name: str, function: str | None = None, points: float = 1) -> Callable[[Check], Check]:
    """Make a check into an exercise. In a lesson, its cell has the id `exercise-<name>`."""

    def register(check: Check) -> Check:
        REGISTERED.append(Exercise(name, check, function, points))
        return check

    return register


@cache
def all_checks(lesson: str = "") -> Mapping[str, Exercise]:
    """The exercises of one lesson, such as "07", or of them all."""
    package = importlib.import_module("course.classroom.exercises")
    for module in pkgutil.iter_modules(package.__path__):
        if module.name.endswith(lesson):  # some import Keras, which takes seconds
            importlib.import_module(f"{package.__name__}.{module.name}")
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


def require(condition: Any, hint: str) -> None:
    if not condition:
        raise WrongAnswerError(hint)


def call(answer: Answer, *arguments: Any) -> Any:
    """Call the learner's function on copies, so that it cannot spoil a later case."""
    result = answer(*copy.deepcopy(arguments))
    require(result is not None, "your function returned None. Does it end with `return`?")
    return result


def expect(
    answer: Answer, arguments: tuple[Any, ...], right: Any, hint: str, mistakes: Mapping[str, Any]
) -> None:
    """Require `answer(*arguments)` to equal `right`.

    `mistakes` maps a hint to what one known mistake would return; `hint` serves all the others.
    """
    result = call(answer, *arguments)
    if not _equal(result, right):
        hint = next((text for text, wrong in mistakes.items() if _equal(result, wrong)), hint)
        given = ", ".join(map(_brief, arguments))
        raise WrongAnswerError(f"{hint}\nGiven {given}, you returned {_brief(result)}.")


def _equal(result: Any, target: Any) -> bool:
    import numpy as np

    if isinstance(target, str):
        return isinstance(result, str) and result == target
    try:
        if np.asarray(result).dtype.kind == "U":  # "0" would be converted, and pass for 0
            return False
        result, target = np.asarray(result, dtype=float), np.asarray(target, dtype=float)
    except (TypeError, ValueError):  # not numbers, or rows of unequal length
        return False
    return result.shape == target.shape and np.allclose(result, target, rtol=1e-9, atol=1e-5)


def _brief(value: Any) -> str:
    is_array = getattr(value, "ndim", 0) and hasattr(value, "astype")
    if is_array and value.dtype in ("float32", "float64"):
        value = value.astype(float).round(3)
    shown = repr(value.tolist() if hasattr(value, "tolist") else value)
    if is_array and len(shown) > 90:
        return f"an array of shape {tuple(value.shape)}"
    return shown if len(shown) <= 90 else f"{shown[:87]}..."
