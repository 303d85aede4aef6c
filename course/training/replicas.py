"""Training on several devices at once, under `tf.distribute`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import keras


def is_distributed(model: keras.Model) -> bool:
    strategy = getattr(model, "distribute_strategy", None)
    return strategy is not None and strategy.num_replicas_in_sync > 1


@contextmanager
def uneven_batches(model: keras.Model, batches: Any) -> Iterator[None]:
    """Let batches have any number of rows.

    To learn the shapes, Keras averages the devices' shares of the first batch, which fails unless
    they are equal. So it is shown a whole batch instead.
    """
    if not (is_distributed(model) and isinstance(batches, keras.utils.PyDataset)):
        yield
        return
    build = model._maybe_symbolic_build
    vars(model)["_maybe_symbolic_build"] = lambda **_: build(data_batch=batches[0])
    try:
        yield
    finally:
        del vars(model)["_maybe_symbolic_build"]
