import numpy as np
import pytest
from scipy.stats import permutation_test
from sklearn.decomposition import PCA

from course import embeddings
from course.embeddings import bias

WORDS = [f"w{i}" for i in range(60)]
PAIRS, NEUTRAL = list(zip(WORDS[:5], WORDS[5:10], strict=True)), WORDS[10:]


@pytest.fixture(params=range(3))
def vectors(request):
    return embeddings.WordVectors(WORDS, np.random.default_rng(request.param).normal(size=(60, 9)))


def test_the_direction_is_the_papers_principal_component(vectors):
    sides = vectors.directions[:10].reshape(2, 5, -1)
    component = PCA(1).fit((sides - sides.mean(axis=0)).reshape(10, -1)).components_[0]
    assert abs(bias.direction(vectors, PAIRS) @ component) == pytest.approx(1, abs=1e-5)
    assert list(bias.lean(vectors, bias.direction(vectors, PAIRS[:1]), ["w5", "w0"])) == [
        "w0",
        "w5",
    ]


def test_repaired_pairs_are_equally_far_from_every_neutral_word(vectors):
    axis, before = bias.direction(vectors, PAIRS), vectors.matrix.copy()
    repaired = bias.equalise(bias.neutralise(vectors, axis, keep=WORDS[:10]), axis, PAIRS)
    assert (
        bias.direct_bias(repaired, axis, NEUTRAL) < 1e-5 < bias.direct_bias(vectors, axis, NEUTRAL)
    )
    distances = np.linalg.norm(repaired.matrix[:10, None] - repaired.matrix[10:], axis=-1)
    np.testing.assert_allclose(distances[:5], distances[5:], atol=1e-5)
    np.testing.assert_allclose(np.linalg.norm(repaired.matrix, axis=1), 1, atol=1e-5)
    np.testing.assert_array_equal(vectors.matrix, before)
    assert bias.weat(repaired, NEUTRAL[:5], NEUTRAL[5:10], WORDS[:5], WORDS[5:10]) == (0, 1)


@pytest.mark.parametrize("size", [5, 15])
def test_weat_equals_scipys_permutation_test(vectors, size):
    x, y, a, b = NEUTRAL[:size], NEUTRAL[size : 2 * size], WORDS[:4], WORDS[4:10]

    def s(word):
        return np.subtract(
            *(np.mean([vectors.similarity(word, o) for o in side]) for side in (a, b))
        )

    scores = np.array([[*map(s, x)], [*map(s, y)]])
    test = permutation_test(scores, lambda p, q: p.mean() - q.mean(), alternative="greater", rng=0)
    result = bias.weat(vectors, x, y, a, b)
    assert result.effect_size == pytest.approx(test.statistic / scores.std(ddof=1), abs=1e-4)
    assert result.p_value == pytest.approx(test.pvalue, abs=1e-9 if size == 5 else 0.02)


def test_the_probe_finds_what_is_hidden_and_nothing_that_is_not_there(random):
    words, axis = [*map(str, range(400))], np.eye(8)[0]
    for echo, expected in ((0, 0.5), (9, 1)):
        matrix = random.normal(size=(400, 8))
        matrix[:, 1] += echo * np.sign(matrix[:, 0])
        vectors = embeddings.WordVectors(words, matrix)
        groups = bias.most_leaning(vectors, axis, 150)
        assert bias.probe(bias.neutralise(vectors, axis), *groups) == pytest.approx(
            expected, abs=0.1
        )
