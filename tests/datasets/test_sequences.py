import numpy as np

from course import datasets


def test_a_flip_books_label_is_the_way_its_ball_moves():
    books, labels = datasets.flip_books(200)
    column = books.max(axis=2).argmax(axis=2)  # (books, pages)
    np.testing.assert_array_equal((column[:, 2] - column[:, 0]) % 12 < 6, labels)
    assert abs(np.corrcoef(column[:, -1], labels)[0, 1]) < 0.2  # the last page gives nothing away


def test_echo_repeats_the_input():
    x, y = datasets.echo(5, delay=3)
    np.testing.assert_array_equal(y[:, 3:], x[:, :-3])
    assert not y[:, :3].any()


def test_the_key_is_shown_first_and_never_again():
    x, keys = datasets.recall(50, gap=9)
    np.testing.assert_array_equal(x[:, 0].argmax(axis=1), keys)
    assert not x[:, 1:, :4].any()
