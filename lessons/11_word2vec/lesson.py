# ---
# jupyter:
#   accelerator: GPU
# ---

# %% [markdown]
r"""
# 11 · word2vec

Our embeddings have been learned from labels, and labels are expensive. Plain text is nearly free. **Can a network learn what words mean from text alone, and can it get through millions of words while you watch?**

After this lesson you will be able to

- turn plain text into a prediction task, as skip-gram or as CBOW;
- explain why a full softmax is too slow, and replace it by negative sampling or a Huffman tree;
- train word vectors on the IMDB reviews, and question them with neighbours, analogies and a map.
"""

# %% id="setup"
import course

course.setup(seed=0)

from time import perf_counter

import keras
import numpy as np
import pandas as pd
from sklearn.decomposition import PCA

from course import datasets, embeddings, plots, text
from course.embeddings import kernels

# %% [markdown]
r"""
## Labels for free

Fill the gap: *a very ___ little film*. You might say *funny*, *odd* or *charming*, but not *Tuesday*. Words that fit the same gaps tend to have related meanings; this is the **distributional hypothesis** (분포 가설). So we set a network a task whose answers are in the text itself, and afterwards keep its embedding table, and throw the rest away.

There are two ways round. **CBOW** (continuous bag of words) guesses a word from the average of its neighbours. **Skip-gram** guesses each neighbour from the word. The neighbours are the words within a **window** (윈도우) of a few places on either side.
"""

# %%
plots.diagrams.word2vec(["a", "very", "funny", "little", "film"])

# %% [markdown]
r"""
Neither has a hidden activation or a loop. Each word has two vectors: $v$, for when it is the input, and $u$, for when it is the answer. For skip-gram, with $V$ words and $d$ dimensions,

$$P(o \mid c) = \frac{\exp(u_o \cdot v_c)}{\sum_{w=1}^{V} \exp(u_w \cdot v_c)} \qquad v, u: (V, d).$$

CBOW puts the neighbours' average in the place of $v_c$. Here are the training pairs for a window of 2:
"""


# %% tags=["nbval-check-output"]
def pairs_within(tokens, window):
    return [
        (centre, tokens[near])
        for position, centre in enumerate(tokens)
        for near in range(max(0, position - window), min(len(tokens), position + window + 1))
        if near != position
    ]


print(pairs_within(["a", "very", "funny", "film"], window=2))

# %% [markdown]
r"""
## In Keras, with a full softmax

The table $v$ is an `Embedding`, and the table $u$ is the kernel of a `Dense` layer. We try it on a small slice of the reviews. Their labels are never used.

`Corpus` drops the words that occur fewer than `min_count` times, and numbers the rest, the commonest first. Its `ids` holds all the reviews end to end, and its `text` says which review each position belongs to.
"""

# %%
reviews = datasets.imdb()
token_lists = [text.tokenize(review) for review in reviews.train.texts[: course.size(None, 300)]]

small = embeddings.Corpus(token_lists[: course.size(500, 20)], min_count=5)
rows = [small.ids[small.text == review].tolist() for review in np.unique(small.text)]
centres, neighbours = np.array([pair for row in rows for pair in pairs_within(row, 2)]).T
print(small, f"gives {len(centres):,} pairs")


def full_softmax(size, dim=32):
    centre = keras.Input(shape=(), dtype="int32")
    v = keras.layers.Embedding(size, dim, name="v")(centre)  # (batch, dim)
    return keras.Model(centre, keras.layers.Dense(size, use_bias=False)(v))  # (batch, size)


pick_one = keras.losses.SparseCategoricalCrossentropy(from_logits=True)
model = full_softmax(len(small.words))
model.compile(keras.optimizers.Adam(1e-2), pick_one)
model.fit(centres, neighbours, batch_size=1024, epochs=2, verbose=2)


def nearest_in(model, word):
    vectors = embeddings.WordVectors(small.words, model.get_layer("v").get_weights()[0])
    return [other for other, _ in vectors.nearest(word, 6)]


