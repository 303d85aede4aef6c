# ---
# jupyter:
#   accelerator: GPU
# ---

# %% [markdown]
r"""
# 18 · Attention, and beyond

The decoder of lesson 16 is a translator who hears a sentence once, and must then work from memory. A person would keep the page in view, and glance at the words that they need next. **What does a network gain if it can look back, and how can it learn where to look?**

After this lesson you will be able to

- compute additive and dot-product attention, with a mask;
- measure the bottleneck that attention removes, and read an alignment map;
- caption pictures with the same decoder, and say what a Transformer keeps and drops.
"""

# %% id="setup"
import course

course.setup(seed=0)

import keras
import numpy as np

from course import datasets, layers, pieces, plots, seq2seq

# %% [markdown]
r"""
## A weighted average that the network chooses

Without attention, everything about the source has to pass through the encoder's last state, which has the same size for three words as for thirty. That is the **bottleneck** (병목). But the encoder made a state $h_j$ at *every* word. **Attention** (어텐션) keeps them all, as a *memory*, and consults it at each step of the decoder:

$$
\begin{aligned}
e_j &= \text{score}(s_t, h_j) && \text{one number for each source token} \\
a &= \text{softmax}(e) && a: (S,), \text{ positive, with a sum of } 1 \\
c_t &= \textstyle\sum_j a_j h_j \qquad && c_t: (\text{units},)
\end{aligned}
$$

The decoder's state $s_t$ is the **query** (쿼리), and $c_t$ is the **context vector** (문맥 벡터). The next token is predicted from the two together.
"""

# %%
plots.diagrams.attention(["Un", "chiot", "mignon"], ["A", "cute"])

# %% [markdown]
r"""
Nobody tells the network where to look. A weighted average is differentiable, so the ordinary loss can train the scores. It also gives the gradient a path of one step to every source word, which lesson 05 taught us to value.

There are two classic scores. With $d$ units,

$$
\begin{aligned}
\text{additive:} \quad & e_j = \tanh(s_t W_q + h_j W_m) \, v \qquad && W_q, W_m: (d, 64), \;\; v: (64, 1) \\
\text{dot-product:} \quad & e_j = (s_t W_q) \cdot h_j \, / \sqrt{d} && W_q: (d, d)
\end{aligned}
$$

The first is a small network, run for each pair of a query and a state. The second is one matrix product for all the pairs, and so is cheaper. Dividing by $\sqrt{d}$ keeps the scores of a wide layer from growing so large that the softmax saturates.
"""

# %%
course.show_source(layers.Attention.call, layers.AdditiveAttention.score, layers.DotAttention.score)

# %% [markdown]
r"""
Here is dot-product attention by hand, on a memory of three states. The third is padding, and would win if we let it. A score of minus infinity gives it a weight of exactly zero.
"""

# %% tags=["nbval-check-output"]
memory = np.array([[2.0, 0.0], [0.0, 2.0], [9.0, 9.0]])  # (steps, units)
real = np.array([True, True, False])

for query in ([2.0, 0.0], [0.0, 2.0], [1.0, 1.0]):
    scores = np.where(real, memory @ query / np.sqrt(2), -np.inf)
    weights = np.exp(scores) / np.exp(scores).sum()
    print(f"query {query}  weights {weights.round(2)}  context {(weights @ memory).round(2)}")

# %% [markdown]
r"""
A query that resembles one state fetches mostly that state, so attention works like a soft look-up in a dictionary. Keras has both kinds built in, as `keras.layers.Attention` and `AdditiveAttention`, without the matrices in front:
"""

# %% tags=["nbval-check-output"]
queries = np.array([[[2.0, 0.0], [0.0, 2.0], [1.0, 1.0]]]) / np.sqrt(2)  # (batch, queries, units)
context = keras.layers.Attention()([queries, memory[None]], mask=[None, real[None]])
print(np.array(context[0]).round(2))

