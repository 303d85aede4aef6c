# ---
# jupyter:
#   accelerator: GPU
# ---

# %% [markdown]
r"""
# 02 · One-hot or embedding

Lesson 01 turned each word into an id. But an id is a name, not an amount. **What should a network be given for each word, and what does each choice cost?**

After this lesson you will be able to

- explain why raw ids are a bad input;
- work out the memory of a one-hot encoding before it fills your computer;
- show that an embedding layer is a one-hot vector times a matrix;
- train an embedding, and measure which words it has made alike.
"""

# %% id="setup"
import course

course.setup(seed=0)

import keras
import numpy as np

from course import datasets, one_hot, params, plots, text

# %% [markdown]
r"""
We use the textbook's sizes: a vocabulary of $V = 500$ ids, and the last $T = 100$ tokens of each review.
"""

# %%
reviews = datasets.imdb()
vocabulary = text.Vocabulary.fit(reviews.train.texts, size=500)

train = reviews.train[: course.size(None, 1_000)]  # all of it, except in a quick test run
x, y = vocabulary.encode(train.texts, length=100), train.labels
validation = vocabulary.encode(reviews.validation.texts, length=100), reviews.validation.labels
print(x.shape, y.shape)

# %% [markdown]
r"""
## Why not feed in the ids?

A dense layer multiplies each input by a weight. It therefore treats inputs that are close as nearly the same, and an input that is twice as large as twice as much. Here are the neighbours of two words in our vocabulary:
"""

# %% tags=["nbval-check-output"]
for word in ("bad", "worst"):
    i = vocabulary.tokens.index(word)
    print({j: vocabulary.tokens[j] for j in range(i - 2, i + 3)})

# %% [markdown]
r"""
Ids are sorted by frequency, not by meaning: *worst* is two steps from *fun*, and far from *bad*.

> **Predict first.** We give the 100 ids of each review, scaled to lie between 0 and 1, to a dense network with 64 hidden units. Guessing gets an accuracy of 0.5. What will it reach?
"""

# %%
on_raw_ids = keras.Sequential(
    [
        keras.Input(shape=(100,)),
        keras.layers.Rescaling(1 / len(vocabulary)),
        keras.layers.Dense(64, activation="relu"),
        keras.layers.Dense(1, activation="sigmoid"),
    ]
)
on_raw_ids.compile(optimizer="adam", loss="binary_crossentropy", metrics=["accuracy"])
raw_history = on_raw_ids.fit(
    x, y, batch_size=64, epochs=course.size(10, 1), validation_data=validation, verbose=0
)
print(f"best validation accuracy: {max(raw_history.history['val_accuracy']):.3f}")

# %% tags=["quote"]
raw_ids = max(raw_history.history["val_accuracy"])

# %% [markdown]
r"""
Hardly better than a coin. Lesson 01 showed that these same 100 tokens hold enough for about {{ lesson01.last_100:.2f }}, so the evidence is there. It is the form that is wrong.

## One-hot vectors

**One-hot encoding** (원-핫 인코딩) gives every word an axis of its own. Id $i$ becomes the vector $o_i$ of length $V$, with a 1 at position $i$ and 0 everywhere else. No word is larger than another, and every pair of words is equally far apart.

<!-- holds: raw_ids < 0.56 -->
"""

# %%
sentence = vocabulary.encode(["This is the movie"])[0]
vectors = keras.utils.to_categorical(sentence, num_classes=len(vocabulary))  # (5, 500)

plots.grid(
    vectors[:, :24],
    rows=[f"{vocabulary.tokens[i]} ({i})" for i in sentence],
    xlabel="position in the vector (the first 24 of 500)",
    title="One row per token, with a single 1",
)

# %% [markdown]
r"""
Each token has become 500 numbers, so a review of shape $(100,)$ becomes one of shape $(100, 500)$:
"""

# %% tags=["nbval-check-output"]
review = vocabulary.encode(reviews.train.texts[:1], length=100)[0]
encoded = keras.utils.to_categorical(review, num_classes=len(vocabulary))

