import keras
import numpy as np
import pytest
import tensorflow as tf

from course import training


def test_with_xla_it_trains_as_fit_does(reader, rows, free_compiling, assert_same_training):
    x, y = (np.concatenate([part] * 8) for part in rows)
    options = {"batch_size": 2, "epochs": 3, "validation_split": 0.1, "verbose": 0}
    options["class_weight"] = {0: 1.0, 1: 0.5}
    plain = reader(optimizer="sgd").fit(x, y, **options)
    model = reader(optimizer="sgd")
    ours = training.fit(model, x, y, **options)
    assert (ours.plan.xla, ours.plan.steps_per_execution) == (True, 32)
    assert_same_training(ours, plain)
    assert (model.jit_compile, model.steps_per_execution, model.train_function) == (False, 1, None)


def test_settings_come_back_after_an_interruption(reader, rows, free_compiling):
    class Interrupt(keras.callbacks.Callback):
        def on_epoch_begin(self, epoch, logs=None):
            assert self.model.jit_compile
            raise KeyboardInterrupt

    model = reader()
    with pytest.raises(KeyboardInterrupt):
        training.fit(model, *rows, epochs=9, callbacks=[Interrupt()])
    assert not model.jit_compile


@pytest.mark.parametrize("by_length", [False, True])
def test_a_loss_that_xla_cannot_compile_still_trains(reader, rows, free_compiling, by_length):
    def loss(y, p):
        weight = tf.numpy_function(lambda: np.float32(1), [], tf.float32)
        return keras.losses.binary_crossentropy(y, p) * tf.reshape(weight, ())

    x, y = rows
    x[:] = np.arange(30) < 5  # so nearly all batches, and any first two, are equally wide
    x[0] = 1
    history = training.fit(reader(loss=loss), x, y, 2, 4, 0, by_length=by_length)
    assert "could not compile" in history.plan.reason
    assert len(history.history["loss"]) == 4


def test_a_callback_sees_every_batch(reader, rows):
    seen = []
    watch = keras.callbacks.LambdaCallback(on_train_batch_end=lambda i, logs: seen.append(i))
    training.fit(reader(), rows[0][:, :2], rows[1], 1, 8, 0, [watch])
    assert seen == list(range(70)) * 8


def test_datasets_pass_through(reader, rows, assert_same_training):
    batches = tf.data.Dataset.from_tensor_slices(rows).batch(16).repeat()
    options = {"epochs": 2, "steps_per_epoch": 3, "shuffle": False, "verbose": 0}
    assert_same_training(
        training.fit(reader(), batches, **options), reader().fit(batches, **options)
    )


def test_patience_keeps_the_best_epoch_under_one_bar(reader, rows, capsys):
    x, y = rows
    model = reader()
    history = training.fit(model, x, y, epochs=50, validation_data=(x, 1 - y), patience=2)
    losses = history.history["val_loss"]
    assert len(losses) == np.argmin(losses) + 3
    printed = capsys.readouterr().out
    assert printed.count("\n") == 1
    assert f"stopped after epoch {len(losses)}" in printed.split("\r")[-1]
    assert model.evaluate(x, 1 - y, verbose=0)[0] == pytest.approx(min(losses), abs=1e-5)


def test_bad_arguments(reader, rows):
    with pytest.raises(ValueError, match=r"model\.compile"):
        training.fit(keras.Sequential(), *rows)
    with pytest.raises(ValueError, match="validation_data"):
        training.fit(reader(), *rows, patience=1)
    with pytest.raises(ValueError, match="batch_size is 0"):
        training.fit(reader(), *rows, batch_size=0)
