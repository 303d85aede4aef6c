# ---
# jupyter:
#   accelerator: GPU
# ---

# %% [markdown]
r"""
# 15 · The next word

So far our networks have only read. **How can a network write?** It turns out that one skill is enough: guessing the next word. The same skill, at a vastly larger scale, is what today's chatbots are first trained on.

After this lesson you will be able to

- turn the probability of a sentence into one prediction for each word;
- train a recurrent language model, and judge it by perplexity against a counting model;
- generate text, and control its daring with a temperature.
"""

# %% id="setup"
import course

course.setup(seed=0)

import keras
import numpy as np

from course import datasets, language_model, pieces, plots, text, training

# %% [markdown]
r"""
## The chain rule

A **language model** (언어 모델) gives a probability to every sentence. There are far too many sentences to list, but the **chain rule** (연쇄 법칙) of probability splits any of them into small questions, with no approximation:

$$P(w_1, \dots, w_T) = P(w_1) \, P(w_2 \mid w_1) \, P(w_3 \mid w_1, w_2) \cdots = \prod_{t=1}^{T} P(w_t \mid w_1, \dots, w_{t-1}).$$

Each factor is a classification, whose classes are the words of the vocabulary. Its input is everything so far, and summarising everything so far is what a recurrent state is for:

$$
\begin{aligned}
h_t &= \text{GRU}(E[w_{t-1}], \, h_{t-1}) && h_t: (128,) \\
P(\,\cdot \mid w_1, \dots, w_{t-1}) &= \text{softmax}(h_t W_{hy} + b_y) \qquad && W_{hy}: (128, 4000)
\end{aligned}
$$
"""

# %%
plots.diagrams.every_step(
    ["<start>", "a", "fine", "film"], ["a", "fine", "film", "<end>"], "GRU, left to right"
)

# %% [markdown]
r"""
This is the tagger of lesson 10, with the next word as each word's tag. There are two differences. It may only read from left to right, since a backward layer would see the answer. And it needs an **end token** (종료 토큰), id 3, so that stopping is one of the things that it can predict.

The labels are the inputs, moved along by one place:
"""

# %% tags=["nbval-check-output"]
toy = pieces.learn_words(["a fine film"])
(ids,) = pieces.closed_ids(toy, ["A fine film."], longest=50)

print("reads:  ", [toy.tokens[i] for i in ids[:-1]])
print("guesses:", [toy.tokens[i] for i in ids[1:]])

# %% [markdown]
r"""
## Loss and perplexity

The logarithm turns the product into a sum, so a sentence's loss is the cross-entropy summed over its steps, as in lesson 05. To compare texts of different lengths, we divide by the number of tokens $N$. The exponential of that is the **perplexity** (퍼플렉서티):

$$L = -\sum_{t} \log P(w_t \mid w_1, \dots, w_{t-1}), \qquad \text{perplexity} = \exp(L / N).$$

A perplexity of 100 means that the model is as unsure as if it were choosing evenly among 100 words each time. Lower is better.
"""

# %% tags=["nbval-check-output"]
for name, chances in {
    "always certain, and right": [1, 1, 1, 1],
    "a fair die": [1 / 6] * 4,
    "sure of three, caught out once": [0.9, 0.9, 0.9, 0.0001],
}.items():
    print(f"{np.exp(-np.log(chances).mean()):>5.1f}  {name}")

# %% [markdown]
r"""
One bad surprise is expensive, and a probability of zero would make the perplexity infinite.

## In Keras

We cut reviews into sentences, and keep 4,000 words. All other words are one token, `<unk>`, which is easy to predict. So perplexities can only be compared at the same vocabulary.

> **Predict first.** What is the perplexity of this network before any training?
"""

# %%
reviews = datasets.imdb()
train, validation, test = (
    datasets.Texts(part.texts[:count], "IMDB").sentences()
    for part, count in (
        (reviews.train, course.size(7_000, 30)),
        (reviews.validation, course.size(300, 5)),
        (reviews.test, course.size(500, 5)),
    )
)
print(train)