for word in ("he", "was", "movie"):
    print(word, "→", *nearest_in(model, word))

# %% tags=["quote"]
small_tokens, small_words, by_softmax = (
    len(small.ids),
    len(small.words),
    above.text.split("he →")[1],
)

# %% [markdown]
r"""
Even from {{ round(small_tokens, -4):, }} words, it has found that *he* is like *she*, and *movie* like *film*. But look at the sum under the fraction: to learn from one pair, we compute a score for *every* word. Real vocabularies have hundreds of thousands.

## Negative sampling

**Negative sampling** (네거티브 샘플링) asks an easier question: did this pair come from the text, or was it made up? For each real neighbour $o$ we draw $k$ random words $n_1, \dots, n_k$, and train $k + 1$ logistic regressions:

$$L = -\log \sigma(u_o \cdot v_c) - \sum_{i=1}^{k} \log \sigma(-u_{n_i} \cdot v_c).$$

Only $k + 1$ rows of $u$ are touched, however large $V$ is. The negatives matter: without them, making all vectors equal and long would be a perfect solution. They are drawn in proportion to frequency to the power 0.75, a compromise that gives rare words more turns than their frequency would, and common words fewer.

<!-- holds: by_softmax.startswith(" she") and "movie → film" in by_softmax -->
"""


# %%
def negative_sampling(size, k=5, dim=32):
    centre = keras.Input(shape=(), dtype="int32")
    candidates = keras.Input(shape=(1 + k,), dtype="int32")  # the real neighbour comes first
    v = keras.layers.Embedding(size, dim, name="v")(centre)  # (batch, dim)
    u = keras.layers.Embedding(size, dim)(candidates)  # (batch, 1 + k, dim)
    return keras.Model([centre, candidates], keras.ops.sum(u * v[:, None, :], axis=-1))


noise = small.counts**0.75 / (small.counts**0.75).sum()
for row in (0, len(noise) - 1):
    share = small.counts[row] / small.counts.sum()
    print(f"{small.words[row]!r} is {share:.3%} of the text, and {noise[row]:.3%} of the negatives")

negatives = np.random.default_rng(0).choice(len(noise), (len(centres), 5), p=noise)
candidates = np.column_stack([neighbours, negatives])
is_real = np.tile([1.0, 0, 0, 0, 0, 0], (len(centres), 1))

yes_or_no = keras.losses.BinaryCrossentropy(from_logits=True)
model = negative_sampling(len(small.words))
model.compile(keras.optimizers.Adam(1e-2), yes_or_no)
model.fit([centres, candidates], is_real, batch_size=1024, epochs=2, verbose=2)

for word in ("he", "was", "movie"):
    print(word, "→", *nearest_in(model, word))

# %% [markdown]
r"""
The first neighbours are of the same kind, the later ones a little noisier, and an epoch is quicker even with only {{ round(small_words, -2):, }} words. (The two losses measure different things, so don't compare them.)

> **Predict first.** We now time one batch of each model as the vocabulary grows a hundredfold. What happens to each line?
"""


# %%
def milliseconds(model, loss, x, y):
    model.compile("sgd", loss)  # plain SGD leaves the rows that it did not use alone
    times = []
    for _ in range(7):
        start = perf_counter()
        model.train_on_batch(x, y)
        times.append(1000 * (perf_counter() - start))
    return np.median(times)


sizes = course.size([3_000, 30_000, 300_000], [3_000, 6_000])
c, o, both, answers = (array[:256] for array in (centres, neighbours, candidates, is_real))
cost = {
    "full softmax": [milliseconds(full_softmax(size), pick_one, c, o) for size in sizes],
    "negative sampling": [
        milliseconds(negative_sampling(size), yes_or_no, [c, both], answers) for size in sizes
    ],
}
plots.lines(
    sizes, cost, xscale="log", yscale="log", xlabel="words in the vocabulary", ylabel="ms per batch"
)

# %% tags=["quote"]
softmax_ms, sampling_ms = cost.values()

