"""The interface that all four tasks, and their baselines, have in common."""

import copy
import inspect
import pickle
from functools import cache

import keras
import numpy as np
import pytest

from course import datasets, language_model, sentiment, seq2seq, tagging, training
from course.scores import Score

TEXTS = [
    f"{a} {b} {c}"
    for a in ("a", "the", "my", "no")
    for b in ("big", "old", "red")
    for c in ("cat", "dog", "hen", "fox")
]
DATA = {
    sentiment: datasets.Reviews(TEXTS, [0, 1] * 24, name="pets"),
    tagging: datasets.Tagged(map(str.split, TEXTS), [["DT", "JJ", "NN"]] * 48, name="pets"),
    language_model: datasets.Texts(TEXTS, "pets"),
    seq2seq: datasets.Pairs(TEXTS, TEXTS[::-1], "pets"),
}
# The measure that a score is as a number, the items that it counts, and a measure that it lacks.
MEASURES = {
    sentiment: ("accuracy", 48, "bleu"),
    tagging: ("accuracy", 48 * 3, "perplexity"),
    language_model: ("perplexity", 48 * 4, "accuracy"),
    seq2seq: ("bleu", 48, "margin"),
}
SMALL = {"epochs": 2, "units": 8, "verbose": 0}
OWN = {sentiment: {"dim": 8, "vectors": False}, tagging: {"dim": 8}}

every_task = pytest.mark.parametrize("task", DATA, ids=lambda task: task.__name__)


def train(task, **options):
    return task.train(DATA[task], DATA[task], **SMALL | OWN.get(task, {}) | options)


trained = cache(train)


@every_task
@pytest.mark.parametrize("kind", ["network", "baseline"])
def test_evaluate_gives_the_one_kind_of_score(task, kind):
    data = DATA[task]
    model = trained(task) if kind == "network" else task.baseline(data, data, seed=0)
    score = model.evaluate(data=data)
    main, count, lacking = MEASURES[task]
    assert type(score) is Score
    assert (score, score.count, score.data) == (getattr(score, main), count, "pets")
    assert f"{score:.3f}" == f"{float(score):.3f}"
    assert str(score).lower().startswith(main) and f"{count} " in str(score)
    assert f"{score}" == repr(score) == str(score)
    with pytest.raises(AttributeError, match=f"no {lacking}. It has {main}, .*data"):
        getattr(score, lacking)
    for twin in (copy.deepcopy(score), pickle.loads(pickle.dumps(score))):
        assert (twin, str(twin), twin.count) == (score, str(score), count)

    with pytest.raises(TypeError, match=f"Pass datasets.{type(data).__name__}"):
        model.evaluate(TEXTS)
    with pytest.raises(ValueError, match="There are no"):
        model.evaluate(data[:0])


@every_task
def test_the_calls_have_the_same_arguments(task):
    def arguments(function):
        return [(p.name, p.kind.name) for p in inspect.signature(function).parameters.values()]

    data = [(name, "POSITIONAL_OR_KEYWORD") for name in ("train", "validation")]
    names = ("seed", "size", "epochs", "batch_size", "learning_rate", "verbose", "start")
    shared = [*data, *((name, "KEYWORD_ONLY") for name in names)]
    assert arguments(task.train)[: len(shared)] == shared
    assert arguments(task.train)[-1] == ("settings", "VAR_KEYWORD")
    assert arguments(task.baseline)[:3] == shared[:3]
    assert [name for name, _ in arguments(task.load)] == ["path"]
    assert [name for name, _ in arguments(trained(task).save)] == ["path", "dtype"]


@every_task
def test_the_arguments_have_the_same_meanings(task, monkeypatch, capsys):
    rates = []

    def fit(model, *arguments, **options):
        watch = keras.callbacks.LambdaCallback(
            on_epoch_end=lambda *_: rates.append(int(model.optimizer.iterations))
        )
        arguments[-1].append(watch)  # the callbacks
        schedule = keras.optimizers.schedules.deserialize(
            model.optimizer.get_config()["learning_rate"]
        )
        rates.append(max(float(schedule(step)) for step in range(5)))
        return real(model, *arguments, **options)

    real = keras.Model.fit
    monkeypatch.setattr(keras.Model, "fit", fit)
    size = 400 if task is seq2seq else 9  # subwords need room for all bytes
    model = train(task, size=size, epochs=3, batch_size=np.int64(6), learning_rate=0.03)
    peak, *updates = rates
    assert peak == pytest.approx(0.03)
    assert updates[0] in (8, 9)  # 48 rows, six to a batch on average
    assert len(updates) == len(model.history["val_accuracy"]) == 3
    assert model.model.get_layer("embedding").input_dim <= size
    assert model.settings.units == 8
    assert capsys.readouterr() == ("", "")


@every_task
@pytest.mark.parametrize(
    ("name", "value"),
    [("epochs", 0), ("batch_size", 0), ("learning_rate", 0), ("size", 0), ("units", 0), ("x", 1)],
)
def test_a_bad_argument_is_named(task, name, value):
    with pytest.raises(ValueError, match=f"^{name} is "):
        train(task, **{name: value})


