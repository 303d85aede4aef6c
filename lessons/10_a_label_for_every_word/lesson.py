# ---
# jupyter:
#   accelerator: GPU
# ---

# %% [markdown]
r"""
# 10 · A label for every word

*Book* is a verb in "Book a flight" and a noun in "Read a book". So far our networks have given one answer for a whole text. **What changes when every word needs an answer of its own, including words that the network has never seen?**

After this lesson you will be able to

- build a many-to-many network, with one output layer shared by all steps;
- keep padding out of a loss and out of an accuracy;
- score known and unknown words apart, and give a network the spelling that it needs for the unknown ones.
"""

# %% id="setup"
import course

course.setup(seed=0)

from collections import Counter
from itertools import chain

import keras
import numpy as np
import pandas as pd

from course import datasets, params, plots, tagging, text, training

# %% [markdown]
r"""
## Parts of speech

**Part-of-speech tagging** (품사 태깅) gives each word its grammatical class. The same kind of network finds names in news, or doses in prescriptions; only the labels differ. We use the Penn Treebank's tags, such as these:

| Tag | Meaning | Tag | Meaning | Tag | Meaning |
|---|---|---|---|---|---|
| NN | noun | VB | verb, base form | JJ | adjective |
| NNS | noun, plural | VBP | verb, present | RB | adverb |
| NNP | proper noun | VBZ | verb, present with *-s* | IN | preposition |
| PRP | pronoun | VBD | verb, past | DT | determiner |
| CD | number | VBN, VBG | participle, past or *-ing* | TO | *to* |
| PRP\$ | possessive pronoun | MD | modal verb | CC | conjunction |

Our data is MASC, half a million tagged words of American speech and writing. It is a 2 MB download; without a network, the cell says so and goes on with generated sentences. It is split by *document*. If one novel were on both sides of the split, the names of its characters would be known words in the test, which is not what a tagger meets in use.
"""

# %%
data = course.size(lambda: datasets.masc(stand_in=True), datasets.tagged_phrasebook)()
train, test = data.train[: course.size(None, 300)], data.test[: course.size(None, 100)]
validation = data.validation[: course.size(None, 100)]
print(train, test, sep="\n")

tagged_words = list(zip(chain(*train.sentences), chain(*train.tags), strict=True))
for ambiguous in ("book", "watch", "like", "back"):
    tags_seen = Counter(tag for word, tag in tagged_words if word == ambiguous)
    print(f"{ambiguous:<7}{dict(tags_seen.most_common(4))}")

# %% tags=["quote"]
book_tags = Counter(tag for word, tag in tagged_words if word == "book")

# %% [markdown]
r"""
Many words have several tags, but one of them is usually far ahead. (And in the training set, *book* is never a verb. Remember that for later.) That suggests a baseline: give each word the tag that it had most often in training, and give a new word the commonest tag of all.

> **Predict first.** This baseline never looks at a word's neighbours. Does it get 60%, 75% or 90% of the words right?

<!-- holds: list(book_tags) == ["NN"] -->
"""

# %%
baseline = tagging.baseline(train).evaluate(test)
print(baseline)

# %% tags=["quote"]
floor, floor_unknown = baseline.accuracy, baseline.unknown_accuracy
unknown_share = baseline.unknown_count / baseline.count

# %% [markdown]
r"""
Nine words in ten, with no idea of grammar. So in tagging, {{ floor:.2f }} is the floor, and it is more telling to count errors: going from {{ "0.90" }} to {{ "0.97" }} removes seven in ten of them.

The second figure is for **unknown words** (미등록어), which never occur in training, in any mix of capitals. They are {{ unknown_share:.0% }} of the test words, and the baseline gets {{ 1 - floor_unknown:.0% }} of them wrong.

## One output layer, used at every step

A tag can depend on either side: *watch* is likely to be a verb after *they*, and also before *the*. So we read in both directions, as in lesson 09. What is new is that we keep every state, and pool nothing.

$$
\begin{aligned}
h_t &= [\text{LSTM}_\rightarrow(x_1, \dots, x_t), \; \text{LSTM}_\leftarrow(x_T, \dots, x_t)] \qquad && h_t: (128,) \\
p_t &= \text{softmax}(h_t W_{hy} + b_y) && W_{hy}: (128, \text{tags})
\end{aligned}
$$

<!-- holds: round(floor, 1) == 0.9 -->
"""

