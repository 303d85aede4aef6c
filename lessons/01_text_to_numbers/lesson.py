# %% [markdown]
r"""
# 01 · Text to numbers

A network multiplies and adds. A film review is a string of characters, and no two reviews are equally long. **How does a review become something that a network can read, and what gets lost on the way?**

After this lesson you will be able to

- turn any list of texts into one array of integers, and read that array back;
- choose a vocabulary size and a length from measurements rather than habit;
- say which entries of the array are real, and why it matters on which side the others go;
- avoid the two numbering surprises that Keras's own tools hold in store.

You need Python and a little NumPy. Run the cells from the top. Every lesson begins with the same two. The first installs the course where it is missing, as in Colab. The second calls `course.setup`, which fixes the random seeds and says what hardware you are on.
"""

# %% id="setup"
import course

course.setup(seed=0)

from collections import Counter

import keras
import numpy as np

from course import datasets, plots, text

# %% [markdown]
r"""
## The reviews

Our data for much of the course is 25,000 film reviews from IMDB, collected by Maas and colleagues in 2011. A review that gave 7 or more stars out of 10 has the label 1, *positive*. One that gave 4 or fewer has the label 0, *negative*. Lukewarm reviews were left out. These are the *training* half of their collection, which we split again, so our test set is not the one behind published scores.
"""

# %% tags=["nbval-check-output"]
reviews = datasets.imdb()

for name in ("train", "validation", "test"):
    part = getattr(reviews, name)
    print(f"{name:<11}{len(part):>7,} reviews, {part.labels.mean():.0%} positive")

example = min((review for review in reviews.train.texts if "<br />" in review), key=len)
print(f"\n{example}")

# %% tags=["quote"]
kept_reviews = len(reviews.train) + len(reviews.validation) + len(reviews.test)

# %% [markdown]
r"""
The three parts have three jobs. A model learns from the **training set** (훈련 세트). We compare settings on the **validation set** (검증 세트). The **test set** (테스트 세트) is kept for one last, honest score. They add up to a little under 25,000 because repeated reviews were removed: a review on both sides of a split would reward memorising.

Look at the example. It has capitals, punctuation, and a leftover of the web page that it came from, `<br />`. Here is the whole road from such a string to a row of numbers. We will walk it one step at a time.

<!-- holds: 24_500 < kept_reviews < 25_000 -->
"""

# %%
plots.diagrams.flow(
    {
        "a text": "Not bad. NOT bad at all, Zorro!",
        "normalise": "not bad. not bad at all, zorro!",
        "drop punctuation, split": "not | bad | not | bad | at | all | zorro",
        "add start (1), look up ids": "1   22   78   22   78   31   30   2",
        "pad to one length": "1   22   78   22   78   31   30   2   0   0",
    }
)

# %% [markdown]
r"""
## Tokens

A **token** (토큰) is the unit in which a model reads. For English, a word is a good first choice. The obvious way to get words is to split at spaces. Compare that with `text.tokenize`:
"""

# %% tags=["nbval-check-output"]
sentence = "Good? It's not GOOD.<br />It’s very, very good!"

print(sentence.split())
print(text.tokenize(sentence))

# %% [markdown]
r"""
Splitting at spaces gives three spellings of *good* and two of *very*. A network is not told that `Good?` and `good!` are related: it would have to learn each from scratch, from a fraction of the examples. So we **normalise** (정규화): lower the case, drop the tag, and make the two kinds of apostrophe one. Then we turn punctuation into spaces, and split. Here is how the library does it. (`NFC` gives one spelling to characters that Unicode can write in two ways, such as *é* and *한*.)
"""

# %%
course.show_source(text.words.one_spelling, text.normalize, text.tokenize)

# %% [markdown]
r"""
Each of these steps throws something away. `GOOD` was louder than `good`, and `good?` was less sure than `good!`. We accept that loss in return for more examples of each token. For another task, such as finding people's names, the capitals would be too valuable to lose.

## Ids

A **vocabulary** (어휘 사전) gives each token an integer, its **id**. We count the tokens, sort them by frequency, and keep the first few hundred or thousand. A text becomes a row of ids, and each position in that row is a **step**. Three ids are reserved:

| id | name | meaning |
|---|---|---|
| 0 | `<pad>` | no token here: filler that makes rows equally long |
| 1 | `<start>` | a text begins; thanks to it, even an empty text has one real step |
| 2 | `<unk>` | some word that is not in the vocabulary |

The vocabulary is fitted on the training set alone. It is part of the model, and the model must not have seen the texts on which we judge it.
"""

