# %% [markdown]
r"""
# 12 · GloVe

word2vec meets the pair *of the* tens of thousands of times, and learns from it afresh each time. **Could we count the pairs once, and learn the vectors from the counts?**

After this lesson you will be able to

- build a table of co-occurrence counts, and read meaning from ratios in it;
- derive GloVe's loss from those ratios, and fit it in Keras;
- compare GloVe with word2vec on one corpus, and load published vectors.
"""

# %% id="setup"
import course

course.setup(seed=0)

import tempfile
from pathlib import Path
from time import perf_counter

import keras
import numpy as np
import pandas as pd

from course import datasets, embeddings, plots, text

# %% [markdown]
r"""
## Count first

The **co-occurrence matrix** (동시 등장 행렬) $X$ has a row and a column for each word. $X_{ij}$ says how often word $j$ is within a window of word $i$. Near words are better evidence, so a pair at distance $d$ adds $1/d$. Here it is for three tiny texts and a window of 2:
"""

# %% tags=["nbval-check-output"]
tiny = embeddings.Corpus(
    [line.split() for line in ("a good film", "a bad film", "a good story")], 1
)
counts = embeddings.cooccurrences(tiny, window=2).toarray()
print(pd.DataFrame(counts, tiny.words, tiny.words))

# %% [markdown]
r"""
*A* and *film* are two places apart, twice, which makes $\frac12 + \frac12$. The matrix is symmetric, since if $j$ is near $i$, then $i$ is just as near $j$. Now the reviews, with a window of 10:
"""

# %%
reviews = datasets.imdb()
token_lists = [text.tokenize(review) for review in reviews.train.texts[: course.size(None, 500)]]
corpus = embeddings.Corpus(token_lists, min_count=5)
X = embeddings.cooccurrences(corpus, window=10)

cells = len(corpus.words) ** 2
print(corpus)
print(f"{X.nnz:,} of {cells:,} cells are not zero ({X.nnz / cells:.1%})")
print(f"as a full array: {4 * cells / 1e6:,.0f} MB; without the zeros: {8 * X.nnz / 1e6:,.0f} MB")

# %% [markdown]
r"""
Most pairs of words never meet, so we store, and later train on, only the cells that are not zero. `X` is a SciPy *sparse* matrix: `nnz` counts its stored cells, `toarray()` fills in the zeros, and `tocoo()` lists the cells as three arrays, `row`, `col` and `data`.

## Meaning is in the ratios

Divide a row by its sum, and it becomes $P(k \mid i) = X_{ik} / X_i$, the probability that a word near $i$ is $k$.

> **Predict first.** Which word $k$ has the largest $P(k \mid \textit{horror})$: *gore*, *funny*, *the* or *watch*? Does that word say anything about horror?
"""

# %%
row = {word: i for i, word in enumerate(corpus.words)}
probes = ["gore", "scary", "funny", "romantic", "the", "watch"]
near = {
    f"P(k | {word})": X[[row[word]]].toarray()[0, [row[k] for k in probes]] / X[[row[word]]].sum()
    for word in ("horror", "comedy")
}
table = pd.DataFrame(near, index=probes)
table["ratio"] = table["P(k | horror)"] / table["P(k | comedy)"]
table.T.map(lambda value: f"{value:.2g}")

# %% tags=["quote"]
likeliest, ratio_of = table["P(k | horror)"].idxmax(), table["ratio"]

