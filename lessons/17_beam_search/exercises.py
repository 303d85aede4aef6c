"""The exercises of lesson 17, beam search."""

import numpy as np

from course.classroom.checks import Answer, exercise, expect, slip


def count_decodings(size: int, limit: int) -> int:
    return sum((size - 1) ** length for length in range(limit))


@exercise("17-count", solution=count_decodings)
@slip("range(limit)", "range(1, limit)", hint="alone")
def check_count(answer: Answer) -> None:
    for size, limit, right in ((3, 3, 7), (4, 4, 40), (10, 1, 1), (2, 5, 5)):
        mistakes = {
            "nothing follows an end token, and shorter decodings count too.": size**limit,
            "those are the longest ones only.": (size - 1) ** (limit - 1),
            "the end token alone is a decoding too.": right - 1,
            "the end token counts towards the limit.": right + (size - 1) ** limit,
        }
        expect(answer, (size, limit), right, "count the decodings of each length.", mistakes)


def best_hypothesis(hypotheses: list[list[float]], alpha: float) -> int:
    return int(np.argmax([np.log(each).sum() / len(each) ** alpha for each in hypotheses]))


@exercise("17-normalise", solution=best_hypothesis)
@slip(" / len(each) ** alpha", "", hint="short one")
@slip("/ len(each) **", "/ (len(each) + 1) **", hint="in the list already")
def check_normalise(answer: Answer) -> None:
    hypotheses = [[0.6] * 3, [0.3], [0.7] * 8]
    summed = "the short one still wins. Divide the log-probability by length ** alpha."
    for alpha, right, mistakes in ((0, 1, {}), (1, 2, {summed: 1}), (0.5, 0, {summed: 1})):
        hint = "the best score is the one nearest to zero, and alpha is a power of the length."
        expect(answer, (hypotheses, alpha), right, hint, mistakes)
    expect(answer, ([[0.6] * 4, [0.5]], 1), 0, "the end token is in the list already.", {})


def beam_step(totals: np.ndarray, log_p: np.ndarray, width: int) -> list[tuple[int, int]]:
    candidates = totals[:, None] + log_p
    best = np.argsort(-candidates, axis=None)[:width]
    return [divmod(position, log_p.shape[1]) for position in best]


@exercise("17-step", solution=beam_step)
@slip("totals[:, None] + ", "", hint="total first")
def check_step(answer: Answer) -> None:
    log_p = np.log([[0.1, 0.5, 0.4], [0.7, 0.1, 0.2]])
    for totals, width, right, mistakes in (
        ([0.6, 0.3], 2, [(0, 1), (0, 2)], {
            "both of the best may come from one hypothesis.": [(0, 1), (1, 0)],
            "add each hypothesis's total first.": [(1, 0), (0, 1)],
            "put the best first.": [(0, 2), (0, 1)],
        }),
        ([0.2, 0.7], 3, [(1, 0), (1, 2), (0, 1)], {}),
    ):  # fmt: skip
        hint = "rank all k * V sums together."
        expect(answer, (np.log(totals), log_p, width), right, hint, mistakes)
