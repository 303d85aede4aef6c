"""word2vec beside gensim, and GloVe.

The words of the IMDB training split, with 100 dimensions, window 5, 5 negatives, 3 epochs, a
minimum count of 5, and every core, for both libraries. A time runs from lists of tokens to
vectors. It leaves out Numba's compiling, about two seconds once after installing. Both sets of
vectors are scored by the same code, on the items that they cover. GloVe has its defaults (window
10, 15 epochs) and one run; its memory is the whole process's peak, the corpus included. gensim's
skip-gram can take nearly twice as long in one round as in another, so those two ratios are rough.

The two skip-grams with negative sampling do not do the same work. Ours draws five negatives for a
window, and gensim five for each pair in it. That is part of the gain, so read the scores beside it.
"""

import os
from functools import partial

from benchmarks.harness import Figures, Row, fresh, take_turns, timed, with_peak_memory
from course import datasets, embeddings, text


def reviews_as_tokens() -> list[list[str]]:
    return [text.tokenize(review) for review in datasets.imdb().train.texts]


def scores(vectors: embeddings.WordVectors) -> Figures:
    analogies = embeddings.analogy_accuracy(vectors, datasets.analogies())
    similarity = embeddings.similarity_correlation(vectors, datasets.similarities())
    covered = {"covered": analogies.covered / analogies.total}
    return {"analogies": analogies.score, "WordSim-353": similarity.score} | covered


def ours(model: str, output: str) -> Figures:
    tokens, figures = reviews_as_tokens(), {}
    embeddings.word2vec([["a", "b"] * 5], model=model, verbose=0)  # loads the compiled kernel
    with timed(figures, "seconds"):
        vectors = embeddings.word2vec(tokens, model=model, output=output, verbose=0)
    return figures | scores(vectors)


def theirs(model: str, output: str) -> Figures:
    from gensim.models import Word2Vec

    tokens, figures, tree = reviews_as_tokens(), {}, output == "hierarchical"
    with timed(figures, "seconds"):
        trained = Word2Vec(
            tokens, vector_size=100, window=5, min_count=5, epochs=3, workers=os.cpu_count(),
            sg=model == "skip-gram", hs=tree, negative=0 if tree else 5,
        )  # fmt: skip
    return figures | scores(embeddings.WordVectors(trained.wv.index_to_key, trained.wv.vectors))


def glove() -> Figures:
    tokens, figures = reviews_as_tokens(), {}
    with timed(figures, "seconds"):
        vectors = embeddings.glove(tokens, verbose=0)
    return figures | scores(vectors)


def row(name: str, figures: Figures, remark: str = "") -> Row:
    return {
        "method": name,
        "seconds": round(figures["seconds"], 1),
        "analogies": round(figures["analogies"], 3),
        "WordSim-353": round(figures["WordSim-353"], 3),
        "analogies covered": f"{figures['covered']:.0%}",
        "remark": remark,
    }


def measure() -> list[Row]:
    rows = []
    for model in ("skip-gram", "cbow"):
        for output in ("negative", "hierarchical"):
            jobs = {"gensim": partial(theirs, model, output), "ours": partial(ours, model, output)}
            medians = take_turns(jobs)
            ratio = medians["gensim"]["seconds"] / medians["ours"]["seconds"]
            rows.append(row(f"{model}, {output}: gensim", medians["gensim"]))
            rows.append(row(f"{model}, {output}", medians["ours"], f"{ratio:.1f} times as fast"))
    figures, peak = with_peak_memory(partial(fresh, glove))
    return [*rows, row("GloVe", figures, f"peak memory {peak / 1e9:.1f} GB")]
