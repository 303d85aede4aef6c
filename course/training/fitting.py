"""`fit`: plan the run, hand it to Keras, and put the model's settings back."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from typing import Any

import keras
import numpy as np
from keras import tree
from keras.callbacks import LearningRateScheduler

from course.arguments import require_at_least
from course.training.batching import Batches, Integers
from course.training.by_length import Arrays, Padded, as_arrays
from course.training.devices import replicas
from course.training.planning import Plan, choose_steps_per_execution, choose_xla
from course.training.progress import ProgressBar
from course.training.ranges import passes_unaided, require_in_range
from course.training.stopping import RefuseNaN, restore_best


def fit(
    model: keras.Model,
    x: Arrays = None,
    y: Arrays = None,
    batch_size: int | None = None,
    epochs: int = 1,
    verbose: int | str = "auto",
    callbacks: list[keras.callbacks.Callback] | None = None,
    *,
    by_length: bool = False,
    patience: int | None = None,
    **options: Any,
) -> keras.callbacks.History:
    """Train a compiled model as `model.fit` would, with the same arguments, but sooner.

    `by_length` batches rows of similar length, for a model of free length that ignores padding.
    `patience` stops once the validation loss has not improved for that many epochs, and keeps
    the best weights, also if the run is interrupted. The result is Keras's History; its `.plan`
    says what was chosen. Ids or labels that the model lacks, and a loss of NaN, raise an error.
    """
    if not getattr(model, "compiled", False):
        raise ValueError("Pass a compiled Keras model: call model.compile(...) first.")
    require_at_least(0, epochs=epochs)
    require_at_least(1, batch_size=32 if batch_size is None else batch_size)
    callbacks = tree.flatten(callbacks or [])
    if patience is not None:
        require_at_least(0, patience=patience)
        if options.get("validation_data") is None and not options.get("validation_split"):
            raise ValueError("patience watches the validation loss. Pass validation_data too.")
        callbacks.append(
            keras.callbacks.EarlyStopping(patience=patience, restore_best_weights=True)
        )
    _require_rate(model, callbacks)
    parts = _labelled_arrays(x, y, options.get("validation_data"))
    for part in filter(None, parts):
        require_in_range(model, *part)
    sure_epochs = _sure_epochs(epochs - options.get("initial_epoch", 0), callbacks)
    rows_per_batch = batch_size or 32

    widths: Integers | None
    if by_length:
        x, options = _batch_by_length(model, x, y, rows_per_batch, options)
        y, batch_size, widths = None, None, x.widths
    else:
        widths = _fixed_widths(x, rows_per_batch, options)

    if widths is None:
        reason = "the batches' shapes are not known in advance, so the compile settings stand"
        plan = Plan(bool(model.jit_compile), reason, model.steps_per_execution)
    else:
        plan, widths = choose_xla(model, widths, rows_per_batch, sure_epochs)
        # XLA checks no index. Turn it on only if Keras would have accepted these data.
        accepted = (part and passes_unaided(model, part, rows_per_batch) for part in parts)
        if plan.xla and not model.jit_compile and not all(accepted):
            plan = Plan(False, "Keras has to check each batch")
        # With a limit on steps, Keras would run on to the end of an execution.
        limited = options.get("steps_per_epoch") or options.get("validation_steps")
        batches = 1 if limited else len(widths)
        steps = choose_steps_per_execution(model, callbacks, batches, sure_epochs)
        plan = replace(plan, steps_per_execution=steps)
        if by_length:
            plan = replace(plan, widths=tuple(np.unique(widths).tolist()))
            x.limit_to(plan.widths)
            if plan.xla and (validation := options.get("validation_data")):
                validation.limit_to(plan.widths)

    def run(plan: Plan) -> keras.callbacks.History:
        with _settings(model, plan), closing(ProgressBar()) as bar:
            watchers = [RefuseNaN(), *callbacks, *[bar] * (verbose in ("auto", 1))]
            lines = 2 if verbose == 2 else 0  # Keras's own line per epoch
            try:
                model.fit(x, y, batch_size, epochs, lines, watchers, **options)
            except KeyboardInterrupt:
                bar.close()
                restore_best(callbacks)
                raise
        history = model.history
        history.plan = plan
        return history

    if not plan.xla or model.jit_compile:
        return run(plan)

    import tensorflow as tf  # XLA is chosen on TensorFlow alone

    updates = int(model.optimizer.iterations)
    try:
        return run(plan)
    except (tf.errors.InvalidArgumentError, tf.errors.UnimplementedError):
        # Only trying tells whether XLA knows every operation of a custom layer or loss.
        if int(model.optimizer.iterations) != updates:
            raise
    if by_length:
        x.rewind()
    return run(replace(plan, xla=False, reason="it could not compile the model"))


def _require_rate(model: keras.Model, callbacks: list[keras.callbacks.Callback]) -> None:
    if not model.optimizer or any(isinstance(c, LearningRateScheduler) for c in callbacks):
        return
    updates, rate = map(
        keras.ops.convert_to_numpy, (model.optimizer.iterations, model.optimizer.learning_rate)
    )
    if updates and not rate:
        raise ValueError(
            "The learning rate has fallen to 0 in an earlier run, so no weight would move. "
            "Call model.compile(...) again, with a new optimizer."
        )


def _labelled_arrays(x: Arrays, y: Arrays, validation: Any) -> list[Arrays | None]:
    """(x, y) of training, and of any validation. None for data that only come batch by batch."""

    def arrays(*part: Arrays) -> Arrays | None:
        if any(hasattr(item, "__array__") for item in tree.flatten(part[0])):
            with suppress(ValueError, TypeError):
                return tuple(as_arrays(item) for item in part if item is not None)
        return None

    if validation is None:
        return [arrays(x, y)]
    is_pair = isinstance(validation, tuple | list) and len(validation) > 0
    return [arrays(x, y), arrays(*validation[:2]) if is_pair else None]


def _sure_epochs(epochs: int, callbacks: list[keras.callbacks.Callback]) -> int:
    """The epochs that will run for certain. Compiling has to pay off within them."""
    stoppers = [c for c in callbacks if isinstance(c, keras.callbacks.EarlyStopping)]
    return max(1, min([epochs, *(c.start_from_epoch + c.patience + 1 for c in stoppers)]))


def _fixed_widths(x: Arrays, batch_size: int, options: dict[str, Any]) -> Integers | None:
    """The time steps of each training batch, if `x` is made of arrays."""
    shapes: list[Any] = [getattr(array, "shape", ()) for array in tree.flatten(x)]
    if not shapes or not all(len(shape) and shape[0] for shape in shapes):
        return None
    rows = int(shapes[0][0] * (1 - (options.get("validation_split") or 0)))
    steps = max((shape[1] or 1 for shape in shapes if len(shape) > 1), default=1)
    batches = options.get("steps_per_epoch") or -(-rows // batch_size)
    return np.full(max(1, batches), steps)


def _batch_by_length(
    model: keras.Model, x: Arrays, y: Arrays, batch_size: int, options: dict[str, Any]
) -> tuple[Batches, dict[str, Any]]:
    """Turn the training and validation arrays into batches, and the options to match."""
    if not all(getattr(array, "ndim", 0) > 1 for array in tree.flatten(x)):
        raise TypeError(
            "by_length needs x as an array padded on the right, (rows, steps). "
            "Make one with Vocabulary.encode or text.pad."
        )
    options = dict(options)
    train = Padded(model, (x, y, options.pop("sample_weight", None)))
    if not train.may_be_cut():
        raise ValueError(
            "Batches by length need a model whose output ignores padding, and this one's does "
            "not. Use Embedding(..., mask_zero=True), no convolution or pooling window that "
            "reaches into the padding, and GlobalAveragePooling1D or layers.MaskedMaxPooling. "
            "Or leave out by_length."
        )

    def batches(data: Padded, size: int, shuffle: bool) -> Batches:
        lengths, devices = data.lengths[None], replicas(model)
        return Batches(data.take, lengths, size, "rows", shuffle=shuffle, devices=devices)

    validation, share = options.get("validation_data"), options.pop("validation_split", 0)
    if validation is None and share:  # as in Keras, the last rows
        count = len(train.lengths)
        first, last = np.split(np.arange(count), [int(count * (1 - share))])
        train, validation = Padded(model, train.take(first)), train.take(last)
    if validation is not None:
        if not isinstance(validation, tuple | list):
            raise TypeError("by_length needs validation_data as a pair of arrays, (x, y).")
        size = options.pop("validation_batch_size", None) or batch_size
        options["validation_data"] = batches(Padded(model, validation), size, shuffle=False)
    shuffle, options["shuffle"] = options.get("shuffle", True), False  # they shuffle themselves
    return batches(train, batch_size, bool(shuffle)), options


@contextmanager
def _settings(model: keras.Model, plan: Plan) -> Iterator[None]:
    """Apply the plan without compiling again, which would reset the metrics."""
    wanted: dict[str, Any] = {
        "jit_compile": plan.xla,
        "steps_per_execution": plan.steps_per_execution,
    }
    if all(getattr(model, name) == value for name, value in wanted.items()):
        yield
        return
    wanted |= dict.fromkeys(("train_function", "test_function", "predict_function"))
    before = {name: getattr(model, name) for name in wanted}
    try:
        for name, value in wanted.items():
            setattr(model, name, value)
        yield
    finally:
        for name, value in before.items():
            setattr(model, name, value)