# %% tags=["nbval-check-output"]
vocabulary = text.Vocabulary.fit(reviews.train.texts, size=500)
print("first tokens:", vocabulary.tokens[:9])
print("last tokens: ", vocabulary.tokens[-4:])

ids = vocabulary.encode(["Not bad. NOT bad at all, Zorro!"], length=10)
print("\nencoded:", ids)
print("decoded:", vocabulary.decode(ids[0]))

# %% [markdown]
r"""
Decoding shows the text as the model will see it. Zorro is gone for good. Make a habit of decoding a few rows before you train anything: most mistakes in preprocessing are plain to see there, and nowhere else.

## How many words are enough?

Let $n_1 \ge n_2 \ge \dots$ be the counts of the distinct words. A vocabulary of the $V$ most frequent ones has the **coverage**

$$\text{coverage}(V) = \frac{n_1 + \dots + n_V}{n_1 + n_2 + \dots},$$

the share of running text that does *not* become `<unk>`.

> **Predict first.** The training reviews use over {{ distinct // 10_000 * 10_000:, }} different words. We have kept 500 ids, less than 1% of them. What share of the text do they cover: 10%, 30%, 50% or 70%?

<!-- holds: 500 / distinct < 0.01 -->
"""

# %% tags=["nbval-check-output"]
tokenized = [text.tokenize(review) for review in reviews.train.texts]
counts = Counter(token for tokens in tokenized for token in tokens)
frequencies = np.array(sorted(counts.values(), reverse=True))
coverage = frequencies.cumsum() / frequencies.sum()

print(f"{frequencies.sum():,} tokens, {len(frequencies):,} different words")
print(f"{(frequencies == 1).sum():,} words occur only once\n")
for words in (10, 500, 5_000, 20_000):
    print(f"the top {words:>6,} words cover {coverage[words - 1]:.1%}")

# %% tags=["quote"]
distinct, by_500, by_5000, by_20000 = len(frequencies), *coverage[[499, 4_999, 19_999]]

# %%
plots.lines(
    np.arange(1, len(coverage) + 1),
    {"coverage": coverage},
    xscale="log",
    xlabel="words in the vocabulary (log scale)",
    ylabel="share of the text covered",
    ylim=(0, 1),
)

# %% [markdown]
r"""
Nearly {{ round(by_500, 1):.0% }}. A few words do most of the work, and a long tail of words hardly ever occurs; this pattern is known as Zipf's law. Going from 5,000 words to 20,000 makes the vocabulary four times as large, and adds only some {{ 100 * (by_20000 - by_5000):.0f }} points.

But coverage counts tokens, not meaning. See what 500 ids do to a sentence that has an opinion:

<!-- holds: 0.66 < by_500 < 0.7 -->
"""

# %% tags=["nbval-check-output"]
sentence = "The plot was tedious, but the acting was superb."

for size in (500, 5_000):
    fitted = text.Vocabulary.fit(reviews.train.texts, size)
    print(f"{size:>5}: {fitted.decode(fitted.encode([sentence])[0])}")

# %% tags=["quote"]
decoded = above.text

# %% [markdown]
r"""
The small vocabulary keeps seven words of nine and loses the two that matter. We will use 500 ids in the next lessons because such models train in seconds, and because a well-known Korean textbook, Haesun Park's *혼자 공부하는 머신러닝+딥러닝*, gives us figures to check against. Lesson 09 moves up to 20,000, and gains a good deal.

## One length for all

A network trains on **batches** (배치), and a batch is a rectangular array of shape $(\text{texts}, \text{steps})$. Reviews are anything but rectangular:

<!-- holds: "500: the plot was <unk> but the acting was <unk>" in decoded -->
"""

# %%
lengths = np.array([len(tokens) for tokens in tokenized])
print(f"shortest {lengths.min()}, longest {lengths.max():,}")
print(f"{(lengths > 100).mean():.0%} are over 100 tokens, {(lengths > 500).mean():.0%} over 500")

plots.histogram(
    lengths,
    marks={
        f"median {np.median(lengths):.0f}": np.median(lengths),
        f"mean {lengths.mean():.0f}": lengths.mean(),
    },
    xlim=(0, 1200),
    xlabel="tokens in a review",
    ylabel="reviews",
)

# %% tags=["quote"]
over_100 = (lengths > 100).mean()

