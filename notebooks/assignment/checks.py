"""The private checks of homework.ipynb: `course grade SUBMISSIONS --checks checks.py`."""

import numpy as np

from course import params
from course.classroom.checks import Answer, exercise, expect


@exercise("last state", function="last_states", points=3)
def last_state(answer: Answer) -> None:
    for ids, last in (([[1, 7, 0], [1, 2, 9]], [1, 2]), ([[1, 0, 0, 0]], [0])):
        states = np.random.default_rng(0).normal(size=(*np.shape(ids), 2)).round(1)
        right = states[range(len(ids)), last]
        # Each known mistake gets a hint of its own, beside the value that it would return.
        mistakes = {"that is the last step, which may be padding.": states[:, -1]}
        expect(answer, (states, np.array(ids)), right, "find each row's length first.", mistakes)


@exercise("stack", function="stack_parameters", points=3)
def stack(answer: Answer) -> None:
    for sizes in ([16, 8], [10, 4, 6, 2]):
        right = sum(params.lstm(sizes[i], sizes[i + 1]).total for i in range(len(sizes) - 1))
        mistakes = {"an LSTM has four sets of weights.": right / 4}
        expect(answer, (sizes[0], sizes[1:]), right, "each layer reads the one below.", mistakes)


@exercise("masked RNN", function="masked_rnn", points=4)
def masked_rnn(answer: Answer) -> None:
    random = np.random.default_rng(0)
    for mask in np.array([[1, 1, 0, 0], [0, 1, 0, 1]], bool):
        x, w_xh, w_hh = (random.normal(size=shape) for shape in ((4, 3), (3, 2), (2, 2)))
        first, second = x[mask] @ w_xh
        right = np.tanh(second + np.tanh(first) @ w_hh)
        expect(answer, (x, mask, w_xh, w_hh), right, "a masked step leaves h as it is.", {})