# %% [markdown]
r"""
The full softmax's time grows almost in proportion to the vocabulary. Negative sampling does the same arithmetic at every size. It too is slower with the largest tables, but by then it is {{ softmax_ms[-1] / sampling_ms[-1]:.0f }} times as fast as the softmax.

## Hierarchical softmax

Negative sampling gives up on probabilities: its $V$ sigmoids do not add up to 1. **Hierarchical softmax** (계층적 소프트맥스) keeps them, by playing twenty questions. The words are the leaves of a binary tree. Each *fork* has a vector $u_f$, and $\sigma(u_f \cdot v_c)$ is the probability of taking its branch 1. A word's probability is the product of the turns that lead to it:

$$P(o \mid c) = \prod_{f \text{ on the path to } o} \begin{cases} \sigma(u_f \cdot v_c) & \text{if the path takes branch 1} \\ 1 - \sigma(u_f \cdot v_c) & \text{if it takes branch 0.} \end{cases}$$

Any tree would do, but the work is the length of the path. A **Huffman tree** (허프만 트리) makes the average path as short as it can be. Join the two rarest words under a fork, treat that fork as a word with their summed count, and repeat.

<!-- holds: softmax_ms[-1] > 30 * softmax_ms[0] and softmax_ms[-1] > 10 * sampling_ms[-1] -->
"""

# %%
toy = {"the": 50, "a": 25, "film": 9, "was": 8, "good": 4, "bad": 2}
forks, turns = embeddings.huffman_paths(list(toy.values()))
plots.huffman_tree(list(toy), forks, turns)

# %% [markdown]
r"""
Every fork shares out all the probability that reaches it, so the leaves add up to 1 whatever the vectors are, with no sum over the vocabulary:
"""

# %% tags=["nbval-check-output"]
random = np.random.default_rng(0)
v, u = random.normal(size=4), random.normal(size=(5, 4))  # one input word, five forks
branch_1 = 1 / (1 + np.exp(-u @ v))

of_each_turn = np.where(turns == 1, branch_1[forks], 1 - branch_1[forks])  # (words, depth)
chances = np.where(forks >= 0, of_each_turn, 1).prod(axis=1)  # -1 pads the shorter paths
print(dict(zip(toy, chances.round(3).tolist(), strict=True)), "sum:", chances.sum().round(6))

# %%
corpus = embeddings.Corpus(token_lists, min_count=5)
depths = (embeddings.huffman_paths(corpus.counts)[0] >= 0).sum(axis=1)
print(corpus)
print(f"forks to {corpus.words[0]!r}: {depths[0]}, to the rarest word: {depths.max()}")
print(f"on average: {np.average(depths, weights=corpus.counts):.1f}")
print(f"in a balanced tree: {np.log2(len(depths)):.1f}")

# %% tags=["quote"]
mean_depth, all_words = np.average(depths, weights=corpus.counts), len(depths)

# %% [markdown]
r"""
On average, that is {{ mean_depth:.0f }} yes-or-no questions in place of {{ all_words:, }} scores.

## A trainer that is fast enough

Both tricks come down to the same thing: a few yes-or-no questions about one vector. The gradient of each is short enough to write by hand. With $e = \text{label} - \sigma(u \cdot v)$ and a learning rate $\eta$,

$$u \leftarrow u + \eta \, e \, v, \qquad v \leftarrow v + \eta \, e \, u.$$

That is a few hundred multiplications, far too little to be worth a call to Keras. So our trainer is a plain loop, which the Numba library compiles to machine code:
"""

# %%
course.show_source(kernels.learn, kernels.skip_gram)