# %% [markdown]
r"""
The decoder is that of lesson 16 with one change. Where it was reminded of one summary, the same at every step, it now fetches a `context` of its own for each step.
"""

# %%
course.show_source(seq2seq.build_attention_decoder)

# %% [markdown]
r"""
## Measuring the bottleneck

We train two translators on the Tatoeba pairs with up to 8 English words. They differ only in attention. This is the longest wait of the course, a few minutes on a laptop. (Without a network, the cell says so and uses generated sentences.)

> **Predict first.** Sketch BLEU against the length of the source, for both. Where is the gap widest?
"""

# %%
corpus = course.size(lambda: datasets.tatoeba("fra-eng", stand_in=True), datasets.phrasebook)()
train, validation, test = (
    part[part.target_words() <= 8][: course.size(None, 100)]
    for part in (corpus.train, corpus.validation, corpus.test)
)
print(train)

options = course.size({"units": 128, "epochs": 2}, {"units": 8, "epochs": 1})
translators = {
    "no attention": seq2seq.train(train, validation, attention=None, **options),
    "attention": seq2seq.train(train, validation, attention="dot", **options),
}

# %%
written = {name: np.array(each.translate(test.sources)) for name, each in translators.items()}
for name, translator in translators.items():
    count = translator.model.count_params()
    print(f"{name:<13}{count:>10,} parameters ", seq2seq.score(written[name], test))

source_words = np.clip(test.reversed().target_words(), 4, 10)
lengths = np.unique(source_words)
plots.lines(
    lengths,
    {
        name: [
            seq2seq.score(lines[source_words == n], test[source_words == n]).bleu for n in lengths
        ]
        for name, lines in written.items()
    },
    xlabel="words in the source (4 includes fewer, and 10 more)",
    ylabel="BLEU, beam 4",
)

# %% tags=["quote"]
plain_size, attentive_size = (each.model.count_params() for each in translators.values())
plain_bleu, attentive_bleu = (seq2seq.score(lines, test).bleu for lines in written.values())
plain, attentive = (line.get_ydata() for line in above.value.axes[0].lines)  # BLEU by length

# %% [markdown]
r"""
For {{ attentive_size / plain_size - 1:.0% }} more parameters, attention gains {{ attentive_bleu - plain_bleu:.1f }} points. The figure shows where. Without it, the score slides by {{ plain[0] - plain[-1]:.0f }} points from the shortest sources to the longest; with it, the line is nearly level. The gap grows from {{ attentive[0] - plain[0]:.0f }} points to {{ attentive[-1] - plain[-1]:.0f }}, and these are still short sentences. That slide is the bottleneck.

The shipped `seq2seq.pretrained()` is the same design with two layers of 256 units, trained for longer, on sentences of every length. Its "short" row is for the test pairs that we have just used. The "harder" ones are as short, but have rarer words, and show how much a BLEU score depends on the test set:

<!-- holds: attentive_bleu > plain_bleu + 5 -->
<!-- holds: abs(attentive[0] - attentive[-1]) < (plain[0] - plain[-1]) / 3 -->
"""

# %%
course.recorded("translator").drop(columns="signature")

# %% [markdown]
r"""
## Where does it look?

The weights $a$ of all the steps make an **alignment map** (정렬 행렬), with a row for each token written, and a column for each token read.

> **Predict first.** If both languages had the same word order, the map would be a diagonal. What shape will *une voiture rouge*, "a red car", make?
"""

# %%
weights, wrote, read = translators["attention"].alignment("Elle a acheté une voiture rouge hier.")
plots.grid(weights, wrote, read, scale="weight", xlabel="read", ylabel="written")

# %% tags=["quote"]
looks_at = {
    token.strip("▁"): read[row.argmax()].strip("▁")
    for token, row in zip(wrote, weights, strict=True)
}

