# ---
# jupyter:
#   accelerator: GPU
# ---

# %% [markdown]
r"""
# 13 · Transfer

In your own project, you are more likely to have 300 labelled texts than 20,000. **How many labels are good word vectors worth, and should training be allowed to change them?**

After this lesson you will be able to

- start a Keras `Embedding` from pretrained vectors, frozen or not;
- choose between the two by the number of labels that you have;
- tell when an average of vectors is enough, and when you need a recurrent layer.
"""

# %% id="setup"
import course

course.setup(seed=0)

import keras
import numpy as np

from course import datasets, embeddings, layers, plots, text, training

# %% [markdown]
r"""
## Knowledge from one task, used in another

Suppose that *awful* occurs in your 300 reviews, and *dreadful* does not. A randomly initialised embedding will know nothing about *dreadful* when training ends. But word2vec has put the two side by side, so whatever a network learns about one applies to the other. Reusing what was learned on one task for another is **transfer learning** (전이 학습).
"""

# %%
plots.diagrams.flow(
    {
        "many texts, no labels": "4.7 million words of reviews",
        "word2vec (lesson 11)": "a table E of word vectors",
        "copy, in our own order of ids": "Embedding, frozen or fine-tuned",
        "a few texts with labels": "GRU → max over time → sigmoid",
    }
)

# %% [markdown]
r"""
Our vectors come from the *training* reviews, and have never seen a label or a test review. Their rows are in their own order, so each has to be copied to the id that our vocabulary gives its word. A mistake here raises no error; the network just learns badly. So we check.
"""

# %% tags=["nbval-check-output"]
vectors = embeddings.pretrained()
toy = text.Vocabulary.fit(["an awful film", "a dreadful flim"])

table = np.zeros((len(toy), 100), "float32")  # (ids, dimensions)
for i, token in enumerate(toy.tokens):
    if token in vectors:
        table[i] = vectors[token]

embed = keras.layers.Embedding(*table.shape, weights=table, mask_zero=True, trainable=False)
looked_up = embed(toy.encode(["awful"]))[0, 1]  # step 0 is the start token
print("the right row:", np.allclose(looked_up, vectors["awful"]))
print("no vector:", [token for token in toy.tokens if token not in vectors])

# %% [markdown]
r"""
`vectors.embedding(vocabulary)` does the same, and gives small random rows to the tokens that have no vector. That leaves three choices for the table $E$, of shape (10,000, 100):

| | $E$ starts as | Training |
|---|---|---|
| random | noise | $E \leftarrow E - \eta \, \partial L / \partial E$ |
| **frozen** (동결) | the vectors | leaves $E$ alone |
| **fine-tuned** (미세 조정) | the vectors | $E \leftarrow E - \eta \, \partial L / \partial E$ |
"""


# %% tags=["nbval-check-output"]
def build(embed, average=False):
    reader = [keras.layers.GRU(32, return_sequences=True), layers.MaskedMaxPooling()]
    return keras.Sequential(
        [
            keras.Input(shape=(None,), dtype="int32"),
            embed,
            *([keras.layers.GlobalAveragePooling1D()] if average else reader),
            keras.layers.Dense(1, activation="sigmoid"),
        ]
    )


for trainable in (False, True):
    model = build(keras.layers.Embedding(10_000, 100, mask_zero=True, trainable=trainable))
    count = sum(np.prod(weight.shape) for weight in model.trainable_weights)
    print(f"trainable={trainable!s:<6}{count:>10,} parameters to learn")

# %% [markdown]
r"""
## Three hundred labels

> **Predict first.** Put the three in order. Fine-tuning starts where the frozen model does, and has more freedom. Can it do worse?
"""

# %%
reviews = datasets.imdb()
vocabulary = text.Vocabulary.fit(reviews.train.texts[: course.size(None, 300)], size=10_000)
length = course.size(200, 20)  # the last so many tokens