# %% [markdown]
r"""
So we choose a length $T$. Longer texts are **truncated** (자르기), and shorter ones get **padding** (패딩), which is id 0. Each can happen on either side: Keras's `pad_sequences` calls the left `"pre"` and the right `"post"`, and so do we. The name is the side that *changes*: `truncating="pre"` cuts the beginning off, start token included, and keeps the end.
"""

# %% tags=["nbval-check-output"]
rows = [[11, 12, 13], [21, 22, 23, 24, 25, 26, 27]]

for side in ("pre", "post"):
    print(f"padding and truncating = {side!r}")
    print(text.pad(rows, length=5, padding=side, truncating=side))

# %% [markdown]
r"""
### Which end should we keep?

With $T = 100$, most reviews lose something.

> **Predict first.** Which says more about a review's label: its first 100 tokens, or its last 100?

We have no network yet, but we don't need one to find out. A logistic regression (one dense unit with a sigmoid) that sees only *which* of our 500 ids occur in a row can measure how much evidence the row holds.

<!-- holds: over_100 > 0.5 -->
"""

# %%
from sklearn.linear_model import LogisticRegression

train = reviews.train[: course.size(None, 2_000)]  # all of it, except in a quick test run


def which_ids_occur(texts, length, truncating):
    ids = vocabulary.encode(texts, length, truncating=truncating)  # (texts, length)
    occurs = np.zeros((len(ids), len(vocabulary)), np.float32)  # (texts, 500)
    np.put_along_axis(occurs, ids, 1, axis=1)
    return occurs


kept = {"first 100": (100, "post"), "last 100": (100, "pre"), "everything": (None, "pre")}
accuracy = {}
for name, choice in kept.items():
    model = LogisticRegression(max_iter=1000).fit(
        which_ids_occur(train.texts, *choice), train.labels
    )
    held_out = which_ids_occur(reviews.validation.texts, *choice)
    accuracy[name] = model.score(held_out, reviews.validation.labels)

margins = [1.96 * np.sqrt(a * (1 - a) / len(reviews.validation)) for a in accuracy.values()]
plots.bars(accuracy, margins=margins, xlim=(0.5, 0.9), xlabel="validation accuracy (chance: 0.5)")

# %% tags=["quote"]
first_100, last_100, whole = accuracy.values()
error_bar = max(margins)

# %% [markdown]
r"""
The black lines are 95% **error bars** (오차 범위): on another 2,500 reviews, a score could well move that far. For an accuracy $a$ on $n$ reviews, they reach $\pm 1.96 \sqrt{a(1-a)/n}$.

The end of a review comes out {{ 100 * (last_100 - first_100):.1f }} points ahead of its beginning. The two error bars overlap, so this is a hint and not a proof, but it would fit the way people write: first the plot, then the verdict. Keeping the end is the default, here and in `pad_sequences`.

The third bar is the clearer lesson. Either way of truncating costs about {{ 100 * (whole - last_100):.0f }} points or more, so a short $T$ is a price that we pay for speed.

### Which side should we pad?

A recurrent network reads from left to right, and answers when the row ends. With padding on the right, it finishes the review and then has to sit through a run of zeros. There are two remedies. One is to pad on the left, so that the last steps are always real. The other is to tell the network which steps to skip, with a **mask** (마스크):

$$\text{mask}_{b,t} = \left[\, \text{ids}_{b,t} \ne 0 \,\right], \qquad \text{of the same shape as the ids: } (\text{texts}, \text{steps}).$$

The bracket is 1 if its condition holds and 0 otherwise; $b$ numbers the texts of a batch, and $t$ the steps.

<!-- holds: 0 < last_100 - first_100 < 2 * error_bar -->
<!-- holds: whole - last_100 > 2 * error_bar -->
"""

# %%
sentences = ["A great film.", "Not one of his best, I think.", "Zorro!", ""]
ids = vocabulary.encode(sentences, length=9)  # (4, 9)
mask = ids != 0

plots.grid(
    mask,
    rows=[repr(sentence) for sentence in sentences],
    cells=ids,
    xlabel="step",
    title="Ids. The mask is true on the blue squares.",
)

# %% [markdown]
r"""
That is why 0 is reserved: if it stood for a word, the mask would hide that word. Note the last row, too. The start token gives the empty text one real step.

The rule of this course is **pad on the right, and use a mask**. Keras's fast GPU code for recurrent layers accepts a mask only in that form, and only if no row is empty. We pad on the left, without a mask, just where we reproduce the textbook's models. Lesson 06 shows what happens if you pad on the right and forget the mask.

## Two surprises in Keras

You will meet two other numberings in other people's code. Neither raises an error when you mix them up.

**`keras.datasets.imdb`** delivers these same reviews already as ids, with the same three reserved ones. But its `get_word_index()` returns each word's *rank*, starting from 1, and an id is the rank **plus 3**. (So id 3 is never used.) We can rebuild that scheme from our own counts, and make the classic mistake:
"""

