import tracemalloc

import keras
import numpy as np

from course import datasets, one_hot


def test_bytes_equal_those_of_real_arrays():
    ids = np.ones((3, 7), np.int32)
    sizes = one_hot.memory(3, 7, size=11, dim=2)["bytes"]
    assert sizes["ids"] == ids.nbytes
    assert sizes["one-hot from to_categorical"] == keras.utils.to_categorical(ids, 11).nbytes
    assert sizes["embedded"] == keras.layers.Embedding(11, 2)(ids).numpy().nbytes
    assert one_hot.memory(20_000, 100, 500, 16)["bytes"].max() == 8e9


def test_one_hot_model_is_an_embedding_model_with_an_identity_table(random):
    plain, embedded = one_hot.build(9, 5), one_hot.build(9, 5, dim=9)
    embedded.set_weights([np.eye(9), *plain.get_weights()])
    ids = random.integers(0, 9, (4, 5))
    np.testing.assert_allclose(plain(ids), embedded(ids), atol=1e-6)


def test_compare_has_the_textbook_counts_and_never_expands_the_data(imdb):
    small = datasets.Splits(imdb.train[:1000], imdb.validation[:64], imdb.test)
    tracemalloc.start()
    table = one_hot.compare(small, epochs=1, verbose=0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert table["parameters"].tolist() == [4081, 8209]
    assert peak < 1000 * 100 * 500  # a quarter of the one-hot array in float32