def fit(model, part, rate=0.01):
    updates = course.size(200, 10)
    epochs = max(1, updates * 32 // len(part))
    schedule = keras.optimizers.schedules.CosineDecay(rate, decay_steps=updates)
    model.compile(keras.optimizers.Adam(schedule), "binary_crossentropy")
    training.fit(model, vocabulary.encode(part.texts, length), part.labels, 32, epochs, verbose=0)
    return model


def accuracy(model, part):
    chances = training.predict(model, vocabulary.encode(part.texts, length))[:, 0]
    return np.mean((chances > 0.5) == part.labels)


few, validation = reviews.train[: course.size(300, 64)], reviews.validation[: course.size(None, 64)]
models = {
    "random": build(keras.layers.Embedding(len(vocabulary), 100, mask_zero=True)),
    "frozen": build(vectors.embedding(vocabulary, trainable=False)),
    "fine-tuned": build(vectors.embedding(vocabulary, trainable=True)),
}
for name, model in models.items():
    fit(model, few)
    print(f"{name:<11}training {accuracy(model, few):.3f}", end="   ")
    print(f"validation {accuracy(model, validation):.3f}")

# %% tags=["quote"]
on_training = [above.numbers(name)[0] for name in models]
with_random, with_frozen, with_tuned = (above.numbers(name)[1] for name in models)

# %% [markdown]
r"""
All three know their 300 reviews by heart. On new reviews, the frozen vectors are far ahead of the random ones, and fine-tuning has thrown away {{ (with_frozen - with_tuned) / (with_frozen - with_random):.0% }} of that lead. With a million free parameters, the easiest way to fit 300 labels is to bend the vectors of whichever words happen to occur in them.

Fine-tuning moves only the words that occur in the labelled reviews. Their neighbours stay behind:

<!-- holds: min(on_training) > 0.99 -->
<!-- holds: with_frozen > with_random + 0.08 and with_random < with_tuned < with_frozen -->
"""

# %%
before = vectors.table(vocabulary)
after = models["fine-tuned"].layers[0].get_weights()[0]
moved = np.linalg.norm(after - before, axis=1)
was_seen = np.isin(np.arange(len(vocabulary)), vocabulary.encode(few.texts, length))

print(f"a typical vector's length: {np.median(np.linalg.norm(before, axis=1)):.2f}")
print(f"{was_seen.sum():,} words were seen, and typically moved {np.median(moved[was_seen]):.2f}")
print(f"{(~was_seen).sum():,} were not, and moved at most {moved[~was_seen].max():.2f}")

# %% tags=["quote"]
seen_share, unseen_moved = was_seen.mean(), moved[~was_seen].max()
moved_share = np.median(moved[was_seen]) / np.median(np.linalg.norm(before, axis=1))

# %% [markdown]
r"""
Of all the vectors, {{ seen_share:.0% }} have moved, typically by {{ moved_share:.0% }} of their length, and the rest not at all. That may be a second reason for the loss: the GRU learns to read the moved vectors, and the unseen words, which were the point of the exercise, may no longer fit in. We have not tested which reason matters more.

## From 100 labels to 10,000

With so few labels, the luck of the draw is large. The recorded sweep repeats the experiment with three seeds, each with its own draw of reviews, and scores on the test set. It trains for 200 updates or two epochs, whichever is more, and gives the fourth model a learning rate ten times as high, as in `fit(model, few, rate=0.1)`. A line is the median, and its band the range; the table gives the means. That fourth model is explained below.

<!-- holds: unseen_moved < 0.005 -->
"""

# %%
sweep = course.recorded("transfer").drop(columns="seed")
plots.lines(
    [int(column.replace(",", "")) for column in sweep.columns],
    {name: sweep.loc[name] for name in sweep.index.unique()},
    xscale="log",
    xlabel="labelled reviews",
    ylabel="test accuracy",
)

# %%
sweep.groupby("model", sort=False).mean().round(3)

# %% tags=["quote"]
# For 100, 300, 1,000, 3,000 and 10,000 labels.
random, frozen, tuned, averaged = above.value.to_numpy()
lead, tuning_loss, averaging_loss = frozen - random, frozen - tuned, frozen - averaged

# %% [markdown]
r"""
Frozen vectors with 300 labels do as well as random ones with {{ "3,000" }}: here, the vectors are worth ten times the labels. Their lead shrinks from {{ 100 * lead[0]:.0f }} points to {{ 100 * lead[-1]:.0f }} as labels become plentiful, since the labels can then teach the words themselves.

Fine-tuning draws about level with freezing from {{ "3,000" }} labels, but never gets ahead. We gave the table the same high learning rate as the new layers. The usual remedy is to train with the table frozen first, and then to unfreeze it at a much lower rate. Try that.

## Do we need the recurrent layer?

The fourth model has no loop at all. It takes the mean of the frozen vectors, and applies a logistic regression of 101 parameters:

$$p = \sigma\Big(\Big(\frac{1}{T} \sum_{t=1}^{T} E[\text{id}_t]\Big) W + b\Big) \qquad W: (100, 1).$$

With 100 labels it is as good as the GRU, and with more it stays within about {{ 100 * max(averaging_loss):.0f }} points, for a tiny fraction of the work. Always try it first.

But a sum is the same in any order. To see what that costs, we need sentences in which order decides. These are generated in twins, which have the same words and opposite labels:

<!-- holds: frozen[1] >= random[3] -->
<!-- holds: 0 <= min(tuning_loss) and max(tuning_loss[3:]) < 0.01 < tuning_loss[2] -->
<!-- holds: averaging_loss[0] < 0.005 -->
"""

# %% tags=["nbval-check-output"]
verdicts = datasets.order_decides()
for part in (verdicts.train, verdicts.test):
    for row in (0, 1, -2, -1):
        print(f"{part.classes[part.labels[row]]:<9}", part.texts[row])
    print()

# %% [markdown]
r"""
The second group is from the test split, whose adjectives never occur in training.

> **Predict first.** One of the three models below must score exactly 0.5, on the training sentences too. Which? And which needs the pretrained vectors?
"""

# %%
all_verdicts = verdicts.train.texts + verdicts.test.texts
vocabulary, length = text.Vocabulary.fit(all_verdicts), 14

for name, model in {
    "average, frozen": build(vectors.embedding(vocabulary), average=True),
    "GRU, random": build(keras.layers.Embedding(len(vocabulary), 100, mask_zero=True)),
    "GRU, frozen": build(vectors.embedding(vocabulary)),
}.items():
    fit(model, verdicts.train)
    print(f"{name:<17}training {accuracy(model, verdicts.train):.3f}", end="   ")
    print(f"new adjectives {accuracy(model, verdicts.test):.3f}")

# %% tags=["quote"]
by_average, by_random, by_frozen = np.reshape(above.numbers("training"), (3, 2))

# %% [markdown]
r"""
The average gives both twins one answer, so it gets exactly one of them right. The GRU with random vectors learns the patterns, but is at chance when the adjectives are new. Only with both does it work: the recurrent layer knows *which* adjective counts, and the vectors know what that adjective means.

## Exercises

**1. Fill the table.** `tokens` lists a vocabulary in the order of its ids. `words` and `matrix` are pretrained vectors, in another order. Return the array of shape (len(tokens), d) for an `Embedding`, with zeros for each token that has no vector.

<!-- holds: by_average == [0.5, 0.5] -->
<!-- holds: by_random[0] > 0.99 and by_random[1] < 0.6 and by_frozen[1] > 0.95 -->
"""

# %% exercise="13-table"

# %% [markdown]
r"""
**2. The average, in NumPy.** `ids` has shape (batch, steps), and is padded with zeros, on either side; each row has at least one real token. Return the mean of each row's vectors from `table`, with shape (batch, d). Row 0 of the table is not zero.
"""

# %% exercise="13-average"

# %% [markdown]
r"""
**3. A frozen layer.** Return a Keras `Embedding` that looks its vectors up in `table`, masks padding, and is not changed by training.
"""

# %% exercise="13-frozen"

# %% [markdown]
r"""
**To think about.** Our vectors were learned from the very kind of text that we classify. Vectors from Wikipedia have seen a thousand times as many words. Which would you expect to transfer better here, and what does each think that *turkey* means?

## Summary

- Pretrained vectors let a network generalise to words that its labelled texts lack.
- With few labels, freeze them. Here, fine-tuning needed about {{ "3,000" }} labels just to draw level.
- An average of good vectors is a strong, cheap baseline for long texts.
- Where order decides, no average can work, however good its vectors.

## Sources

- Collobert and colleagues (2011). *Natural Language Processing (Almost) from Scratch.* JMLR.
- Kim (2014). *Convolutional Neural Networks for Sentence Classification.* EMNLP. It compares random, frozen and fine-tuned vectors.
- Iyyer, Manjunatha, Boyd-Graber and Daumé (2015). *Deep Unordered Composition Rivals Syntactic Methods for Text Classification.* ACL.
- Maas and colleagues (2011). *Learning Word Vectors for Sentiment Analysis.* ACL. The IMDB reviews.
"""
