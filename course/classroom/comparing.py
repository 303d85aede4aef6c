"""The tools that a check is written with: call a learner's function, and compare its result."""

import copy
from collections.abc import Callable, Mapping
from typing import Any

Answer = Callable[..., Any]


class WrongAnswerError(Exception):
    """Raised by a check. Its message is a hint that does not give the answer away."""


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
        if np.asarray(result).dtype.kind == "U":  # as a number, "0" would pass for 0
            return np.asarray(target).dtype.kind == "U" and np.array_equal(result, target)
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