# %% [markdown]
r"""
The largest is *the*, which says nothing at all: it is just as likely near *comedy*. A probability mostly reflects how common $k$ is, and the *ratio* cancels that out. It is far above 1 for words that belong with horror, far below 1 for those that belong with comedy, and near 1 for those that go with both alike.

## From ratios to a loss

GloVe (global vectors) asks for vectors in which such ratios are easy to read off. As in word2vec, each word has two: $w_i$, and $\tilde w_k$ for when it is the context.

1. What separates two words should be the *difference* of their vectors, and a context should test it by a dot product. So we want some function $F$ with
$$F\big((w_i - w_j) \cdot \tilde w_k\big) = \frac{P(k \mid i)}{P(k \mid j)}.$$
2. On the left is a difference, and on the right a quotient. The function that turns one into the other is $\exp$. So it is enough that
$$w_i \cdot \tilde w_k = \log P(k \mid i) = \log X_{ik} - \log X_i.$$
3. The last term does not depend on $k$, so a bias $b_i$ can absorb it. To treat words and contexts alike, we add a bias $\tilde b_k$ too:
$$w_i \cdot \tilde w_k + b_i + \tilde b_k = \log X_{ik}.$$

With 100 numbers a word, this cannot hold exactly for millions of cells, so we minimise the squared misses:

$$L = \sum_{X_{ik} > 0} f(X_{ik}) \, \big(w_i \cdot \tilde w_k + b_i + \tilde b_k - \log X_{ik}\big)^2 \qquad w, \tilde w: (V, d), \;\; b, \tilde b: (V,).$$

The **weighting function** (가중치 함수) $f$ says how far to trust a cell. A pair that was seen once may be an accident, so $f$ starts at 0, which also spares us $\log 0$. It levels off at $x_\text{max}$, so that *of the* cannot drown out everything else:

$$f(x) = \min\big(1, \; (x / x_\text{max})^{0.75}\big).$$

<!-- holds: likeliest == "the" and 0.9 < ratio_of["the"] < 1.1 -->
"""


# %%
def weight(x, x_max=10):
    return np.minimum(1, (x / x_max) ** 0.75)


x = np.linspace(0, 130, 261)
plots.lines(
    x,
    {"x_max = 10 (ours)": weight(x, 10), "x_max = 100 (the paper's)": weight(x, 100)},
    xlabel="count of a pair",
    ylabel="its weight in the loss",
)

# %% [markdown]
r"""
The paper had billions of words. We have a thousandth of that, and smaller counts, so we level off sooner.

## In Keras

This is a regression, with two ids in and one number out.
"""

# %%
plots.diagrams.flow(
    {
        "a cell of X": "word i, context k",
        "four lookups": "w[i], b[i] and w~[k], b~[k]",
        "dot product, plus biases": "w[i] · w~[k] + b[i] + b~[k]",
        "compare with": "log X[i, k], weighted by f(X[i, k])",
    }
)

# %% [markdown]
r"""
Keras's `sample_weight` supplies $f$. We fit the corner of $X$ that belongs to the 500 commonest words.
"""

# %%
size = 500
corner = X[:size, :size].tocoo()
word, context = keras.Input(shape=(), dtype="int32"), keras.Input(shape=(), dtype="int32")
w, w_tilde, b, b_tilde = (keras.layers.Embedding(size, dim) for dim in (32, 32, 1, 1))
dot = keras.ops.sum(w(word) * w_tilde(context), axis=-1, keepdims=True)  # (batch, 1)
model = keras.Model([word, context], dot + b(word) + b_tilde(context))

model.compile(keras.optimizers.Adam(2e-2), "mean_squared_error")
ids, targets = [corner.row, corner.col], np.log(corner.data)
model.fit(ids, targets, 4096, course.size(30, 1), verbose=0, sample_weight=weight(corner.data))

fitted = model.predict(ids, batch_size=65_536, verbose=0)[:, 0]
some = np.random.default_rng(0).choice(len(targets), 4000)
plots.scatter({"cells": (targets[some], fitted[some])}, xlabel="log X", ylabel="the model's value")

# %% [markdown]
r"""
With 33 numbers for each word in each table, the model follows the log counts closely. It is worst at the left, among the rare pairs that we told it not to mind.

### Why the two tables are twins

Swap $w$ with $\tilde w$, and $b$ with $\tilde b$. Since $X_{ik} = X_{ki}$, the loss is just what it was: nothing in it tells a word from a context. The tables differ only because they started from different random numbers. So they need not hold the same numbers, but they should agree about which words are alike.
"""