# %% [markdown]
r"""
A diagonal, with one cross in it: the decoder jumps ahead to *rouge* for *red*, and then goes back to *voiture* for *car*. For *bought*, it skips the auxiliary *a*, and looks at *acheté*. It was never given a dictionary, or a rule about adjectives.

Read such maps with some care. Each $h_j$ comes from a bidirectional encoder, and so knows about the whole sentence. A weight shows which state was fetched, which is not always the word that decided.

## A decoder does not care what it looks at

All that the decoder needs is a first state, and a memory of vectors. They need not come from text. If they come from a picture, we have a **one-to-many** model that writes captions. These pictures are generated, each with two shapes:

<!-- holds: [looks_at[word] for word in ("bought", "red", "car")] == ["acheté", "rouge", "voiture"] -->
"""

# %%
pictures, captions = datasets.captioned_pictures(course.size(6_000, 100), seed=0)
plots.gallery(pictures[:5], captions[:5])

# %% [markdown]
r"""
The encoder is now a small convolutional network. If those are new to you, it is enough to know that each layer slides small learned filters over its input. Here they turn 32 × 32 pixels into a grid of 4 × 4 vectors, each of which describes one region. We lay the grid out as a memory of 16 steps.

An average has no order, so attention cannot tell the top of the picture from the bottom. We therefore add a learned vector for each *position*.
"""

# %%
plots.diagrams.flow(
    {
        "picture": "(batch, 32, 32, 3)",
        "three convolutions": "(batch, 4, 4, 64)",
        "lay out, add positions": "memory: (batch, 16, 64)",
        "decoder with attention": "logits: (batch, words, tokens)",
    }
)

# %% [markdown]
r"""
`seq2seq.EncoderDecoder` puts our decoder, shaped by `Settings`, behind any Keras model that returns a first state, a memory and its mask. Its `fit` uses teacher forcing.
"""

# %%
units = 64
picture = keras.Input(shape=(32, 32, 3))
x = picture
for filters in (16, 32, units):
    x = keras.layers.Conv2D(filters, 4, strides=2, padding="same", activation="relu")(x)
regions = keras.layers.Reshape((16, units))(x)  # (batch, 16, units)

real = keras.ops.ones_like(regions[:, :, 0], dtype="bool")  # a picture has no padding
places = keras.ops.cumsum(keras.ops.cast(real, "int32"), axis=1) - 1  # 0, 1, ..., 15
memory = keras.layers.LayerNormalization()(regions + keras.layers.Embedding(16, units)(places))
first_state = keras.layers.Dense(units, activation="tanh")(keras.layers.Flatten()(memory))
encoder = keras.Model(picture, [first_state, memory, real])

words = pieces.learn_words(captions)
captioner = seq2seq.EncoderDecoder(
    encoder, len(words), seq2seq.Settings(units=units, attention="additive")
)
rows = pieces.closed_ids(words, captions, longest=20)
cut = len(rows) * 19 // 20
history = captioner.fit(
    (pictures[:cut], rows[:cut]), (pictures[cut:], rows[cut:]), epochs=course.size(8, 1)
)

# %% [markdown]
r"""
The search is that of lesson 17, unchanged: `start` runs the encoder, and `step` is the step function. The test pictures are newly drawn.
"""

# %%
unseen, truth = datasets.captioned_pictures(course.size(1_000, 10), seed=1)
beams = seq2seq.beam_search(captioner.step, captioner.start(unseen), width=4, max_length=15)
said = [words.decode(best.tokens) for best, *_ in beams]

print(f"{np.mean(np.array(said) == truth):.1%} of {len(truth):,} captions are exactly right")
plots.gallery(unseen[:5], said[:5])

# %% tags=["quote"]
captions_right = np.mean(np.array(said) == truth)