# %%
plots.diagrams.every_step(
    ["Book", "a", "cheap", "flight"], ["VB", "DT", "JJ", "NN"], "Bidirectional LSTM", both_ways=True
)

# %% [markdown]
r"""
There are four arrows marked $W_{hy}$, but only one matrix. What makes a state look like a verb is the same at the first word as at the fortieth. In Keras this needs no extra code, because `Dense` acts on the last axis, and repeats itself along all the others. (Older programs wrap it in `TimeDistributed`, to the same effect.)
"""

# %% tags=["nbval-check-output"]
dense = keras.layers.Dense(5)
states = np.random.default_rng(0).normal(size=(1, 4, 128)).astype("float32")  # 4 steps

at_once = np.array(dense(states))
one_by_one = np.stack([dense(states[:, t]) for t in range(4)], axis=1)
print("outputs:", at_once.shape, " weights:", dense.kernel.shape)
print("the same as one step at a time:", np.allclose(at_once, one_by_one, atol=1e-2))

# %% [markdown]
r"""
## Padding must not count

Sentences in a batch are padded to one length, and so are their labels. We keep label 0 for padding. A network quickly learns to answer 0 there, and if those answers count, they flatter it. Here is a sentence of two words, one of them tagged wrongly:
"""

# %% tags=["nbval-check-output"]
labels = np.array([[1, 2, 0, 0]])
guesses = np.array([[1, 3, 0, 0]])
real = labels != 0

print("with padding:   ", (guesses == labels).mean())
print("real words only:", (guesses == labels)[real].mean())

# %% [markdown]
r"""
With enough padding, the first figure would approach 1. The loss has the same trouble, and the same cure. With $m_t = 1$ on real words and $0$ on padding, and $y_t$ the right tag, the **masked loss** (마스킹된 손실) is

$$L = \frac{\sum_t m_t \cdot \big(-\log p_t[y_t]\big)}{\sum_t m_t}.$$

Keras does this for us if the mask reaches the output: `mask_zero=True` creates it, each layer passes it on, and the loss and the metrics use it. The labels stay integers, so the loss is the *sparse* cross-entropy. One-hot labels would take fifty times the memory, to say the same.

## A tagger that knows words

We keep capitals and punctuation this time, since both are evidence. A word that occurs only once in training gets the id for "unknown". That way the network meets unknown words while it can still learn what to do about them.
"""

# %%
counts = Counter(chain(*train.sentences))
words = [*text.RESERVED, *(word for word, count in counts.items() if count > 1)]
tags = ["<pad>", *sorted({tag for part in (train, validation, test) for tag in chain(*part.tags)})]
word_id, tag_id = ({item: i for i, item in enumerate(items)} for items in (words, tags))


def arrays(part):
    x = [[word_id.get(word, text.UNKNOWN) for word in sentence] for sentence in part.sentences]
    y = [[tag_id[tag] for tag in row] for row in part.tags]
    return text.pad(x), text.pad(y)  # (sentences, steps) each


model = keras.Sequential(
    [
        keras.Input(shape=(None,), dtype="int32"),
        keras.layers.Embedding(len(words), 64, mask_zero=True),
        keras.layers.Bidirectional(keras.layers.LSTM(64, return_sequences=True)),
        keras.layers.Dense(len(tags), activation="softmax"),  # (batch, steps, tags)
    ]
)
params.explain(model)

# %%
model.compile(keras.optimizers.Adam(5e-3), "sparse_categorical_crossentropy", metrics=["accuracy"])
history = training.fit(
    model, *arrays(train), 64, course.size(2, 1), validation_data=arrays(validation), by_length=True
)

