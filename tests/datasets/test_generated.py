"""The generated tasks of the lessons."""

import inspect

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


def test_a_caption_names_the_colours_in_their_places():
    colours = inspect.getmodule(datasets.captioned_pictures).COLOURS
    for picture, caption in zip(*datasets.captioned_pictures(30), strict=True):
        halves = np.split(picture, [14, 18], axis=0 if "above" in caption else 1)[::2]
        named = [word for word in caption.split() if word in colours]
        for half, colour in zip(halves, named, strict=True):
            assert np.allclose(half[half.max(axis=-1) > 0.5], colours[colour])


def test_each_verdict_has_a_twin_of_the_other_label():
    for part in vars(datasets.order_decides()).values():
        bags = [sorted(text.replace(",", "").split()) for text in part.texts]
        assert bags[::2] == bags[1::2]
        assert (part.labels[::2] != part.labels[1::2]).all()