# %% [markdown]
r"""
It takes these shortcuts, all but the last from the original program:

- **Subsampling** (서브샘플링). Most occurrences of very common words are skipped. They say little, and skipping them brings telling words into the window.
- **A shrinking window.** The reach is drawn anew from 1 to 5 at each position, so near words count more. It never crosses into another review.
- **The pair is turned round.** Each neighbour guesses the centre. Every pair occurs in both orders anyway.
- **CBOW gives each neighbour the whole update** of the average, and not its share.
- **No locks.** All cores update the same tables at once. Two runs therefore differ a little, unless you pass `threads=1`.
- **A window shares its negatives,** so a core can borrow those few rows of $u$ once, and keep them in its cache.

To compare vectors we need a score. An **analogy** (유추) such as *man* : *king* :: *woman* : ? counts as solved if, of all other words, *queen* is the nearest to $v_\text{king} - v_\text{man} + v_\text{woman}$. The usual test has {{ questions:, }} of them, and we can ask those whose four words occur in our reviews.

> **Predict first.** Four combinations, and two other values of $k$. Which is the fastest, and which solves the most?
"""

# %%
test = course.size(lambda: datasets.analogies(stand_in=True), datasets.generated_analogies)()
embeddings.word2vec(token_lists[:10], verbose=0)  # the first call compiles, so it is not timed
embeddings.word2vec(token_lists[:10], model="cbow", verbose=0)

results = {}
for name, options in {
    "CBOW, hierarchical": {"model": "cbow", "output": "hierarchical"},
    "CBOW, k = 5": {"model": "cbow"},
    "skip-gram, hierarchical": {"output": "hierarchical"},
    "skip-gram, k = 1": {"negatives": 1},
    "skip-gram, k = 5": {},
    "skip-gram, k = 15": {"negatives": 15},
}.items():
    start = perf_counter()
    vectors = embeddings.word2vec(token_lists, dim=100, window=5, epochs=3, verbose=0, **options)
    seconds, score = perf_counter() - start, embeddings.analogy_accuracy(vectors, test)
    results[name] = {"seconds": round(seconds, 1), "analogies solved": round(score.score, 3)}

print(f"{score.covered:,} of {score.total:,} items of {score.test}")
pd.DataFrame(results).T

# %% tags=["quote"]
questions = score.total
seconds_of, solved = above.value["seconds"], above.value["analogies solved"]
cbow_gain = np.mean(
    [seconds_of[f"skip-gram, {k}"] / seconds_of[f"CBOW, {k}"] for k in ("hierarchical", "k = 5")]
)

# %% [markdown]
r"""
With the same kind of output, CBOW is about {{ cbow_gain:.1f }} times as fast, since it asks its questions once for a window, where skip-gram asks them once for each neighbour. Skip-gram solves more. More negatives help, and cost time. One negative is clearly too few here; the authors advise 5 to 20 for small corpora, and 2 to 5 for large ones.

All these scores are low. Vectors from billions of words solve well over half, and film reviews have little to say about capitals and currencies.

## What the vectors know

`embeddings.pretrained()` holds skip-gram vectors from the same reviews, trained for longer. Nearness is the cosine similarity of lesson 02.

<!-- holds: cbow_gain > 1.2 -->
<!-- holds: all(solved[f"skip-gram, {k}"] > solved[f"CBOW, {k}"] for k in ("hierarchical", "k = 5")) -->
<!-- holds: solved["skip-gram, k = 1"] + 0.02 < solved["skip-gram, k = 5"] < solved["skip-gram, k = 15"] -->
"""

# %% tags=["nbval-check-output"]
vectors = embeddings.pretrained()
for word in ("awful", "good", "vampire", "korean", "spielberg"):
    print(f"{word:<10}", *(other for other, _ in vectors.nearest(word, 6)))

# %% tags=["quote"]
near = {word: [other for other, _ in vectors.nearest(word, 6)] for word in ("good", "korean")}

# %% [markdown]
r"""
It has found synonyms, monsters and directors, with no dictionary. But note that *bad* is among the nearest words to *good*. Opposites fit the same gaps, so near does not mean synonymous. And *korean* lies near *stationed* and *civil*, since in these reviews it often comes before *war*.

<!-- holds: "bad" in near["good"] and {"stationed", "civil"} <= set(near["korean"]) -->
"""