for name, array in (("ids", review), ("one-hot", encoded)):
    print(f"{name:<8}{array.shape!s:<12}{array.dtype!s:<9}{array.nbytes:>8,} bytes")

# %% [markdown]
r"""
A thousand times the memory, and 499 of every 500 numbers are zero. Many tutorials now call `to_categorical` on the whole training set. Before you do anything like that, multiply the shape by the bytes per number. For 20,000 reviews:
"""

# %% tags=["nbval-check-output"]
sizes = one_hot.memory(texts=20_000, length=100, size=500, dim=16)  # computed, not allocated

for form, (shape, dtype, size) in sizes.iterrows():
    print(f"{form:<29}{shape!s:<19}{dtype:<9}{size / 1e9:>6.3f} GB")

# %% [markdown]
r"""
8 GB is all the memory of many laptops, and this is our *small* vocabulary: with 20,000 words it would be 320 GB. If you need one-hot vectors, keep the ids, and let the model expand one batch at a time with `keras.ops.one_hot`. But there is a better way. (It is the row named "embedded".)

## Multiplying by a one-hot vector is looking up a row

Whatever layer comes first will multiply its input by a matrix. Call that matrix $E$, of shape $(V, d)$, where $d$ is how many numbers we want for each word; we will take 16. For a one-hot input, all terms of the sum but one are zero:

$$\underbrace{o_i}_{(V,)} \; \underbrace{E}_{(V,\, d)} \;=\; \sum_j o_{i,j} \, E_j \;=\; \underbrace{E_i}_{(d,)}$$
"""

# %%
plots.diagrams.lookup()

# %% [markdown]
r"""
So we can skip the zeros and the multiplication, and simply fetch row $i$. A layer that does this is an **embedding** (임베딩) layer, and the row is the word's embedding, or word vector. Let us check that the three ways agree.
"""

# %% tags=["nbval-check-output"]
embedding = keras.layers.Embedding(input_dim=len(vocabulary), output_dim=16)
from_layer = keras.ops.convert_to_numpy(embedding(review))  # (100, 16)

(E,) = embedding.get_weights()  # (500, 16)
print("shapes:", review.shape, "->", from_layer.shape)
print("equals one-hot times E:", np.allclose(from_layer, encoded @ E))
print("equals E[ids]:         ", np.allclose(from_layer, E[review]))
print()
print(params.embedding(size=500, dim=16))

# %% tags=["quote"]
table_size = E.size

# %% [markdown]
r"""
An embedding is not a rival theory of words, then. It is a dense layer without a bias on one-hot input, computed sensibly. Its {{ table_size:, }} numbers start out random, and are learned by gradient descent like any other weights.

## Learning an embedding

The simplest model that can learn one averages the vectors of a review, and gives the average to a logistic regression. `GlobalAveragePooling1D` takes that average over the steps. `mask_zero=True` makes the mask of lesson 01, so that padding stays out of it.
"""

# %%
plots.diagrams.flow(
    {
        "ids": "(batch, 100)",
        "Embedding": "(batch, 100, 16)",
        "average over steps": "(batch, 16)",
        "Dense, sigmoid": "(batch, 1): P(positive)",
    }
)

# %%
averager = keras.Sequential(
    [
        keras.Input(shape=(100,), dtype="int32"),
        keras.layers.Embedding(len(vocabulary), 16, mask_zero=True, name="words"),
        keras.layers.GlobalAveragePooling1D(),
        keras.layers.Dense(1, activation="sigmoid"),
    ]
)
averager.compile(optimizer="adam", loss="binary_crossentropy", metrics=["accuracy"])
history = averager.fit(
    x, y, batch_size=64, epochs=course.size(10, 1), validation_data=validation, verbose=0
)
print(f"best validation accuracy: {max(history.history['val_accuracy']):.3f}")

plots.curves({"raw ids": raw_history, "embedding, averaged": history})

