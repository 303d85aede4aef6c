"""`expect`, and what a learner is told."""

from collections import Counter
from fractions import Fraction

import keras
import numpy as np
import pandas as pd
import pytest
import tensorflow as tf

from course.classroom.checks import Exercise, attempt, expect

F32 = np.float32
SAME = [
    (Counter(a=2, b=1), {"b": 1, "a": 2}),
    ({"w": np.array([0.1, 0.2], F32)}, {"w": [0.1, 0.2]}),
    (frozenset({"b", "a"}), {"a", "b"}),
    ({0.1 + 0.2}, {0.3}),
    ([np.array([1, 2]), (3,), []], [[1, 2], [3], []]),
    ([("a", 0.1 + 0.2), ("b", 1)], [("a", 0.3), ("b", 1)]),
    (np.array(["a", "b"]), ["a", "b"]),
    (tf.ragged.constant([[1, 2], [3]]), [[1, 2], [3]]),
    (tf.constant([[0.1, 0.2]]), np.array([[0.1, 0.2]])),
    ([0.5, 2], keras.Variable([0.5, 2.0])),
    ((tf.ones(2), [tf.zeros(3)]), ([1, 1], [[0, 0, 0]])),
    (pd.Series([1, 2]), [1, 2]),
    (F32(0.3) ** 20, 0.3**20),
    (F32(1e6) / F32(3), 1e6 / 3),
    (float(F32(1234.5678)), 1234.5678),
    (F32(10**9 + 1), 10**9 + 1),
    (0.33333, 1 / 3),
    (0.1 + 0.2 - 0.3, 0),
    ([1, 0], [1, np.sin(np.pi)]),
    (Fraction(1, 4), 0.25),
    ([-np.inf, np.nan, 1], [-np.inf, np.nan, 1]),
    (10**30, 10**30),
    (None, None),
]
DIFFERENT = [
    ({"a": 2}, {"a": 2, "b": 1}),
    ({"a": 2, "b": 2}, {"a": 2, "b": 1}),
    (["a"], {"a": 1}),
    ({1, 3}, {1, 2}),
    ([1, 1, 2], {1, 2}),
    ({1, 2}, [1, 2]),
    ([[1], [2, 3]], [[1, 2], [3]]),
    ([1, 2], [[1, 2]]),
    ([[1, 2], [3]], 3),
    ([3], 3),
    ("0", 0),
    ("ab", ["a", "b"]),
    ([("a", "1")], [("a", 1)]),
    (tf.constant([1.0, 2.1]), [1, 2]),
    (0, 0.5**20),
    (F32(0), 0.5**20),
    (0.5**21, 0.5**20),
    (0.5**61, 0.5**60),
    (0.5**20, 0),
    ([1.0, 0.0], [1, 1e-8]),
    (12_800_001.0, 12_800_000),
    (10**12 + 1.0, 10**12),
    (10**30 + 1, 10**30),
    (np.nan, 1),
    (1e300, np.inf),
    ([5, -np.inf], [1, -np.inf]),
]


def outcome(answer, right=1, private=False, check=None):
    check = check or (lambda answer: expect(answer, ([7, 8, 9],), right, "a hint.", {}))
    return Exercise("e", check, "f", 1, private=private).attempt(answer)


@pytest.mark.parametrize(("result", "right"), SAME)
def test_the_right_value_passes_in_any_container_and_precision(result, right):
    assert outcome(lambda _: result, right).status == "passed"


@pytest.mark.parametrize(("result", "right"), DIFFERENT)
def test_another_value_is_wrong(result, right):
    assert outcome(lambda _: result, right).message.startswith("Not yet: a hint.\nGiven [7, 8, 9]")


def test_float32_arithmetic_passes_also_where_terms_cancel(random):
    a, b = random.normal(size=(2, 200, 200))
    assert outcome(lambda _: a.astype(F32) @ b.astype(F32), a @ b).status == "passed"


def test_a_small_number_is_not_shown_as_zero():
    assert "returned [0.333, 2e-06]." in outcome(lambda _: np.array([1 / 3, 2e-6])).message


def last(ids):
    return ids[len(ids)]


def asserting(ids):
    assert len(ids) == 2
    return 1


def test_a_crash_shows_the_learners_line_and_the_input():
    assert outcome(lambda ids: last(ids)).message.splitlines() == [
        "Your function raised IndexError: list index out of range",
        "In last: return ids[len(ids)]",
        "Given [7, 8, 9].",
    ]
    result = outcome(asserting)
    assert result.status == "crashed"
    assert "In asserting: assert len(ids) == 2\nThat is an `assert` of your own" in result.message


def test_only_the_learners_own_not_implemented_error_means_untried():
    result = attempt("01-lengths", lambda ids: keras.layers.Layer()(ids))
    assert (result.status, type(result.error)) == ("crashed", NotImplementedError)


def telling(ids):
    raise ValueError(ids)


@pytest.mark.parametrize(
    ("answer", "check", "status"),
    [
        (lambda ids: ids, None, "wrong"),
        (telling, None, "crashed"),
        (lambda ids: ids, lambda f: np.testing.assert_allclose(f([7, 8, 9]), 0), "wrong"),
        (lambda ids: 1, lambda f: {}[f(0), "7, 8"], "check failed"),
        (lambda: 1, None, "check failed"),
    ],
)
def test_a_private_check_shows_no_input_and_owns_its_faults(answer, check, status):
    result = outcome(answer, private=True, check=check)
    assert result.status == status
    assert "7, 8" not in result.message