x, y = arrays(test)
right = (model.predict(x, batch_size=256, verbose=0).argmax(axis=-1) == y)[y != 0]
seen = {word.lower() for word in counts}
unknown = np.array([word.lower() not in seen for word in chain(*test.sentences)])
print(f"accuracy {right.mean():.3f}; {right[unknown].sum()} right of {unknown.sum()} unknown words")

# %% tags=["quote"]
by_words, unknown_wrong = right.mean(), (~right[unknown]).sum() / max(1, unknown.sum())
unknown_part = (~right[unknown]).sum() / (~right).sum()

# %% [markdown]
r"""
Context has removed {{ 1 - (1 - by_words) / (1 - floor):.0% }} of the baseline's errors. But the network still gets {{ unknown_wrong:.0% }} of the unknown words wrong, and they now make up {{ unknown_part:.0% }} of its mistakes.

## A tagger that sees spelling

You have never met the word *unzorbled*, but you would bet that it is a participle. To our network it is id 2, exactly like *Zorbleton* and *3,141*. So we describe each word by several **clues**, give each clue an embedding, and set the embeddings side by side:

<!-- holds: by_words > floor and unknown_wrong > 0.3 -->
"""

# %% tags=["nbval-check-output"]
for word in ("unzorbled", "Zorbleton", "3,141"):
    print(tagging.clues(word))

# %% [markdown]
r"""
The first clue of each is unknown, but others, such as *ends ed* and *looks Xx*, are very common in training. The rest of the network is the one that we have just built, a little wider, and with dropout; `noise_shape` makes that remove a clue's whole vector at once. It is written in the functional style of lesson 02, which lets us hand the mask to the layer ourselves. Its last layer leaves the softmax to the loss, which avoids rounding errors; scores before a softmax are called **logits** (로짓).
"""

# %%
course.show_source(tagging.build)

# %% [markdown]
r"""
`tagging.train(train, validation)` trains it in about a minute, and `tagging.pretrained()` is the result.

> **Predict first.** Will spelling help with the known words as much as with the unknown ones?
"""

# %%
tagger = tagging.pretrained()
spelling = tagger.evaluate(test)
print(spelling)

wrong = {
    "baseline": (1 - baseline.accuracy, 1 - baseline.unknown_accuracy),
    "words": (1 - right.mean(), (~right[unknown]).sum() / max(1, unknown.sum())),
    "spelling": (1 - spelling.accuracy, 1 - spelling.unknown_accuracy),
}
mistakes = {}
for name, (of_all, of_unknown) in wrong.items():
    on_unknown = np.nan_to_num(of_unknown) * unknown.sum()
    mistakes[f"{name}: known words"] = round(of_all * len(right) - on_unknown)
    mistakes[f"{name}: unknown words"] = round(on_unknown)

plots.bars(mistakes, xlabel=f"wrong tags among {len(right):,} test words of {test.name}")

# %% tags=["quote"]
unknown_before, unknown_after = (mistakes[f"{by}: unknown words"] for by in ("words", "spelling"))
known_before, known_after = (mistakes[f"{by}: known words"] for by in ("words", "spelling"))

# %% [markdown]
r"""
Mistakes on unknown words fall by {{ 1 - unknown_after / max(1, unknown_before):.0% }}. Those on known words fall too, by {{ 1 - known_after / known_before:.0% }}. Some of those occurred in training only once, or with other capitals, so that the first network saw them as id 2 as well. But this tagger is also larger, and trained for longer, so spelling cannot take all the credit. Here it is on three sentences of our own:

<!-- holds: unknown_after / unknown_before < known_after / known_before < 1 -->
"""

# %% tags=["nbval-check-output"]
for sentence in (
    "Please book a flight and read a book .",
    "They watch my watch .",
    "The glimpy frobs were snarfling a wug in Zorbleton .",
):
    tokens = sentence.split()
    print(*(f"{word}/{tag}" for word, tag in zip(tokens, tagger.tag([tokens])[0], strict=True)))