# %%
words, contexts = (
    embeddings.WordVectors(corpus.words[:size], table.get_weights()[0]) for table in (w, w_tilde)
)
for vectors, name in ((words, "w "), (contexts, "w~")):
    print(name, "good →", *(other for other, _ in vectors.nearest("good", 6)))

above_diagonal = np.triu_indices(size, 1)
cosines = [(each.directions @ each.directions.T)[above_diagonal] for each in (words, contexts)]
print(f"correlation between their cosines, over all pairs: {np.corrcoef(cosines)[0, 1]:.2f}")

# %% tags=["quote"]
agreement = np.corrcoef(cosines)[0, 1]

# %% [markdown]
r"""
They agree closely. They are two noisy estimates of one thing, so GloVe's final vector is their sum, $w + \tilde w$.

## The whole matrix, beside word2vec

`embeddings.glove` fits every cell in a compiled loop. Its optimiser is **AdaGrad**, which divides each weight's step by the root of its summed squared gradients so far. Common words, which are updated all the time, soon take small steps, while rare words keep taking large ones.

> **Predict first.** The corpus and the 100 dimensions are the same. GloVe makes 15 passes over its counts, with a window of 10, and skip-gram 3 over the text, with a window of 5. Which method solves more analogies?

<!-- holds: agreement > 0.85 -->
"""

# %%
test = course.size(lambda: datasets.analogies(stand_in=True), datasets.generated_analogies)()

trained = {}
for name, train in (("GloVe", embeddings.glove), ("skip-gram", embeddings.word2vec)):
    start = perf_counter()
    trained[name] = train(token_lists, dim=100, verbose=0)
    seconds = perf_counter() - start
    print(f"{name:<10}{seconds:>3.0f} s ", embeddings.analogy_accuracy(trained[name], test))

for query in ("awful", "horror", "actress"):
    print()
    for name, vectors in trained.items():
        print(f"{name:<10}{query} →", *(other for other, _ in vectors.nearest(query, 6)))

# %% tags=["quote"]
glove_seconds, glove_solved = above.numbers("GloVe")[:2]
skip_gram_seconds, skip_gram_solved = above.numbers("skip-gram")[:2]
near_actress = [word for word, _ in trained["GloVe"].nearest("actress", 6)]

# %% [markdown]
r"""
On this corpus, skip-gram finishes sooner and solves more analogies, although one pass of GloVe is the quicker. The neighbours differ in kind, too. Skip-gram finds words that could *replace* the query. GloVe, with its wider window, mixes in words that *accompany* it, such as *supporting* for *actress*. The GloVe paper found the opposite ranking on billions of words, and later comparisons showed that such rankings depend heavily on the settings.

A second common test compares cosines with people's ratings of how related two words are. WordSim-353 has 353 such pairs, and its score is a rank correlation: 1 if the cosines put the pairs in people's order, and about 0 if the two orders are unrelated. Here it is for every variant, beside gensim, the usual library for word2vec:

<!-- holds: skip_gram_seconds < glove_seconds and skip_gram_solved > glove_solved -->
<!-- holds: glove_seconds / 15 < skip_gram_seconds / 3 -->
<!-- holds: "supporting" in near_actress -->
"""

# %%
course.recorded("vectors")

# %% tags=["quote"]
word_sim = above.value["WordSim-353"]
covered = course.size(  # a quick run downloads nothing
    lambda: embeddings.similarity_correlation(trained["GloVe"], datasets.similarities()).covered,
    lambda: 0,
)()

