"""The shipped word vectors.

This command rebuilds `embeddings.pretrained()`: skip-gram with negative sampling on the words of
the IMDB training split, with its defaults but for a minimum count of 10 and 10 epochs, saved in
half precision. Threads race, so each rebuild gives slightly different vectors.
"""

from benchmarks.harness import Row
from benchmarks.vectors import reviews_as_tokens
from course import datasets, embeddings, paths


def measure() -> list[Row]:
    file = paths.DATA / "models" / "vectors-imdb.npz"
    trained = embeddings.word2vec(reviews_as_tokens(), min_count=10, epochs=10)
    trained.save(file, "float16")
    vectors = embeddings.load(file)
    results = [embeddings.analogy_accuracy(vectors, datasets.analogies())] + [
        embeddings.similarity_correlation(vectors, datasets.similarities(name))
        for name in ("WordSim-353", "SimLex-999")
    ]
    return [
        {
            "test": result.test,
            "score": round(result.score, 3),
            "covered": f"{result.covered / result.total:.0%}",
            "words": len(vectors),
            "file, MB": round(file.stat().st_size / 1e6, 1),
        }
        for result in results
    ]