# %% tags=["quote"]
tagged = above.text

# %% [markdown]
r"""
It tells the two *watch*es apart, and in the nonsense sentence it gets everything but *glimpy*, which we meant as an adjective. But it fails on *book a flight*. It has seen *book* {{ sum(book_tags.values()) }} times, each time as a noun, and that outweighs the context. A model knows the language of its corpus, and no more.

What is left? This grid counts the mistakes among the most confused tags.

<!-- holds: "book/NN a/DT flight" in tagged and "watch/VBP my/PRP$ watch/NN" in tagged -->
<!-- holds: "glimpy/NN frobs/NNS were/VBD snarfling/VBG a/DT wug/NN in/IN Zorbleton/NNP" in tagged -->
"""

# %%
given = tagger.tag(validation.sentences)
confusions = Counter(zip(chain(*validation.tags), chain(*given), strict=True))
shown = ["NN", "NNP", "NNS", "JJ", "VB", "VBP", "VBD", "VBN", "VBG", "RB", "IN"]
table = [[confusions[true, guess] * (true != guess) for guess in shown] for true in shown]

plots.grid(table, shown, shown, cells=table, xlabel="the tagger's tag", ylabel="the corpus's tag")

# %% [markdown]
r"""
The largest counts are among nouns, adjectives and participles (*a **stone** wall*, *the door was **closed***), and between verb forms that are spelled alike, such as the past tense and the past participle. Many such cases are matters of convention, on which people disagree too, so no tagger will reach 1.

Try a sentence of your own. `tagger.split` cuts it into words in the way of the training data, so that *didn't* becomes *did* and *n't*. `tag` does that by itself when it is given plain sentences.
"""


# %% tags=["widget"]
def tag_line(line):
    return " ".join(map("{}/{}".format, tagger.split(line), tagger.tag([line])[0]))


plots.answer_box(tag_line, "Time flies like an arrow.")

# %% [markdown]
r"""
Nothing here is particular to English. `datasets.read_tagged` reads the CoNLL-U files in which Universal Dependencies publishes over a hundred languages, Korean among them, and `tagging.train` learns whichever tags they have.

## When accuracy flatters

Taggers also find **named entities** (개체명), such as people and places. An entity can span several words, so **BIO tags** mark the word that *begins* one, the words *inside* it, and all those *outside*. To have such a task, we turn each run of proper nouns in our corpus into a name.
"""


# %%
def with_names(data):
    rows = []
    for tags in data.tags:
        proper = [tag.startswith("NNP") for tag in tags]
        pairs = zip([False, *proper], proper, strict=False)
        rows.append([("I-NAME" if before else "B-NAME") if now else "O" for before, now in pairs])
    return datasets.Tagged(data.sentences, rows, name=data.name)


example = ["B-NAME", "I-NAME", "O", "O", "B-NAME", "O"]  # Ada Lovelace lived in London .
print(tagging.entities(example))

name_test = with_names(test)
print(tagging.baseline(with_names(train)).evaluate(name_test))

# %% tags=["quote"]
_score = tagging.baseline(with_names(train)).evaluate(name_test)
name_accuracy, name_f1, all_outside = _score.accuracy, _score.f1, _score.commonest.accuracy

# %% [markdown]
r"""
An accuracy of {{ name_accuracy:.3f }} looks splendid, until we see that a tagger that says O to everything, and finds no name at all, gets {{ all_outside:.3f }}. So we count entities, not words. One is right only if its kind and both its ends are right.

$$
\text{precision} = \frac{\text{right}}{\text{found}} \qquad
\text{recall} = \frac{\text{right}}{\text{really there}} \qquad
F_1 = \frac{2 \cdot \text{precision} \cdot \text{recall}}{\text{precision} + \text{recall}}
$$

**Precision** (정밀도) says how far you can trust what was found, and **recall** (재현율) how little was missed. Either is easy to raise at the other's cost, and **F1** is high only if both are. The all-O tagger has an F1 of 0, and the baseline of {{ name_f1:.2f }}.

Labelled entities are usually scarce, so let us train on only 300 sentences. Given BIO tags, `tagging.train` lets the many O's weigh less in the loss, and keeps the epoch with the best F1. With `start=`, it begins from the layers of another tagger, under a new last layer.

> **Predict first.** Which will tell the two taggers apart more clearly, accuracy or F1?

<!-- holds: name_accuracy > all_outside > 0.9 and name_f1 < 0.75 -->
"""

