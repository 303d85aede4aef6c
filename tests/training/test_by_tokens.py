import keras
import numpy as np
import pytest

from course import training
from course.training.by_tokens import token_batches


def test_the_accuracy_is_that_of_argmax_and_a_blank_model_has_none(random):
    labels, logits = random.integers(1, 4, (30, 7)), random.normal(size=(30, 7, 4))
    expected = np.mean(logits.argmax(axis=-1) == labels)
    assert float(training.MaskedAccuracy()(labels, logits)) == pytest.approx(expected)
    assert training.MaskedAccuracy()(labels, 0 * logits) == 0


def test_padding_counts_for_nothing(random):
    accuracy = training.MaskedAccuracy()
    accuracy.update_state(np.array([[1, 2, 0, 0]]), np.eye(4)[None, [1, 3, 0, 0]])
    assert accuracy.result() == 0.5
    logits = random.normal(size=(1, 4, 5)).astype("float32")
    for smoothing in (0, 0.1):
        theirs = keras.losses.CategoricalCrossentropy(from_logits=True, label_smoothing=smoothing)
        ours = training.masked_loss(smoothing)(np.array([[1, 2, 0, 0]]), logits)
        assert float(ours) == pytest.approx(
            float(theirs(np.eye(5)[None, [1, 2]], logits[:, :2])), 1e-5
        )


def test_each_epoch_has_every_row_once_with_its_own_labels(random):
    sources, labels = ([np.full(random.integers(1, 9), i) for i in range(1, 99)] for _ in "ab")
    batches = token_batches([sources], labels, tokens=40)
    for _ in range(3):
        batches.on_epoch_begin()
        seen = []
        for x, y in (batches[i] for i in range(len(batches))):
            assert (y.dtype, y.ndim) == (np.int32, 2)  # never one-hot
            for read, wanted in zip(x, y, strict=True):
                seen.append(row := read[0] - 1)
                assert np.trim_zeros(read, "b").tolist() == sources[row].tolist()
                assert np.trim_zeros(wanted, "b").tolist() == labels[row].tolist()
        assert sorted(seen) == list(range(98))
        assert batches[0][1].shape[1] != batches[1][1].shape[1]


def test_batch_size_is_the_average_number_of_rows(random, monkeypatch):
    rows = [np.ones(random.integers(1, 9), np.int32) for _ in range(120)]
    model = keras.Sequential([keras.Input((None,), dtype="int32"), keras.layers.Embedding(2, 2)])
    sizes = []
    monkeypatch.setattr(model, "fit", lambda batches, *_, **__: sizes.append(len(batches)))
    model.history = keras.callbacks.History()
    training.fit_tokens(model, ([rows], rows), ([rows], rows), 1, batch_size=10)
    assert sizes[0] == pytest.approx(12, abs=1)
    with pytest.raises(ValueError, match="batch_size is 0"):
        training.fit_tokens(model, ([rows], rows), ([rows], rows), 1, batch_size=0)