# %% [markdown]
r"""
On this test, GloVe is about level with the skip-gram that uses negative sampling, and the one with a Huffman tree is ahead of both. But only {{ covered }} pairs are covered, so each score is uncertain by about ±0.1.

The two methods are closer than they look. Levy and Goldberg showed that skip-gram with negative sampling also, without saying so, fits dot products to the logarithm of a *ratio* of counts: how often two words occur together, over how often they would by chance. That logarithm is their **pointwise mutual information** (점별 상호정보량), and skip-gram's target is that, shifted by a constant. GloVe fits the logarithm of the count itself, but its two biases can take up how common each word is.

## Published vectors

For most purposes, you would not train vectors at all. Published ones come as plain text, with a word and its numbers on each line. A few "words" in the larger GloVe files contain spaces, which breaks the obvious `line.split()`. `embeddings.load` counts the numbers from the end.

<!-- holds: abs(word_sim["GloVe"] - word_sim["skip-gram, negative"]) < 0.06 -->
<!-- holds: word_sim["skip-gram, hierarchical"] > word_sim["GloVe"] + 0.06 -->
"""

# %% tags=["nbval-check-output"]
with tempfile.TemporaryDirectory() as folder:
    file = Path(folder) / "tiny.txt"
    file.write_text("film 0.9 0.1\nmovie 0.8 0.2\n. . . 0.1 0.2\n", encoding="utf-8")
    loaded = embeddings.load(file)

print(loaded, loaded.words)
try:
    loaded.nearest("moive")
except KeyError as error:
    print(error)

# %% [markdown]
r"""
It also reads word2vec's text and binary formats, zipped or not, and `vectors.save("mine.bin")` writes a file that gensim opens. The vectors that Stanford trained on six billion words are an 862 MB download, so this cell fetches them only if you ask it to.
"""

# %%
DOWNLOAD = False

if DOWNLOAD:
    published = embeddings.glove_6b(dim=100, limit=50_000)
    print(published.analogy("france", "paris", "korea"))
    print(embeddings.analogy_accuracy(published, test))

# %% [markdown]
r"""
## Exercises

**1. A ratio.** `X` is a co-occurrence matrix as a NumPy array. Return $P(k \mid i) \, / \, P(k \mid j)$.
"""

# %% exercise="12-ratio"

# %% [markdown]
r"""
**2. Count.** `ids` is one text, as a list of numbers below `size`. Return its symmetric (size, size) co-occurrence matrix, in which each pair at a distance $d \le$ `window` adds $1/d$ in both directions. A word near another copy of itself therefore adds $2/d$ to the diagonal.
"""

# %% exercise="12-count"

# %% [markdown]
r"""
**3. The loss.** Return $L$ for the matrix `X`, with $x_\text{max} = 10$. `w` and `w_tilde` have shape (V, d), and `b` and `b_tilde` shape (V,). Some cells of `X` are zero.
"""

# %% exercise="12-loss"

# %% [markdown]
r"""
**To think about.** If the corpus were a hundred times as long, one epoch of word2vec would take a hundred times as long. Would one epoch of GloVe? What about the counting?

## Summary

- Ratios of co-occurrence probabilities single out what distinguishes two words.
- GloVe fits dot products to log counts, so that differences of vectors track the logarithms of those ratios.
- The weighting distrusts rare pairs, and caps common ones. Zeros are never visited.
- The counts are symmetric, so the two tables are twins, and we add them.

## Sources

- Pennington, Socher and Manning (2014). *GloVe: Global Vectors for Word Representation.* EMNLP.
- Levy and Goldberg (2014). *Neural Word Embedding as Implicit Matrix Factorization.* NeurIPS.
- Duchi, Hazan and Singer (2011). *Adaptive Subgradient Methods for Online Learning and Stochastic Optimization.* JMLR. AdaGrad.
- Finkelstein and colleagues (2002). *Placing Search in Context: The Concept Revisited.* ACM TOIS. WordSim-353.
- Mikolov, Chen, Corrado and Dean (2013) for the analogies, and Maas and colleagues (2011) for the reviews.
"""
