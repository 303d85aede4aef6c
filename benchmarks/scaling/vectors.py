"""Jobs on word vectors."""

from contextlib import suppress
from functools import partial

from benchmarks.scaling.jobs import Call, english, job, tokens, word_vectors
from course import datasets, embeddings, text
from course.embeddings import bias


@job("`word2vec`, one epoch of {} words", 2_000_000)
def word2vec(count: int) -> Call:
    return partial(embeddings.word2vec, tokens(count), epochs=1, verbose=0)


@job("`glove`, one epoch of {} words", 2_000_000)
def glove(count: int) -> Call:
    return partial(embeddings.glove, tokens(count), epochs=1, verbose=0)


@job("`huffman_paths`, {} words", 30_000)
def huffman(count: int) -> Call:
    return partial(embeddings.huffman_paths, [1 + 10**6 // rank for rank in range(1, count + 1)])


def _save(name: str, count: int) -> Call:
    return partial(word_vectors(count).save, name)


def _load(name: str, count: int) -> Call:
    word_vectors(count).save(name)
    return partial(embeddings.load, name)


for suffix in (".npz", ".bin", ".txt"):
    job(f"`save`, {{}} vectors as {suffix}", 40_000)(partial(_save, f"file{suffix}"))
    job(f"`embeddings.load`, {{}} vectors as {suffix}", 40_000)(partial(_load, f"file{suffix}"))


@job("100 times `nearest` and `analogy`, {} vectors", 40_000)
def nearest(count: int) -> Call:
    vectors = word_vectors(count)
    return lambda: [
        (vectors.nearest(word), vectors.analogy("he", "she", word)) for word in vectors.words[:100]
    ]


@job("an unknown word's error, {} vectors", 40_000)
def unknown(count: int) -> Call:
    vectors = word_vectors(count)

    def call() -> None:
        with suppress(KeyError):
            vectors.nearest("wondrful")

    return call


@job("`table` for a vocabulary, {} vectors", 40_000)
def table(count: int) -> Call:
    return partial(word_vectors(count).table, text.Vocabulary.fit(english(2000)))


@job("`analogy_accuracy` and `similarity_correlation`, {} vectors", 20_000)
def evaluation(count: int) -> Call:
    vectors, analogies, pairs = word_vectors(count), datasets.analogies(), datasets.similarities()
    return lambda: (
        embeddings.analogy_accuracy(vectors, analogies),
        count > 1000 and embeddings.similarity_correlation(vectors, pairs),
    )


@job("the functions of `bias` in turn, {} vectors", 40_000)
def debias(count: int) -> Call:
    vectors, pairs = word_vectors(count), [("she", "he"), ("her", "his")]

    def call() -> None:
        axis = bias.direction(vectors, pairs)
        first, second = bias.most_leaning(vectors, axis, 100)
        neutral = bias.equalise(bias.neutralise(vectors, axis, ["she", "he"]), axis, pairs)
        bias.direct_bias(neutral, axis, first)
        bias.weat(neutral, first[:12], second[:12], ["she"], ["he"])
        bias.probe(neutral, first, second)

    return call