# %%
few = with_names(train[np.linspace(0, len(train) - 1, course.size(300, 20), dtype=int)])
checks = with_names(validation[:: course.size(10, 50)])

measures = {}
for name, start in (("from scratch", None), ("start=tagger", tagger)):
    finder = tagging.train(few, checks, start=start, epochs=course.size(10, 1), verbose=0)
    score = finder.evaluate(name_test)
    measures[name] = [score.accuracy, score.precision, score.recall, score.f1]

pd.DataFrame(measures, ["accuracy", "precision", "recall", "F1"]).T.round(3)

# %% tags=["quote"]
accuracy_gain, _, _, f1_gain = np.subtract(measures["start=tagger"], measures["from scratch"])

# %% [markdown]
r"""
The head start is worth {{ 100 * accuracy_gain:.0f }} points of accuracy, but {{ 100 * f1_gain:.0f }} of F1. (It is an unusually good one, since our names are made from the very tags that `tagger` learned. Expect less on real entities.) With several kinds of entity, `score.table` has a row for each.

<!-- holds: f1_gain > 4 * accuracy_gain > 0 -->

## Exercises

**1. Masked accuracy.** `labels` and `guesses` are integer arrays of shape (sentences, steps), and label 0 is padding. Return the share of all real words whose guess is right.
"""

# %% exercise="10-accuracy"

# %% [markdown]
r"""
**2. The baseline.** `words` and `tags` are two flat lists of the same length. Return the tag that `word` has most often in them or, if it never occurs, the commonest tag of all. There will be no ties.
"""

# %% exercise="10-baseline"

# %% [markdown]
r"""
**3. Masked loss.** `probabilities` has shape (sentences, steps, tags), and `labels` (sentences, steps). Return the loss $L$ of this lesson, over the whole batch, as one number. More padding must not change it.
"""

# %% exercise="10-loss"

# %% [markdown]
r"""
**To think about.** Each tag is chosen on its own, so nothing forbids two tags that cannot be neighbours. How could the choice of one tag be allowed to affect the next? Lessons 15 to 17 give one answer.

## Summary

- A tagger keeps every state, and applies one $W_{hy}$ to each.
- Padding must be left out of the loss and the accuracy. `mask_zero=True` does both.
- The most-frequent-tag baseline is strong, so count the errors that remain.
- Score unknown words apart. Context helps with them, and spelling helps more.
- Where most words are O, accuracy says little. Score whole entities, by precision, recall and F1.

## Sources

- Marcus, Santorini and Marcinkiewicz (1993). *Building a Large Annotated Corpus of English: The Penn Treebank.* Computational Linguistics.
- Graves and Schmidhuber (2005). *Framewise Phoneme Classification with Bidirectional LSTM and Other Neural Network Architectures.* Neural Networks.
- Plank, Søgaard and Goldberg (2016). *Multilingual Part-of-Speech Tagging with Bidirectional Long Short-Term Memory Models and Auxiliary Loss.* ACL. It reads spelling with a second, smaller LSTM.
- Tjong Kim Sang and De Meulder (2003). *Introduction to the CoNLL-2003 Shared Task: Language-Independent Named Entity Recognition.* CoNLL. F1 over whole entities.
- Ide, Baker, Fellbaum and Passonneau (2010). *The Manually Annotated Sub-Corpus: A Community Resource for and by the People.* ACL. MASC, from the American National Corpus.
"""