# %% tags=["nbval-check-output"]
word_index = {word: rank for rank, (word, _) in enumerate(counts.most_common(), start=1)}
word_of_rank = {rank: word for word, rank in word_index.items()}

keras_ids = [word_index[word] + 3 for word in text.tokenize("This film was just brilliant")]
print("ids:            ", keras_ids)
print("read as ranks:  ", [word_of_rank[i] for i in keras_ids])
print("with 3 taken off:", [word_of_rank[i - 3] for i in keras_ids])

# %% [markdown]
r"""
The wrong reading is made of real words, which is what makes it treacherous.

**`keras.layers.TextVectorization`** does the whole job of this lesson as a layer. It has no start token, so *its* unknown id is 1, and its first word gets id 2. It also keeps the *beginning* of a long text, and deletes punctuation without leaving a space, so that `good.<br />` becomes the token `goodbr`.
"""

# %% tags=["nbval-check-output"]
tiny = ["the film was good", "the film", "the film was", "the"]
layer = keras.layers.TextVectorization(output_sequence_length=6)
layer.adapt(tiny)
ours = text.Vocabulary.fit(tiny)

print("TextVectorization:", layer(["The film was Zorro"]).numpy())
print("our Vocabulary:   ", ours.encode(["The film was Zorro"], length=6))

# %% [markdown]
r"""
| | padding | start | unknown | most frequent word | padding goes on the | a long text keeps its |
|---|---|---|---|---|---|---|
| this course | 0 | 1 | 2 | 3 | right | end |
| `keras.datasets.imdb` with `pad_sequences` | 0 | 1 | 2 | 4 | left | end |
| `TextVectorization` | 0 | none | 1 | 2 | right | beginning |

None is better than another. What matters is that **ids mean nothing without the vocabulary that made them**, so a model must always travel with its own.

## Exercises

Replace `raise NotImplementedError` with your code and run the cell. The check tries your function on several inputs, and gives a hint if it is wrong. To get the solutions, run `%run -m course copy answers --solutions` in a new cell: they appear in `answers/solutions`, beside this notebook.

**1. Real lengths.** Given a padded array of shape (texts, steps), return the number of real steps in each row. The padding may be on either side.
"""

# %% exercise="01-lengths"

# %% [markdown]
r"""
**2. The textbook's padding.** Without `text.pad`, turn one list of ids into a list of exactly `length` ids. Keep the end of a long list, and pad a short one on the left.
"""

# %% exercise="01-pad"

# %% [markdown]
r"""
**3. How large a vocabulary?** The array `counts` says how often each word occurs, in no particular order. Return the smallest number of words that together cover at least `share` of the text. Then try it on `frequencies`: how many words does 95% take?
"""

# %% exercise="01-coverage"

# %% [markdown]
r"""
**4. Decode Keras's IMDB.** `ids` is one row in the numbering of `keras.datasets.imdb`, and `word_index` maps each word to its rank. Return the review as one string, with a space between words. Leave out padding and the start token, and write `<unk>` for an unknown word.
"""

# %% exercise="01-decode"

# %% [markdown]
r"""
**To think about.** In Korean, *영화가*, *영화를* and *영화는* are all "film", each with a particle attached. What would the coverage curve of space-separated Korean words look like, and what would you use as a token instead? Lesson 09 has our answer.

## Summary

- A text is normalised, split into tokens, looked up in a vocabulary, and padded or truncated to one length. Every step but the padding loses something.
- A few hundred words cover most of the text, but not most of the opinion.
- Id 0 is padding, and the mask is `ids != 0`. We pad on the right and mask.
- Tools number their tokens differently. Decode a row to see what the model sees.

An id is only a name, though: word 78 is not twice word 39. Lesson 02 turns names into something that a network can do arithmetic with.

## Sources

- Maas, Daly, Pham, Huang, Ng and Potts (2011). *Learning Word Vectors for Sentiment Analysis.* ACL. The IMDB reviews; the examples above are quoted from them.
- Zipf (1949). *Human Behavior and the Principle of Least Effort.*
- Haesun Park (2020). *혼자 공부하는 머신러닝+딥러닝*, chapter 9. "The textbook" of this course.
"""
