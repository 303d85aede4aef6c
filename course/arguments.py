"""Checks of arguments that many functions share. Each error says what to pass instead."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any


def as_texts(texts: Iterable[str], *, allow_none: bool = False) -> list[str]:
    """Return `texts` as a list of strings; an empty list only where `allow_none` is set."""
    if isinstance(texts, str):
        raise TypeError(f"Pass a list of texts, not one string: [{texts[:30]!r}]")
    is_table = isinstance(texts, Mapping) or hasattr(texts, "columns")  # these yield their keys
    if is_table or not isinstance(texts, Iterable):
        raise TypeError(
            f"Pass a list of texts, such as reviews.train.texts or one column of a table, "
            f"not a {type(texts).__name__}."
        )
    listed = list(texts)
    if not listed and not allow_none:
        raise ValueError("There are no texts. Pass a list with at least one string.")
    for position, item in enumerate(listed):
        if not isinstance(item, str):
            raise TypeError(
                f"Text {position} is {item!r:.40}, not a string. Pass a list of strings."
            )
    return listed


def require_at_least(minimum: int, **values: Any) -> None:
    """Refuse any of the named `values` that is not a whole number from `minimum` up."""
    for name, value in values.items():
        if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
            raise ValueError(f"{name} is {value!r}. Pass a whole number of {minimum} or more.")


def require_one_of(choices: Iterable[Any], **values: Any) -> None:
    """Refuse any of the named `values` that is not among `choices`."""
    choices = list(choices)
    for name, value in values.items():
        if value not in choices:
            raise ValueError(f"{name} is {value!r}. Pass {' or '.join(map(repr, choices))}.")
