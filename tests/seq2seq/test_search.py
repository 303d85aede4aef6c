from itertools import product

import numpy as np
import pytest

from course import seq2seq
from course.pieces import END
from course.text import START

SIZE = 6  # the tokens are END, 4 and 5


def random_model(seed):
    """A step function whose state is a hash of everything so far."""
    table = np.log(np.random.default_rng(seed).dirichlet([1, 2, 2], 1009))
    table = np.pad(table, [(0, 0), (END, 0)], constant_values=-np.inf)

    def step(tokens, state):
        history = (state[0] * 31 + tokens) % 1009
        return table[history], [history]

    return step


def log_probability(step, row, tokens):
    state, total = [np.array([row])], 0.0
    for previous, token in zip((START, *tokens), (*tokens, END), strict=True):
        log_p, state = step(np.array([previous]), state)
        total += log_p[0, token]
    return total


@pytest.mark.parametrize("seed", range(10))
def test_width_one_is_greedy(seed):
    step = random_model(seed)
    state, tokens = [np.array([0])], [START]
    while tokens[-1] != END and len(tokens) <= 8:
        log_p, state = step(np.array(tokens[-1:]), state)
        tokens.append(log_p.argmax())
    (found,) = seq2seq.greedy(step, [np.array([0])], max_length=8)
    assert [START, *found.tokens] + [END] * found.ended == tokens


@pytest.mark.parametrize(("seed", "alpha"), [*product(range(5), (0, 0.6, 1))])
def test_a_wide_beam_is_exhaustive(seed, alpha):
    step = random_model(seed)
    everything = [tokens for length in range(5) for tokens in product((4, 5), repeat=length)]
    scores = {t: log_probability(step, 0, t) / (len(t) + 1) ** alpha for t in everything}
    (found,) = seq2seq.beam_search(step, [np.array([0])], 100, 5, alpha)
    ended = [each for each in found if each.ended]
    assert found[: len(ended)] == ended
    assert [each.tokens for each in ended] == sorted(scores, key=scores.get, reverse=True)
    assert [each.score for each in ended] == pytest.approx(sorted(scores.values(), reverse=True))


@pytest.mark.parametrize("seed", range(5))
def test_a_row_is_searched_alike_alone_and_in_a_batch(seed):
    step, rows = random_model(seed), np.arange(12)
    alone = [seq2seq.beam_search(step, [row[None]], 3, 2 + row, 1)[0] for row in rows]
    assert seq2seq.beam_search(step, [rows], 3, 2 + rows, 1) == alone


def test_a_finished_hypothesis_stops_growing():
    table = np.zeros((SIZE, SIZE))
    table[START, 4:], table[4, END:], table[5, END:] = (
        (0.6, 0.4),
        (0.4, 0.3, 0.3),
        (0.9, 0.05, 0.05),
    )
    with np.errstate(divide="ignore"):
        table = np.log(table)
    for width, tokens, chance in ((1, (4,), 0.24), (2, (5,), 0.36)):
        trace = []
        best = seq2seq.beam_search(lambda t, s: (table[t], s), [np.zeros(1)], width, trace=trace)[
            0
        ][0]
        assert (best.tokens, np.exp(best.log_probability)) == (tokens, pytest.approx(chance))
        assert max(len(branch.tokens) for branch in trace) == 2
        assert sum(branch.kept for branch in trace) == 2 * width


@pytest.mark.parametrize("temperature", [0.5, 1, 2])
def test_samples_follow_the_tempered_probabilities(temperature):
    chances = np.array([0.1, 0.2, 0.3, 1e-30, 0.4])

    def step(tokens, state):
        return np.tile(np.log(chances), (len(tokens), 1)), state

    drawn = seq2seq.sample(step, [np.zeros(20_000)], temperature, max_length=1)
    expected = chances ** (1 / temperature)
    shares = np.bincount(np.ravel(drawn)) / len(drawn)
    np.testing.assert_allclose(shares, expected / expected.sum(), atol=0.012)


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({"top_k": 1}, [4]),
        ({"top_k": 2}, [2, 4]),
        ({"top_k": 99}, [0, 1, 2, 4]),
        ({"top_p": 0.01}, [4]),
        ({"top_p": 0.75}, [1, 2, 4]),
        ({"top_p": 0.75, "top_k": 3}, [2, 4]),  # 0.7 of 0.9
        ({"top_p": 0.75, "temperature": 0.5}, [2, 4]),  # 0.16 and 0.09 of 0.3
    ],
)
def test_top_k_and_top_p_draw_from_the_head_alone(options, kept):
    chances = np.array([0.1, 0.2, 0.3, 1e-30, 0.4])

    def step(tokens, state):
        return np.tile(np.log(chances), (len(tokens), 1)), state

    drawn = seq2seq.sample(step, [np.zeros(10_000)], max_length=1, **options)
    expected = np.isin(range(5), kept) * chances ** (1 / options.get("temperature", 1))
    shares = np.bincount(np.ravel(drawn), minlength=5) / len(drawn)
    np.testing.assert_allclose(shares, expected / expected.sum(), atol=0.017)
    assert np.flatnonzero(shares).tolist() == kept


@pytest.mark.parametrize("options", [{"top_k": 0}, {"top_k": 0.9}, {"top_p": 0}, {"top_p": 40}])
def test_a_bad_top_is_named(options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))} is "):
        seq2seq.sample(None, [], **options)
