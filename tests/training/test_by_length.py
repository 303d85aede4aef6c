import keras
import numpy as np
import pytest

from course import training
from course.training.batching import Batches
from course.training.by_length import Padded


@pytest.mark.parametrize("batch_size", [1, 8, 33, 100])
@pytest.mark.parametrize("widths", [None, (10, 30)])
def test_each_epoch_has_every_row_once_and_whole(reader, rows, batch_size, widths):
    x = rows[0]
    data = Padded(reader(), (x, np.arange(len(x))))
    batches = Batches(data.take, data.lengths[None], batch_size, "rows", shuffle=True)
    if widths:
        batches.limit_to(widths)
    epochs = []
    for _ in range(2):
        batches.on_epoch_begin()
        epoch = [batches[i] for i in range(len(batches))]
        for ids, numbers in epoch:
            np.testing.assert_array_equal(ids, x[numbers, : ids.shape[1]])
            assert not x[numbers, ids.shape[1] :].any()
        epochs.append(np.concatenate([numbers for _, numbers in epoch]).tolist())
    assert sorted(epochs[0]) == sorted(epochs[1]) == list(range(len(x)))
    assert epochs[0] != epochs[1]


@pytest.mark.parametrize("per_step", [False, True])
def test_cutting_the_padding_changes_nothing(reader, rows, assert_same_training, per_step):
    x, y = rows
    x, y = np.pad(x, [(0, 0), (0, 9)]), y
    y = (x % 2)[..., None] if per_step else y
    options = {"batch_size": 70, "epochs": 2, "validation_split": 0.2, "verbose": 0}
    plain = reader(per_step=per_step).fit(x, y, **options)
    ours = training.fit(reader(per_step=per_step), x, y, by_length=True, **options)
    assert_same_training(ours, plain)


def test_weighted_validation_equals_evaluate_under_xla(reader, rows, free_compiling, random):
    model, validation = reader(), (*rows, random.random(70))
    history = training.fit(model, *rows, 35, 3, 0, validation_data=validation, by_length=True)
    assert history.plan.xla
    loss, accuracy = model.evaluate(*validation[:2], sample_weight=validation[2], verbose=0)
    assert history.history["val_loss"][-1] == pytest.approx(loss, abs=1e-5)
    assert history.history["val_accuracy"][-1] == pytest.approx(accuracy)


def test_many_widths_are_traced_once(reader, rows):
    model, traces = reader(), []
    step = model.train_step
    model.train_step = lambda data: traces.append(1) or step(data)
    history = training.fit(model, *rows, 4, 2, 0, by_length=True)
    assert len(history.plan.widths) > 10
    assert 1 <= len(traces) <= 2  # TensorFlow traces a function twice if it makes variables


def test_named_inputs_of_which_one_has_no_time_axis(rows, random):
    inputs = {"words": keras.Input((None,), name="words"), "age": keras.Input((3,), name="age")}
    state = keras.layers.GRU(3)(keras.layers.Embedding(20, 3, mask_zero=True)(inputs["words"]))
    model = keras.Model(inputs, keras.layers.Dense(1)(state + inputs["age"]))
    model.compile("sgd", "mse")
    x = {"words": rows[0], "age": random.random((70, 3))}
    history = training.fit(model, x, rows[1].tolist(), 16, 3, 0, by_length=True)
    assert history.history["loss"][-1] < history.history["loss"][0]
    np.testing.assert_allclose(training.predict(model, x, 8), model(x), atol=1e-6)


def test_models_that_padding_would_change_are_refused(reader, rows):
    x, y = rows
    for model, labels, cause in (
        (reader(length=30), y, "free length"),
        (reader(mask=False), y, "ignores padding"),
        (reader(mask=False, per_step=True), (x % 2)[..., None], "ignores padding"),
        (reader(), y[:5], "same number"),
    ):
        with pytest.raises(ValueError, match=cause):
            training.fit(model, x, labels, by_length=True)
    with pytest.raises(TypeError, match="padded on the right"):
        training.fit(reader(), [[1, 2], [3]], [0, 1], by_length=True)


def test_a_dict_is_matched_to_the_inputs_by_name(rows, random, assert_same_training):
    def model():
        keras.utils.set_random_seed(0)
        words, age = keras.Input((None,), name="words"), keras.Input((40,), name="age")
        state = keras.layers.GRU(3)(keras.layers.Embedding(20, 3, mask_zero=True)(words))
        made = keras.Model([words, age], keras.layers.Dense(1)(state) + keras.layers.Dense(1)(age))
        made.compile("sgd", "mse")
        return made

    x = {"age": random.random((70, 40)), "words": rows[0]}
    options = {"batch_size": 70, "epochs": 2, "verbose": 0, "validation_split": None}
    ours = training.fit(model(), x, rows[1], by_length=True, **options)
    assert_same_training(ours, model().fit(x, rows[1], **options))
    assert_same_training(ours, training.fit(model(), x, rows[1], **options))
    np.testing.assert_allclose(training.predict(ours.model, x, 8), ours.model(x), atol=1e-5)
    with pytest.raises(ValueError, match="for the inputs words, age"):
        training.fit(model(), {"age": x["age"], "text": x["words"]}, rows[1], by_length=True)


@pytest.mark.filterwarnings("ignore:Layer .* does not support masking")
@pytest.mark.parametrize(
    "middle",
    [lambda: keras.layers.Conv1D(4, 5), lambda: keras.layers.Dense(4, kernel_initializer="zeros")],
    ids=["a window wider than the shortest row", "weights that hide it until they are trained"],
)
def test_less_obvious_readers_of_padding_are_refused(rows, middle):
    embed = keras.layers.Embedding(20, 4, mask_zero=True)
    ending = keras.layers.GlobalMaxPooling1D(), keras.layers.Dense(1)
    model = keras.Sequential([keras.Input((None,)), embed, middle(), *ending])
    model.compile("sgd", "mse")
    with pytest.raises(ValueError, match="ignores padding"):
        training.fit(model, *rows, by_length=True)