vocabulary = pieces.learn_words(train.texts, size=4_000)
sample, held_out = (
    text.pad(pieces.closed_ids(vocabulary, part.texts[:6_000], 2_000), 41, truncating="post")
    for part in (train, validation)
)
model = keras.Sequential(
    [
        keras.Input(shape=(None,), dtype="int32"),
        keras.layers.Embedding(len(vocabulary), 64),
        keras.layers.GRU(128, return_sequences=True),
        keras.layers.Dense(len(vocabulary)),  # logits: (batch, steps, words)
    ]
)
loss = keras.losses.SparseCategoricalCrossentropy(from_logits=True, ignore_class=text.PADDING)
model.compile(keras.optimizers.Adam(1e-2), loss)


def rough_perplexity():
    return np.exp(model.evaluate(held_out[:500, :-1], held_out[:500, 1:], verbose=0))


print(f"before training: {rough_perplexity():,.0f}")
training.fit(model, sample[:, :-1], sample[:, 1:], batch_size=32)
print(f"after {len(sample):,} sentences: {rough_perplexity():,.0f}")

# %% tags=["quote"]
untrained, vocabulary_size = above.numbers("before training")[0], len(vocabulary)

# %% [markdown]
r"""
Untrained, it spreads its bets evenly, so its perplexity is the size of the vocabulary. (The network needs no mask: padding comes after the real words, where it cannot affect them. `ignore_class` keeps it out of the loss.)

`language_model.train` trains the same kind of network on all our sentences. It adds three refinements, which the translators of the next lessons share:

- **One table serves twice.** $W_{hy}$ is the embedding table, transposed, so a word's logit is the dot product of the state with that word's vector. The word vectors must then be as wide as the state. A separate $W_{hy}$ would nearly double this model's parameters.
- **Each layer adds to its input** rather than replacing it (a *residual connection*), and the sum is rescaled to a standard size (*layer normalisation*). Both keep gradients healthy.
- **The optimiser is Keras's `Muon`,** an alternative to Adam that evens out a matrix's update over all its directions.

<!-- holds: abs(untrained / vocabulary_size - 1) < 0.01 -->
"""

# %%
recurrent = language_model.train(
    train, validation, size=4_000, epochs=1, units=course.size(128, 16)
)
print(recurrent)

# %% [markdown]
r"""
## A model that only counts

Before neural networks, language models counted. A **bigram** (바이그램) model looks back one word:

$$P(w_t \mid w_{t-1}) \approx \frac{\text{count}(w_{t-1}, w_t)}{\text{count}(w_{t-1})}.$$

A pair that was never seen would get zero, so the counts need **smoothing** (스무딩). We use the best of the classical methods, Kneser-Ney. It takes a little from every seen pair, and shares it out among words by how many *different* words they follow. *Francisco* may be common, but it follows almost nothing but *San*, so it gets very little.

> **Predict first.** Both models have read the same sentences, and the network has read them only once. Which is less perplexed by new reviews?
"""

# %%
bigrams = language_model.Bigrams(train, recurrent.vocabulary)
plots.bars(
    {"bigram, Kneser-Ney": bigrams.perplexity(test), "recurrent": recurrent.perplexity(test)},
    xlabel=f"perplexity on {len(test):,} test sentences (lower is better)",
)

# %% tags=["quote"]
of_bigrams, of_network = above.bars

# %% [markdown]
r"""
The network's perplexity is {{ 1 - of_network / of_bigrams:.0% }} lower, after one pass. It has two advantages. Similar words have similar vectors, so what it learns about *film* carries over to *movie*. And it can look back further than one word. These three beginnings all end in *the*, so a bigram model has to continue them all alike:

<!-- holds: of_network < of_bigrams -->
"""

# %%
for prompt in ("this is one of the", "i fell asleep before the", "she plays the"):
    likeliest = recurrent.next_tokens(prompt, count=4)
    print(f"{prompt:>26} →", ", ".join(f"{word} {p:.2f}" for word, p in likeliest.items()))

# %% tags=["quote"]
after_one_of, after_asleep, after_plays = (
    recurrent.next_tokens(prompt, count=3)
    for prompt in ("this is one of the", "i fell asleep before the", "she plays the")
)

