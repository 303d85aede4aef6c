"""Finding likely sequences, for any model that can say how likely each next token is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax

from course.arguments import require_at_least
from course.pieces import END
from course.text import START

State = Sequence[NDArray[Any]]  # arrays with one row for each hypothesis
# From the newest token of each hypothesis, and its state, to the log-probabilities of all next
# tokens, (hypotheses, size), and the new state.
Step = Callable[[NDArray[np.int32], State], tuple[NDArray[np.floating], State]]


@dataclass(frozen=True)
class Hypothesis:
    tokens: tuple[int, ...]  # without the start and end tokens
    log_probability: float
    score: float  # the log-probability after length normalisation
    ended: bool  # False if the limit on length stopped it


class Branch(NamedTuple):
    """One continuation that a search looked at."""

    row: int
    tokens: tuple[int, ...]
    log_probability: float
    kept: bool


def beam_search(
    step: Step,
    state: State,
    width: int = 4,
    max_length: ArrayLike = 50,
    alpha: float = 0.0,
    trace: list[Branch] | None = None,
    first: int = START,
) -> list[list[Hypothesis]]:
    """For each row of `state`, up to `width` sequences, the best first. Width 1 is greedy.

    They are ranked by log-probability / length ** `alpha`. `max_length` counts the end token, and
    may differ by row. A `trace` list receives every branch that was looked at. `first` is the
    token that the model reads first.
    """
    require_at_least(1, width=width)
    rows = len(state[0])
    limits = np.broadcast_to(max_length, rows)
    require_at_least(1, max_length=limits.min(initial=1))
    found: list[list[Hypothesis]] = [[] for _ in range(rows)]
    room = np.full(rows, width)  # a finished hypothesis keeps its place, so the beam narrows

    # The live hypotheses of all rows, side by side.
    owner, total = np.arange(rows), np.zeros(rows)
    tokens = np.full((rows, 1), first, np.int32)  # (hypotheses, steps so far)
    while len(owner):
        log_p, state = step(tokens[:, -1], state)  # (hypotheses, size)

        # 1. Extend each hypothesis by its `width` likeliest tokens. No other can be among the best.
        parent, token = _likeliest(log_p, width)
        owner, total = owner[parent], total[parent] + log_p[parent, token]
        tokens = np.column_stack([tokens[parent], token])

        # 2. Keep each row's best, as many as its beam has room for.
        kept = _rank_within(owner, total) < room[owner]
        if trace is not None:
            paths = map(tuple, tokens[:, 1:].tolist())
            trace += map(Branch, owner.tolist(), paths, total.tolist(), kept.tolist())

        # 3. Set aside those that are finished. The others go on, each with its parent's state.
        length = tokens.shape[1] - 1
        done = kept & ((token == END) | (length >= limits[owner]))
        for i in np.flatnonzero(done):
            found[owner[i]].append(_hypothesis(tokens[i, 1:].tolist(), float(total[i]), alpha))
            room[owner[i]] -= 1
        live = kept & ~done
        owner, total, tokens = owner[live], total[live], tokens[live]
        state = [array[parent[live]] for array in state]
    return [sorted(row, key=lambda each: (not each.ended, -each.score)) for row in found]


def greedy(step: Step, state: State, max_length: ArrayLike = 50) -> list[Hypothesis]:
    """For each row, the sequence made by taking the likeliest token at every step."""
    return [best for best, *_ in beam_search(step, state, 1, max_length)]


def sample(
    step: Step,
    state: State,
    temperature: float = 1.0,
    max_length: int = 50,
    seed: int | None = 0,
    first: int = START,
    *,
    top_k: int | None = None,
    top_p: float = 1.0,
) -> list[tuple[int, ...]]:
    """For each row, tokens drawn one by one from softmax(log p / temperature). 0 is greedy.

    Only the `top_k` likeliest may be drawn, and of those the fewest that hold the share `top_p`.
    """
    if top_k is not None:
        require_at_least(1, top_k=top_k)
    if not (isinstance(top_p, Real) and 0 < float(top_p) <= 1):
        raise ValueError(f"top_p is {top_p!r}. Pass a share above 0, and at most 1.")
    if not 0 <= temperature < np.inf:
        raise ValueError(f"temperature is {temperature}. Pass a number of 0 or more.")
    random = np.random.default_rng(seed)

    def noisy(tokens: NDArray[np.int32], state: State) -> tuple[NDArray[np.floating], State]:
        # After adding Gumbel noise, each token is the largest with just its softmax probability.
        log_p, state = step(tokens, state)
        if temperature and (top_k or top_p < 1):
            log_p = np.where(_in_head(log_p / temperature, top_k, top_p), log_p, -np.inf)
        return log_p + temperature * random.gumbel(size=log_p.shape), state

    return [best.tokens for (best,) in beam_search(noisy, state, 1, max_length, first=first)]


def _in_head(logits: NDArray[np.floating], top_k: int | None, top_p: float) -> NDArray[np.bool_]:
    order = np.argsort(-logits, axis=1, kind="stable")[:, :top_k]
    chances = softmax(np.take_along_axis(logits, order, axis=1).astype(float), axis=1)
    kept = np.zeros(logits.shape, bool)
    np.put_along_axis(kept, order, chances.cumsum(axis=1) - chances < top_p, axis=1)
    return kept


def _likeliest(log_p: NDArray[np.floating], count: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The rows and columns of the `count` largest entries of each row, but for impossible ones."""
    remaining, rows = log_p.copy(), np.arange(len(log_p))
    parents, tokens = [], []
    for _ in range(min(count, log_p.shape[1])):  # a few passes are much faster than sorting
        best = remaining.argmax(axis=1)
        possible = remaining[rows, best] > -np.inf
        parents.append(rows[possible])
        tokens.append(best[possible].astype(np.int32))
        remaining[rows, best] = -np.inf
    return np.concatenate(parents), np.concatenate(tokens)


def _rank_within(owner: NDArray[np.intp], total: NDArray[np.floating]) -> NDArray[np.intp]:
    """Each candidate's place among those of its own row: 0 for the likeliest."""
    order = np.lexsort((-total, owner))
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order)) - np.searchsorted(owner[order], owner[order])
    return rank


def _hypothesis(tokens: list[int], total: float, alpha: float) -> Hypothesis:
    ended = tokens[-1] == END
    score = total / len(tokens) ** alpha
    return Hypothesis(tuple(tokens[:-1] if ended else tokens), total, score, ended)