# %% tags=["quote"]
averaged = max(history.history["val_accuracy"])

# %% [markdown]
r"""
The same ids, the same optimizer, and now the model learns. Two things have changed: each word has a vector of its own, and that vector counts the same wherever the word stands. On raw ids, hardly anything but the dashed training curve improves: that network is memorising reviews, not reading them.

## What did it learn?

The usual measure of how alike two vectors are is **cosine similarity** (코사인 유사도), the cosine of the angle between them:

$$\cos(u, v) = \frac{u \cdot v}{\lVert u \rVert \, \lVert v \rVert}$$

It is 1 for the same direction, 0 at right angles, and −1 for opposite directions. Any two different one-hot vectors have a similarity of 0: *great* is as unlike *excellent* as it is unlike *awful*. Learned vectors need not be.

<!-- holds: averaged > raw_ids + 0.2 -->
"""

# %%
(E,) = averager.get_layer("words").get_weights()  # (500, 16)

words = ["great", "excellent", "loved", "the", "movie", "bad", "awful", "boring"]
vectors = E[[vocabulary.tokens.index(word) for word in words]]  # (8, 16)
directions = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
similarity = directions @ directions.T  # (8, 8)
lengths = np.linalg.norm(vectors, axis=1)
print("lengths:", ", ".join(f"{word} {n:.2f}" for word, n in zip(words, lengths, strict=True)))

plots.grid(
    similarity, words, words, cells=np.char.mod("%.2f", similarity), scale="cosine similarity"
)

# %% tags=["quote"]
bad_and_boring, great_and_bad = similarity[5, 7], similarity[0, 5]
neutral_length, other_length = lengths[[3, 4]].max(), np.delete(lengths, [3, 4]).min()

# %% [markdown]
r"""
Nobody told the model which words are praise. The labels of whole reviews were enough to pull words of praise together, and to push them away from words of blame.

Notice how extreme the values are. *Bad* and *boring* do not mean the same, yet their vectors point the same way, to two decimals. This model has one question to answer, so one direction in the 16-dimensional space is all that it needs. Even *the* and *movie* lie almost on that line. What marks them as neutral is that their vectors are short, which a cosine ignores. **An embedding learns what its task rewards, and no more.** Richer vectors take a richer task, which is the idea of word2vec (lesson 11). And even then, no single axis stands for a named trait: it is the directions between words that carry meaning.

## The two side by side

For a fair race, both encodings get the same vocabulary, the same reviews and the same reader: a recurrent layer of 8 units. That layer is the subject of the next lesson. For now you need only know that it reads one vector at a time, and has a weight from each input number to each unit.

<!-- holds: round(bad_and_boring, 2) == 1 and great_and_bad < -0.9 -->
<!-- holds: neutral_length < other_length / 4 -->
"""

# %%
plots.diagrams.flow(
    {
        "ids": "(batch, 100)",
        "one-hot, or Embedding": "(batch, 100, 500)   or   (batch, 100, 16)",
        "SimpleRNN": "(batch, 8)",
        "Dense, sigmoid": "(batch, 1): P(positive)",
    }
)

# %% [markdown]
r"""
The library builds both in Keras's **functional** style. In place of a `Sequential` list, each layer is called on the result of the one before, starting from an `Input`, and `keras.Model` is given the two ends.
"""

# %%
course.show_source(one_hot.build)

# %% tags=["nbval-check-output"]
print(params.explain(one_hot.build(size=500, length=100)))
print()
print(params.explain(one_hot.build(size=500, length=100, dim=16)))

# %% [markdown]
r"""
A surprise, perhaps: the model with the embedding has *more* parameters. The one-hot model has a table too, the $500 \times 8$ input weights of its recurrent layer, and that table is half as wide. An embedding saves parameters only when the next layer is wider than the embedding.

We train each model once, for 12 epochs, the one-hot model first. Like the textbook's, both pad on the left without a mask.

> **Predict first.** Which of the two will train faster? And which will be more accurate?
"""

