"""`predict`: what `model.predict` gives, without computing padding that changes nothing."""

from weakref import WeakKeyDictionary

import keras
import numpy as np
from keras import tree

from course.arguments import require_at_least
from course.training.batching import group_by_length
from course.training.by_length import Arrays, Padded

_IGNORES_PADDING: WeakKeyDictionary[keras.Model, bool] = WeakKeyDictionary()


def predict(model: keras.Model, x: Arrays, batch_size: int | None = None) -> Arrays:
    """`model.predict(x)`, for any model.

    It is sooner for rows padded on the right, if the model ignores padding and gives one output
    per row. Such rows go in batches of 512 by default.
    """
    require_at_least(1, batch_size=512 if batch_size is None else batch_size)
    if padded := cuttable(model, x):
        groups = group_by_length(padded.lengths, batch_size or 512, "rows")
        # Last batch first: the next then differs in both its sizes, and one more trace serves all.
        outputs = [
            model.predict_on_batch(*padded.take(rows, padded.lengths[rows].max()))
            for rows in reversed(groups)
        ][::-1]
        # Short trials miss what only a long row shows, such as reading its last 50 steps.
        uncut = model.predict_on_batch(*padded.take(groups[0][:16]))
        pairs = zip(tree.flatten(uncut), tree.flatten(outputs[0]), strict=True)
        if all(np.allclose(whole, cut[:16], atol=1e-5) for whole, cut in pairs):
            place = np.argsort(np.concatenate(groups))
            return tree.map_structure(lambda *parts: np.concatenate(parts)[place], *outputs)
    return model.predict(x, batch_size, verbose=0)


def cuttable(model: keras.Model, x: Arrays) -> Padded | None:
    """None where only `model.predict` itself is sure to give its result, or its error."""
    if not all(isinstance(array, np.ndarray) and array.ndim > 1 for array in tree.flatten(x)):
        return None
    try:
        padded = Padded(model, (x,))
    except (ValueError, TypeError):
        return None
    if any(None in output.shape[1:] for output in model.outputs):  # an output for each step
        return None
    if not _IGNORES_PADDING.get(model):
        _IGNORES_PADDING[model] = padded.may_be_cut()
    return padded if _IGNORES_PADDING[model] else None
