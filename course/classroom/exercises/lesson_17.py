"""Checks for lesson 17, beam search."""

import numpy as np

from course.classroom.checks import Answer, exercise, expect


@exercise("17-count")
def count(answer: Answer) -> None:
    for size, limit, right in ((3, 3, 7), (4, 4, 40), (10, 1, 1), (2, 5, 5)):
        mistakes = {
            "nothing follows an end token, and shorter decodings count too.": size**limit,
            "those are the longest ones only.": (size - 1) ** (limit - 1),
            "the end token alone is a decoding too.": right - 1,
            "the end token counts towards the limit.": right + (size - 1) ** limit,
        }
        expect(answer, (size, limit), right, "count the decodings of each length.", mistakes)


@exercise("17-normalise")
def normalise(answer: Answer) -> None:
    hypotheses = [[0.6] * 3, [0.3], [0.7] * 8]
    summed = "the short one still wins. Divide the log-probability by length ** alpha."
    for alpha, right, mistakes in ((0, 1, {}), (1, 2, {summed: 1}), (0.5, 0, {summed: 1})):
        hint = "the best score is the one nearest to zero, and alpha is a power of the length."
        expect(answer, (hypotheses, alpha), right, hint, mistakes)
    expect(answer, ([[0.6] * 4, [0.5]], 1), 0, "the end token is in the list already.", {})


@exercise("17-step")
def step(answer: Answer) -> None:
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