# %% tags=["nbval-check-output"]
for a, b, c in (
    ("man", "actor", "woman"),
    ("good", "best", "bad"),
    ("france", "french", "japan"),
    ("man", "king", "woman"),
    ("france", "paris", "korea"),
):
    print(f"{a} : {b} :: {c} :", *(word for word, _ in vectors.analogy(a, b, c, count=3)))

# %% tags=["quote"]
first_answers = [line.split(" : ")[-1].split()[0] for line in above.text.splitlines()]

# %% [markdown]
r"""
Four of the five work, so some relations really are directions in the space. The last fails, and in an instructive way: to this corpus, Paris is less a capital than the start of the title *Paris, je t'aime*.

We cannot look at 100 dimensions. **Principal component analysis** (주성분 분석) finds the two directions in which a set of points varies most, and we can plot those.

<!-- holds: first_answers == ["actress", "worst", "japanese", "queen", "t'aime"] -->
"""

# %%
groups = {
    "praise": ["excellent", "wonderful", "superb", "brilliant"],
    "blame": ["awful", "dreadful", "boring", "stupid"],
    "family": ["mother", "father", "sister", "son"],
    "monsters": ["vampire", "zombie", "werewolf", "alien"],
    "countries": ["france", "japan", "korea", "italy"],
}
words = [word for group in groups.values() for word in group]
points = PCA(2).fit_transform(vectors.directions[vectors.rows(words)])
plots.word_map(points, groups, xlabel="first component", ylabel="second component")

# %% [markdown]
r"""
Each group keeps together, although the map was not told the groups. The axes have no names, here or in the table itself. Turn all the vectors $v$ and $u$ by the same rotation, and every dot product stays as it was. So dimension 17 cannot mean "royalty"; only angles and distances mean anything.
"""

# %% tags=["widget"]
plots.answer_box(lambda word: " ".join(w for w, _ in vectors.nearest(word.strip())), "popcorn")

# %% [markdown]
r"""
## Exercises

**1. How often is a word a negative?** From an array of `counts`, return each word's probability of being drawn as a negative sample.
"""

# %% exercise="11-noise"

# %% [markdown]
r"""
**2. A word's probability in a tree.** `v` has shape (d,). `fork_vectors`, of shape (depth, d), belong to the forks on the path to a word, and `turns` holds the branch, 0 or 1, taken at each. Return the word's probability.
"""

# %% exercise="11-path"

# %% [markdown]
r"""
**3. One step of negative sampling.** `v` has shape (d,), and `u` has shape (1 + k, d), with the real neighbour in row 0. Return the new `v` after one step of gradient descent on $L$, at the learning rate `rate`.
"""

# %% exercise="11-step"

# %% [markdown]
r"""
**To think about.** A window of 1 or 2 tends to bring together words of the same part of speech, and a window of 10 words of the same topic. Why? Train both, and compare the neighbours of *sang*.

## Summary

- word2vec learns from plain text, by guessing words from their neighbours.
- A full softmax costs $V$ dot products for each pair. Negative sampling costs $k + 1$, and a Huffman tree about {{ mean_depth:.0f }}.
- Words that keep the same company get similar vectors. That includes opposites.
- Vectors know what their corpus talks about, and little else.

## Sources

- Mikolov, Chen, Corrado and Dean (2013). *Efficient Estimation of Word Representations in Vector Space.* CBOW, skip-gram, and the analogy test.
- Mikolov, Sutskever, Chen, Corrado and Dean (2013). *Distributed Representations of Words and Phrases and their Compositionality.* NeurIPS. Negative sampling and subsampling.
- Morin and Bengio (2005). *Hierarchical Probabilistic Neural Network Language Model.* AISTATS.
- Ji, Satish, Li and Dubey (2016). *Parallelizing Word2Vec in Shared and Distributed Memory.* Shared negatives.
- Maas and colleagues (2011). *Learning Word Vectors for Sentiment Analysis.* ACL. The IMDB reviews.
"""
