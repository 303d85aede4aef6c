"""Rows of ids: the reserved ones, and padding."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from course.arguments import require_at_least, require_one_of

PADDING, START, UNKNOWN = 0, 1, 2
RESERVED = ("<pad>", "<start>", "<unk>")
Side = Literal["pre", "post"]


def pad(
    rows: Sequence[Sequence[int] | NDArray[Any]],
    length: int | None = None,
    padding: Side = "post",
    truncating: Side = "pre",
) -> NDArray[Any]:
    """Make rows of ids equally long: (rows, length), by default as long as the longest.

    `padding` is the side that gets zeros, and `truncating` the side that loses ids. Rows may
    also hold floats, or a vector for each step.
    """
    require_one_of(("pre", "post"), padding=padding, truncating=truncating)
    if length is None:
        length = max(map(len, rows), default=1)
    require_at_least(1, length=length)
    like = np.asarray(next(iter(rows), []))
    dtype = like.dtype if like.size and like.dtype.kind == "f" else np.int32
    table = np.full((len(rows), length, *like.shape[1:]), PADDING, dtype)
    for target, row in zip(table, rows, strict=True):
        kept = row[-length:] if truncating == "pre" else row[:length]
        first = length - len(kept) if padding == "pre" else 0
        target[first : first + len(kept)] = kept
    return table
