"""A model's opinion of a text as it grows, token by token."""

import keras
import numpy as np
from numpy.typing import NDArray

from course import training
from course.pieces import open_ids
from course.text import Tokens, Vocabulary, pad
from course.text.words import without_line_break_tags
from course.training.anatomy import masks_zeros
from course.training.predicting import cuttable

LONGEST = 1000  # tokens: the work grows with the square of the length


def word_by_word(
    model: keras.Model, vocabulary: Vocabulary, text: str, limit: int = LONGEST
) -> tuple[list[str], NDArray[np.floating]]:
    """The last `limit` tokens of a text, and P(positive) had the text ended at each of them.

    For any two-class model that masks its padding. It is NaN until the first known token.
    """
    if not isinstance(text, str):
        raise TypeError(f"Pass one text as a string, not a {type(text).__name__}.")
    if len(model.output_shape) != 2 or model.output_shape[1] > 2:
        raise ValueError("Pass a two-class model that gives one output for a whole text.")
    if not (masks_zeros(model) or cuttable(model, np.ones((2, 2), np.int32))):
        raise ValueError(
            "This model reads its padding as if it were words, so a text's beginnings cannot be "
            "compared. Pass one with Embedding(..., mask_zero=True)."
        )
    length = model.input_shape[1]
    ids = open_ids(vocabulary, [text])[0][-min(limit, length or limit) :]
    every = vocabulary.split(without_line_break_tags(text))
    if not every:
        return [], np.empty(0)
    shown = ids[-len(every) :]  # the start token is not shown
    tokens = Tokens(every[-len(shown) :], vocabulary.is_unknown[shown], len(every) - len(shown))
    ends = range(len(ids) - len(shown) + 1, len(ids) + 1)
    beginnings = pad([ids[:end] for end in ends], length)  # (tokens, steps)
    outputs = training.predict(model, beginnings, batch_size=128)
    return tokens, np.where(vocabulary.readable(beginnings), outputs[:, -1], np.nan)
