import numpy as np
import pytest

from course.training.batching import Batches, padded_batches


def test_scoring_gets_each_row_that_is_not_empty_once_and_whole(random):
    rows = [random.integers(1, 9, length) for length in random.integers(0, 30, 200)]
    seen = {}
    for positions, ids in padded_batches(rows, tokens=100):
        assert not seen.keys() & positions
        seen |= {i: np.trim_zeros(row, "b").tolist() for i, row in zip(positions, ids, strict=True)}
    assert seen == {i: row.tolist() for i, row in enumerate(rows) if len(row)}
    assert list(padded_batches([], 100)) == list(padded_batches([np.array([])], 100)) == []


def test_one_long_row_does_not_widen_many_short_ones():
    rows = [np.ones(length, int) for length in [1] * 50 + [40]]
    assert [ids.shape for _, ids in padded_batches(rows, tokens=100)] == [(3, 40), (48, 1)]


@pytest.mark.parametrize("shuffle", [False, True])
@pytest.mark.parametrize(("size", "unit"), [(5, "rows"), (99, "rows"), (23, "tokens")])
@pytest.mark.parametrize(("count", "devices"), [(3, 2), (7, 2), (41, 2), (41, 4), (40, 4)])
def test_devices_can_share_the_first_batch_equally(count, devices, size, unit, shuffle, random):
    lengths = random.integers(1, 9, (1, count))
    batches = Batches(lambda rows, _: rows, lengths, size, unit, shuffle=shuffle, devices=devices)
    for _ in range(20):
        batches.on_epoch_begin()
        epoch = [batches[i] for i in range(len(batches))]
        assert len(epoch[0]) % devices == 0
        assert sorted(np.concatenate(epoch)) == list(range(count))