# %% [markdown]
r"""
Of the captions, {{ captions_right:.1% }} are exactly right. The task is easy, since there are only 3,200 possible captions, and the shapes are always drawn alike. Captioning photographs takes a far larger encoder, pretrained on millions of them, but the design is this one.

## The step to Transformers

Attention lets any step of the decoder reach any part of the source at once. In 2017, Vaswani and colleagues asked whether the recurrence was then needed at all. In **self-attention** (셀프 어텐션), a sequence supplies both the queries and the memory, so each word gathers what it needs from the others. A **Transformer** is a stack of such layers, each followed by a small dense network that is applied at every position. You already know most of its parts:

| | Our translator | A Transformer |
|---|---|---|
| Subwords, teacher forcing, beam search | yes | yes |
| Residual connections, layer normalisation | yes | yes |
| The decoder looks at the source | by attention | by several attentions side by side ("heads") |
| A word learns about its own sentence | by recurrence | by self-attention |
| Order is known from | the order of the steps | a vector for each position, as for our pictures |
| The decoder cannot see ahead because | it runs from left to right | later positions are masked |
| In training, $T$ tokens take | $T$ steps, one after another | one step, with $T^2$ scores |
| In writing, it carries | one state of a fixed size | a vector for every token so far |

The last but one row is why Transformers took over: a GPU can work on all positions at once. The last row is why recurrent models are still studied, and used where input never ends or memory is tight. Here is the mask that takes the place of "left to right":

<!-- holds: captions_right > 0.98 -->
"""

# %%
sentence = ["<start>", "A", "cute", "puppy", "sleeps"]
x = np.random.default_rng(0).normal(size=(1, len(sentence), 8))
self_attention = keras.layers.MultiHeadAttention(num_heads=1, key_dim=8)
_, weights = self_attention(x, x, use_causal_mask=True, return_attention_scores=True)

weights = np.array(weights[0, 0], float)
plots.grid(weights, sentence, sentence, cells=weights.round(2), xlabel="memory", ylabel="query")

# %% [markdown]
r"""
This layer is untrained, so only the shape matters: each row adds up to 1, and no word can look at a later one.

## Exercises

**1. A masked softmax.** `scores` and `real` have shape (batch, steps), and each row has at least one real step. Return the weights, which are 0 on padding and add up to 1 in each row.
"""

# %% exercise="18-softmax"

# %% [markdown]
r"""
**2. Additive scores.** `s` has shape (d,), and `memory` (S, d). `w_q` and `w_m` have shape (d, hidden), and `v` (hidden,). Return the S scores.
"""

# %% exercise="18-additive"

# %% [markdown]
r"""
**3. The heart of a Transformer.** `x` has shape (T, d). Use its rows as both queries and memory, with the score $x_t \cdot x_j / \sqrt{d}$. Position $t$ may look at itself and at earlier positions only. Return the (T, d) context vectors.
"""

# %% exercise="18-self"

# %% [markdown]
r"""
**To think about.** The max pooling of lesson 09 also turns many states into one vector. How could attention do that job, and what would its query be?

## Summary

- One state is a bottleneck. Attention lets the decoder fetch from all of the encoder's states.
- Score, softmax, weighted average: the scores are additive or dot products, and padding is masked.
- The weights show an alignment that nobody taught.
- The memory can come from anything. Replace the recurrence by self-attention, and you have a Transformer.

## Sources

- Bahdanau, Cho and Bengio (2015). *Neural Machine Translation by Jointly Learning to Align and Translate.* ICLR. It uses the previous state as the query; we use the current one, as Luong does.
- Luong, Pham and Manning (2015). *Effective Approaches to Attention-based Neural Machine Translation.* EMNLP.
- Xu and colleagues (2015). *Show, Attend and Tell: Neural Image Caption Generation with Visual Attention.* ICML.
- Vaswani and colleagues (2017). *Attention Is All You Need.* NeurIPS.
- The sentences are by Tatoeba's contributors (CC BY 2.0 FR), in pairs selected by manythings.org.
"""
