"""The shipped word vectors.

`embeddings.pretrained()`: skip-gram with negative sampling on the words of the IMDB training split,
with its defaults but for a minimum count of 10 and 10 epochs, saved in half precision.
"""

from benchmarks.harness import Row, shipped_megabytes
from course import datasets, embeddings


def measure() -> list[Row]:
    vectors = embeddings.pretrained()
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
            "file, MB": shipped_megabytes("vectors-imdb"),
        }
        for result in results
    ]