@every_task
def test_without_validation_a_tenth_is_held_out_by_the_seed(task):
    options = SMALL | OWN.get(task, {}) | {"epochs": 1, "seed": 5}
    parts = datasets.split(DATA[task], 5, test=0)
    alone = task.train(DATA[task], **options)
    assert alone.history == task.train(parts.train, parts.validation, **options).history


@every_task
def test_a_saved_model_comes_back_whole(task, tmp_path):
    model = trained(task)
    model.save(tmp_path / "model")
    loaded = task.load(tmp_path / "model")
    assert type(loaded) is type(model)
    assert (loaded.settings, loaded.history) == (model.settings, model.history)
    assert isinstance(loaded.model, keras.Model) and loaded.model.compiled
    np.testing.assert_equal(loaded.model.get_weights(), model.model.get_weights())
    assert loaded.evaluate(DATA[task]) == model.evaluate(DATA[task])
    assert not any(training.cudnn_obstacles(loaded.model).values())


@every_task
def test_keras_can_save_the_keras_model(task, tmp_path):
    model = trained(task).model
    model.save(tmp_path / "model.keras")
    loaded = keras.saving.load_model(tmp_path / "model.keras")
    ids = [np.full([2, *(n or 3 for n in each.shape[1:])], 4, np.int32) for each in model.inputs]
    ids = ids if len(ids) > 1 else ids[0]
    np.testing.assert_allclose(loaded(ids), model(ids), atol=1e-5)


def names(layer, weights):
    return {f"{layer}/{weight}" for weight in weights.split()}


CELL, NORM, DENSE = "kernel recurrent_kernel bias", "gamma beta", "kernel bias"
READER = {"embedding/embeddings"}.union(
    names("recurrent_1/forward", CELL), names("recurrent_1/backward", CELL)
)
WRITER = {"embedding/embeddings"}.union(
    names("recurrent_1", CELL),
    names("recurrent_norm_1", NORM),
    names("feedforward_1", DENSE),
    names("feedforward_norm_1", NORM),
)
ENCODER = {f"encoder/{name}" for name in READER | names("recurrent_norm_1", NORM)}
WEIGHTS = {
    sentiment: READER | names("output", DENSE),
    tagging: READER | names("output", DENSE),
    language_model: WRITER,
    seq2seq: WRITER | ENCODER | {"attention_1/w_query"},
}


@every_task
def test_saved_weights_are_named_by_their_role(task, tmp_path):
    trained(task).save(tmp_path / "model")  # which builds it again, after other models
    file, model = np.load(tmp_path / "model"), trained(task).model
    saved = {name.removeprefix("weights/") for name in file if name.startswith("weights/")}
    assert saved == WEIGHTS[task]
    assert {name.split("/")[0] for name in saved} == {e.name for e in model.layers if e.weights}
    (table,) = model.get_layer("embedding").get_weights()
    np.testing.assert_equal(file["weights/embedding/embeddings"], table)


def test_a_classifier_takes_a_language_models_embedding():
    writer, classifier = trained(language_model), train(sentiment, size=14, epochs=1)
    smaller = train(language_model, size=14, epochs=1)
    before = classifier.predict(TEXTS)
    table = smaller.model.get_layer("embedding").get_weights()
    classifier.model.get_layer("embedding").set_weights(table)
    np.testing.assert_equal(classifier.model.get_weights()[0], table[0])
    assert not np.allclose(classifier.predict(TEXTS), before)
    with pytest.raises(ValueError, match="shape"):  # another size of vocabulary
        classifier.model.get_layer("embedding").set_weights(writer.model.get_weights()[:1])


def test_a_language_model_that_takes_anothers_layers_predicts_and_samples_as_it_does():
    first, second = trained(language_model), train(language_model, seed=1, epochs=1)
    assert second.next_tokens("my") != first.next_tokens("my")
    for name in {name.split("/")[0] for name in WRITER}:
        second.model.get_layer(name).set_weights(first.model.get_layer(name).get_weights())
    assert second.next_tokens("my") == first.next_tokens("my")
    assert second.evaluate(DATA[language_model]) == first.evaluate(DATA[language_model])


@every_task
def test_start_goes_on_from_a_model_and_leaves_it_as_it_was(task):
    start, data = trained(task), DATA[task]
    before = start.model.get_weights()
    still = task.train(data, data, start=start, epochs=1, learning_rate=1e-9, verbose=0, seed=1)
    for ours, theirs in zip(still.model.get_weights(), before, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-6)
    further = task.train(data, data, start=start, epochs=3, dropout=0.0, verbose=0)
    assert further.history["val_loss"][-1] < still.history["val_loss"][0]
    np.testing.assert_equal(start.model.get_weights(), before)


@every_task
def test_start_is_checked(task):
    data = DATA[task]
    with pytest.raises(ValueError, match=r"come from start\. Leave out units"):
        task.train(data, data, start=trained(task), units=4)
    for wrong in ("model.npz", "", trained(seq2seq if task is tagging else tagging)):
        with pytest.raises(TypeError, match="Pass what train, load or pretrained returned"):
            task.train(data, data, start=wrong)