# %% [markdown]
r"""
After *one of the*, it confidently expects a superlative. After the other two it offers much the same common words, and is sure of none. A minute of training goes only so far.

## Writing

To write, draw a word from the predicted probabilities, feed it back as the next input, and repeat until the end token comes up. The state is carried along, so each new word costs one step. We never let it draw `<unk>`.

A **temperature** (온도) $\tau$ reshapes the probabilities before each draw:

$$p_i \leftarrow \frac{p_i^{1/\tau}}{\sum_j p_j^{1/\tau}}, \quad \text{which is softmax}(\text{logits} / \tau).$$

<!-- holds: set(after_one_of) == {"best", "worst", "most"} -->
<!-- holds: max(*after_asleep.values(), *after_plays.values()) < 0.12 -->
"""

# %%
chances = np.array(list(recurrent.next_tokens("the acting was", count=4_000).values()), float)
reshaped = {
    f"τ = {tau}": chances ** (1 / tau) / (chances ** (1 / tau)).sum() for tau in (0.5, 1, 2)
}

plots.lines(
    range(1, 16),
    {name: p[:15] for name, p in reshaped.items()},
    xlabel="the 15 likeliest words after “the acting was”, in order",
    ylabel="probability of being drawn",
)

# %% [markdown]
r"""
Below 1, the likely words get likelier still, and at 0 the likeliest is always taken. Above 1, the probabilities even out.
"""

# %%
for temperature in (0, 0.5, 1, 1.5):
    print(f"τ = {temperature}")
    count = 3 if temperature else 1
    for sentence in recurrent.sample("this film", count, temperature, max_length=22):
        print("   ", sentence)

# %% [markdown]
r"""
At 0 we get the dullest possible review, and always the same one. At 0.5 the sentences are safe and repetitive. At 1 they are varied, and make sense for a few words at a time. At 1.5 they fall apart. (Each temperature uses the same random numbers, which is why some samples resemble each other.)

A large language model is trained on this same loss, and sampled with this same temperature. It differs in its architecture (lesson 18), and in having read millions of times as much.

Type the beginning of a sentence, and press Enter for three ways to go on. Press it again for three others.
"""


# %% tags=["widget"]
def go_on(prompt):
    unknown = [word for word in text.tokenize(prompt) if word not in recurrent.vocabulary.tokens]
    note = [f"(Unknown to the model: {', '.join(unknown)})"] if unknown else []
    return "\n".join([*recurrent.sample(prompt, 3, 0.7, seed=None), *note])


plots.answer_box(go_on, "the ending was")

# %% [markdown]
r"""
## Exercises

**1. Perplexity.** `chances` holds the probability that a model gave to each right token of a text. Return the perplexity.
"""

# %% exercise="15-perplexity"

# %% [markdown]
r"""
**2. Temperature.** Return the probabilities for an array of `logits` at the temperature `tau`, which is above 0. Make it work for logits near 1,000 too, where `np.exp` overflows.
"""

# %% exercise="15-temperature"

# %% [markdown]
r"""
**3. A bigram model.** `rows` is a list of sentences, each a list of ids below `size`. Return the (size, size) array whose entry [i, j] is $P(j \mid i)$, with the simplest smoothing: add 1 to the count of every pair, seen or not. A pair never spans two sentences.
"""

# %% exercise="15-bigrams"

# %% [markdown]
r"""
**To think about.** In training, the network always reads real text. In writing, it reads its own output, mistakes included. What might that do to a long sample?

## Summary

- The chain rule turns a sentence into a series of next-word predictions, whose labels are the text itself.
- Perplexity is the exponential of the mean loss per token. Compare it only at one vocabulary.
- A recurrent state can use the whole sentence so far, where a bigram model has one word.
- Sampling feeds each word back in. The temperature trades safety for variety.

## Sources

- Shannon (1948). *A Mathematical Theory of Communication.* Bell System Technical Journal. It already samples English from bigrams.
- Kneser and Ney (1995). *Improved Backing-off for M-gram Language Modeling.* ICASSP.
- Mikolov, Karafiát, Burget, Černocký and Khudanpur (2010). *Recurrent Neural Network Based Language Model.* Interspeech.
- Press and Wolf (2017). *Using the Output Embedding to Improve Language Models.* EACL.
- Ba, Kiros and Hinton (2016). *Layer Normalization.*
- Maas and colleagues (2011). *Learning Word Vectors for Sentiment Analysis.* ACL. The IMDB reviews.
"""