# %%
race = datasets.Splits(train, reviews.validation, reviews.test)
one_hot.compare(race, size=500, dim=16, length=100, epochs=course.size(12, 1))

# %% tags=["quote"]
one_hot_mb, embedded_mb = above.value["bytes per batch"] / 1e6
one_hot_seconds, embedded_seconds = above.value["seconds"]
with_one_hot, with_embedding = above.value["best validation accuracy"]
error_bar = 1.96 * np.sqrt(with_one_hot * (1 - with_one_hot) / len(reviews.validation))

# %% [markdown]
r"""
What an embedding saves is memory and arithmetic per *token*: each batch brings it {{ embedded_mb:.1f }} MB to work through instead of {{ one_hot_mb:.1f }} MB. It trains {{ one_hot_seconds / embedded_seconds:.1f }} times as fast, and not {{ one_hot_mb / embedded_mb:.0f }} times, because both models still take their 100 steps one after another.

The two accuracies differ by less than the error bar of this validation set, about ±{{ error_bar:.3f }}, so we cannot call either one better. That is as it should be: both models look up a learned row for each word.

Neither beats the plain average above, by the way. With 500 words and 100 tokens, *which* words occur is most of what there is to know.

Where the two encodings really part is in how they grow. For one batch of 64 reviews:

<!-- holds: 1.3 < one_hot_seconds / embedded_seconds < 10 -->
<!-- holds: abs(with_one_hot - with_embedding) < error_bar -->
<!-- holds: max(with_one_hot, with_embedding) <= averaged -->
"""

# %%
vocabulary_sizes = [500, 2_000, 10_000, 50_000]
tables = [one_hot.memory(64, 100, size, dim=16)["bytes"] / 1e6 for size in vocabulary_sizes]

plots.lines(
    vocabulary_sizes,
    {form: [table[form] for table in tables] for form in ("one-hot", "embedded")},
    xscale="log",
    yscale="log",
    xlabel="vocabulary size (log scale)",
    ylabel="MB per batch (log scale)",
)

# %% [markdown]
r"""
One-hot input grows with the vocabulary, and embedded input does not. (The table does, but there is only one of it.) That is why nearly every model of text begins with an embedding, and why one-hot vectors survive only where there are few symbols, such as letters.

## Exercises

**1. Count before you allocate.** You get three integers: how many `texts` there are, the `length` of each, and the `size` of the vocabulary. Return the number of bytes that their one-hot encoding takes, as float32.
"""

# %% exercise="02-bytes"

# %% [markdown]
r"""
**2. Your own `to_categorical`.** With NumPy alone, turn an array of ids of shape (steps,) into one-hot vectors of shape (steps, size). Can you do it without a loop?
"""

# %% exercise="02-one-hot"

# %% [markdown]
r"""
**3. The nearest word.** `table` has shape (words, dim). Return the number of the *other* row that has the highest cosine similarity with `table[row]`. When it passes, try it on `E`: which word is nearest to *worst*?
"""

# %% exercise="02-nearest"

# %% [markdown]
r"""
**To think about.** What does the averaging model say about "good, not bad" and "bad, not good"? Could more training or a wider embedding help?

## Summary

- Ids are names. A network that does arithmetic on them learns almost nothing.
- One-hot vectors remove the false order, at the price of $V$ numbers for each token. Never build them for a whole data set.
- An embedding is the matrix that a one-hot vector would have been multiplied by, used as a lookup table.
- Training moves words together when the task treats them alike. Cosine similarity measures that.

An average has no idea which word came first. Next, we build a layer that does.

## Sources

- Bengio, Ducharme, Vincent and Jauvin (2003). *A Neural Probabilistic Language Model.* JMLR. Word vectors learned as the first layer of a network.
- Joulin, Grave, Bojanowski and Mikolov (2017). *Bag of Tricks for Efficient Text Classification.* EACL. How far an average of embeddings can go.
- Maas and colleagues (2011). *Learning Word Vectors for Sentiment Analysis.* ACL. The IMDB reviews.
"""
