# ---
# jupyter:
#   accelerator: GPU
# ---

# %% [markdown]
r"""
# 07 · LSTM and GRU

A SimpleRNN rewrites its whole state at every step, and its gradient fades with every rewrite. **How can a network keep something for a hundred steps, and learn what to keep?**

After this lesson you will be able to

- explain each gate of the LSTM and the GRU, and write both cells from their equations;
- count their parameters, including the GRU's extra biases;
- watch the gates of a trained model on a real review;
- say when gates help with long gaps, and which initialisation they need for it.
"""

# %% id="setup"
import course

course.setup(seed=0)

import keras
import numpy as np

from course import bptt, datasets, layers, params, plots, text, training

# %% [markdown]
r"""
## Add, don't rewrite

In lesson 05 the gradient vanished because each step back multiplied it by a matrix and by the slope of tanh. Suppose instead that the memory were updated like this:

$$c_t = c_{t-1} + \text{something new}$$

Along this path the derivative of $c_t$ with respect to $c_{t-1}$ is exactly 1, over any distance. But a memory that only ever adds would fill up with everything. It needs valves.

A **gate** (게이트) is a small dense layer with a sigmoid, so each of its outputs lies between 0 and 1. Multiplying a vector by a gate, element by element ($\odot$), lets through all of one number, none of another, and half of a third. The gate is computed from the input and the state, so the network decides afresh at every step.

## The LSTM

The **long short-term memory** (장단기 메모리) has such a memory, the **cell state** (셀 상태) $c_t$, and three gates around it. The blue line along the top is the one that matters: it meets no weight matrix and no tanh.
"""

# %%
plots.diagrams.lstm()

# %% [markdown]
r"""
$$
\begin{aligned}
f_t &= \sigma(x_t W_{xf} + h_{t-1} W_{hf} + b_f) && \text{how much of the old memory to keep} \\
i_t &= \sigma(x_t W_{xi} + h_{t-1} W_{hi} + b_i) && \text{how much to write} \\
g_t &= \tanh(x_t W_{xg} + h_{t-1} W_{hg} + b_g) && \text{what to write} \\
o_t &= \sigma(x_t W_{xo} + h_{t-1} W_{ho} + b_o) && \text{how much to show} \\[4pt]
c_t &= f_t \odot c_{t-1} + i_t \odot g_t \\
h_t &= o_t \odot \tanh c_t
\end{aligned}
$$

Every $W_{x\cdot}$ has the shape (inputs, units), every $W_{h\cdot}$ (units, units), and each vector but $x_t$ has one entry per unit. Three things are easy to get wrong:

- The **forget gate** (삭제 게이트) $f$ is named backwards: 1 means *keep*.
- The **input gate** (입력 게이트) is the sigmoid $i$ alone. The tanh beside it is no gate, but the **candidate** (후보), the content on offer. On its own it would be a SimpleRNN.
- There are two states. $c$ is private. $h$ is the part of it that the **output gate** (출력 게이트) reveals, to the next layer and to the next step's gates.

The four blocks have the same form, so code puts their matrices side by side, multiplies once, and splits the result: `W_x` is (inputs, 4 × units), and `W_h` is (units, 4 × units). `step` returns every gate, so that we can watch them. The cell's `call` then hands Keras `h, [h, c]`, in the way of lesson 04.
"""

# %%
course.show_source(layers.LSTMCell.step)

# %% [markdown]
r"""
## The GRU

The **gated recurrent unit** (게이트 순환 유닛) asks whether all that is needed. It has one state and two gates. The **update gate** (업데이트 게이트) $z$ does the work of both $f$ and $i$: whatever share is not kept gets replaced. The **reset gate** (리셋 게이트) $r$ lets the candidate ignore the past.
"""

# %%
plots.diagrams.gru()

# %% [markdown]
r"""
$$
\begin{aligned}
z_t &= \sigma(x_t W_{xz} + b_{xz} + h_{t-1} W_{hz} + b_{hz}) && \text{how much of the old state to keep} \\
r_t &= \sigma(x_t W_{xr} + b_{xr} + h_{t-1} W_{hr} + b_{hr}) && \text{how much of it the candidate may see} \\
g_t &= \tanh\big(x_t W_{xg} + b_{xg} + r_t \odot (h_{t-1} W_{hg} + b_{hg})\big) \\[4pt]
h_t &= z_t \odot h_{t-1} + (1 - z_t) \odot g_t
\end{aligned}
$$

The shapes are as before. This is Keras's default form, `reset_after=True`, which applies $r$ after the matrix product and keeps one bias vector for the input side and one for the recurrent side. (In the two gates, the pair is simply added, so it matters only for the candidate. Keras keeps all six.) The original paper applies $r$ before the product, and has one. Our cell can do either.
"""

# %%
course.show_source(layers.GRUCell.step)

# %% [markdown]
r"""
## Are these really Keras's cells?

Give both the same weights, and compare every state.
"""

# %% tags=["nbval-check-output"]
x = np.random.default_rng(0).normal(size=(4, 30, 16))  # (batch, steps, inputs)

for cell, kind in ((layers.LSTMCell(8), keras.layers.LSTM), (layers.GRUCell(8), keras.layers.GRU)):
    ours, theirs = keras.layers.RNN(cell, return_sequences=True), kind(8, return_sequences=True)
    expected = theirs(x)
    ours.build(x.shape)
    ours.set_weights(theirs.get_weights())
    print(f"{kind.__name__}: the same states: {np.allclose(ours(x), expected, atol=1e-3)}")

# %% [markdown]
r"""
In your own models, use Keras's layers, which have fast GPU code. As for size, an LSTM is four SimpleRNNs, and a GRU is three plus the extra biases:
"""

# %% tags=["nbval-check-output"]
counts = {
    "SimpleRNN": params.simple_rnn(inputs=16, units=8),
    "LSTM": params.lstm(16, 8),
    "GRU": params.gru(16, 8),
    "GRU, reset_after=False": params.gru(16, 8, reset_after=False),
}
for name, count in counts.items():
    print(f"{name:<24}{count.arithmetic:<24}= {count.total}")

# %% [markdown]
r"""
## Gates at work

We train a small LSTM on the last 100 tokens of IMDB reviews, with 2,000 words and four quick epochs. Its score is not comparable with lesson 06's, which had 500 words; lesson 08 runs the fair race.
"""

# %%
reviews = datasets.imdb()
train = reviews.train[: course.size(None, 500)]  # all of it, except in a quick test run
vocabulary = text.Vocabulary.fit(train.texts, size=2_000)

keras.utils.set_random_seed(0)
model = keras.Sequential(
    [
        keras.Input(shape=(None,), dtype="int32"),
        keras.layers.Embedding(len(vocabulary), 16, mask_zero=True),
        keras.layers.LSTM(8),
        keras.layers.Dense(1, activation="sigmoid"),
    ]
)
model.compile(keras.optimizers.Adam(3e-3), "binary_crossentropy", metrics=["accuracy"])
history = training.fit(
    model,
    vocabulary.encode(train.texts, length=100),
    train.labels,
    batch_size=64,
    epochs=course.size(4, 1),
    validation_data=(vocabulary.encode(reviews.validation.texts, 100), reviews.validation.labels),
)

# %% tags=["quote"]
lstm_accuracy = history.history["val_accuracy"][-1]

# %% [markdown]
r"""
`bptt.gates` shows what goes on inside any Keras LSTM or GRU. We take the shortest validation review that has both *good* and *bad* in it. First, the cell state: one row per unit, and one column per word.
"""

# %%
mixed = (
    review for review in reviews.validation.texts if {"good", "bad"} <= set(text.tokenize(review))
)
review = min(mixed, key=len)
print(review)

ids = vocabulary.encode([review])  # (1, steps)
words = [vocabulary.tokens[i] for i in ids[0]]
inside = {name: values[0] for name, values in bptt.gates(model, ids).items()}  # (steps, 8) each

plots.grid(inside["cell"].T, columns=words, scale="cell state", ylabel="unit")

# %% [markdown]
r"""
And here is the inside of the unit that ends with the largest cell state. Gates run from 0 to 1, and the other two rows may be negative.
"""

# %%
unit = np.abs(inside["cell"][-1]).argmax()
names = ["forget", "input", "output", "candidate", "cell"]
values = np.array([inside[name][:, unit] for name in names])[:, -14:]  # the last 14 words

plots.grid(values, names, words[-14:], cells=np.char.mod("%.2f", values), title=f"Unit {unit}")

# %% tags=["quote"]
_worst = words.index("worst") if "worst" in words else 0  # a quick run may not know it
let_in, candidate = inside["input"][_worst, unit], inside["candidate"][_worst, unit]
kept_after = inside["forget"][_worst + 1 :, unit].min()

# %% [markdown]
r"""
In the first picture, most words hardly move the cell state. At *bad*, nearly all units change sign. At *worst* they all jump, and then most of them **hold their values** through the remaining words, which say nothing new. That is the memory at work.

The second picture shows how, and you can check each column by hand: cell = forget × the cell before + input × candidate. At *worst* the input gate opens fully, and lets in a candidate of {{ candidate:.2f }}. After that the forget gate stays above {{ int(10 * kept_after) / 10 }}, so most of the value survives each step, and smaller candidates top it up.

On ordinary words, the gates are not the clean switches of our story: they stay part open. For summing up evidence, that is enough. Notice, too, that the eight units do much the same thing, up to their sign. This task asks only one question.

## How far does the gradient reach now?

Along the blue line, the gradient is multiplied at each step only by the forget gate (in a GRU, the update gate). Compare this with the product of matrices in lesson 05:

$$\delta c_{t-d} = \delta c_t \odot f_t \odot f_{t-1} \odot \dots \odot f_{t-d+1} \; + \; \text{what returns through } h \qquad \text{each: (units,)}$$

So everything depends on how open that gate is. Before training, a gate is about $\sigma(b)$, where $b$ is its bias. Keras starts an LSTM's forget bias at 1, which gives 0.73, and a GRU's biases at 0, which gives 0.5.

We can choose otherwise. With a gate of $T / (T + 1)$, over a third of a memory is left after $T$ steps. That takes a bias of $\log T$:

<!-- holds: let_in > 0.95 and kept_after > 0.7 -->
"""

# %%
course.show_source(layers.remember_longer)

# %% [markdown]
r"""
> **Predict first.** We measure the gradient 100 steps back in untrained layers. With Keras's default biases, will the LSTM and the GRU do much better than the SimpleRNN?
"""

# %%
contestants = {
    "SimpleRNN": ("SimpleRNN", False),
    "LSTM": ("LSTM", False),
    "GRU": ("GRU", False),
    "LSTM, long memory": ("LSTM", True),
    "GRU, long memory": ("GRU", True),
}
sequences, _ = datasets.recall(32, gap=100)  # (32, 101, 8): the task of the next section

reach = {}
for name, (kind, long_memory) in contestants.items():
    layer = getattr(keras.layers, kind)(16)
    untrained = keras.Sequential([keras.Input(shape=(101, 8)), layer, keras.layers.Dense(1)])
    if long_memory:
        layers.remember_longer(layer, steps=100)
    sizes = bptt.gradient_by_distance(untrained, sequences)
    reach[name] = sizes / sizes[0]

plots.lines(
    np.arange(101),
    reach,
    yscale="log",
    xlabel="steps back from the end",
    ylabel="gradient, relative to the last step's",
)

# %% tags=["quote"]
left = {name: sizes[-1] for name, sizes in reach.items()}
opened = min(left["LSTM, long memory"], left["GRU, long memory"])

# %% [markdown]
r"""
No. **As Keras starts them, the gated layers lose the gradient at least as fast as the SimpleRNN**, and the GRU much faster: a half-open gate, a hundred times over, lets nothing through. (The curves end above $0.73^{100}$ and $0.5^{100}$, because some gradient also returns through $h$.) With the gates opened, {{ opened:.0% }} or more of the gradient is still there after 100 steps. The architecture provides a path, and the biases decide whether it starts out open.

## A long gap

Does that decide what can be learned? In the recall task, a sequence begins with one of four keys. Then comes a gap filled with random other symbols, and at the end the network must name the key. Guessing gets 0.25.

<!-- holds: left["GRU"] < left["LSTM"] / 100 and left["LSTM"] < 3 * left["SimpleRNN"] -->
<!-- holds: opened > 0.03 -->
"""

# %%
example, key = datasets.recall(1, gap=20)

symbols = [*(f"key {letter}" for letter in "ABCD"), *(f"other {number}" for number in range(1, 5))]
plots.grid(example[0].T, rows=symbols, xlabel="step", title=f"The answer is {symbols[key[0]]}")

# %% [markdown]
r"""
Each contestant has 16 units, and gets the same 600 updates, with clipping. Here is a gap of 100, live:
"""

# %%
gap, epochs = course.size((100, 12), (3, 1))
plots.bars(
    {
        name: bptt.recall_accuracy(kind, gap, long_memory=long_memory, epochs=epochs)
        for name, (kind, long_memory) in contestants.items()
    },
    xlabel=f"accuracy after a gap of {gap} (chance: 0.25)",
)

# %% [markdown]
r"""
One seed and one gap are thin evidence. Here is a recorded sweep over gaps, with three seeds each, as a table and as a figure. Its lines are the median, and its bands span all three seeds.
"""

# %%
table = course.recorded("recall")
table

# %% tags=["quote"]
at_5, at_20, at_60, at_150 = (table[column] for column in table.columns)

# %%
gaps = [int(column.removeprefix("gap ")) for column in table.columns]

plots.lines(
    gaps,
    {name: np.transpose(row.tolist()) for name, row in table.iterrows()},
    level=0.25,
    xticks=gaps,
    xlabel="gap",
    ylabel="accuracy on new sequences",
)

# %% [markdown]
r"""
The two long-memory lines lie on top of each other: every seed is perfect at every gap. Every layer manages a gap of 5, and most runs manage 20. At 60, with the default biases, the GRU fails with every seed and the LSTM with two of three. The SimpleRNN does best: one seed is perfect, and two get half of the answers right. At 150, all three are at chance with every seed.

So the usual claim that LSTMs solve long gaps needs its second half: *if their gates start open*. Here that took a forget or update bias of the logarithm of the gap, and for the LSTM the opposite bias on the input gate. On text you can often do without, because nearby words supply a gradient from which the gates learn to open bit by bit. The recall task offers no such stepping stones.

## Exercises

**1. Count a GRU.** Return the number of parameters of `keras.layers.GRU(units)` on vectors of `inputs` numbers, by arithmetic.

<!-- holds: all(min(at[name]) == 1 for at in (at_20, at_60, at_150) for name in at if "long" in name) -->
<!-- holds: min(map(min, at_5.values())) == 1 -->
<!-- holds: max(at_60["GRU"]) < 0.3 and sorted(at_60["LSTM"])[1] < 0.3 and max(at_60["LSTM"]) == 1 -->
<!-- holds: [round(2 * each) for each in sorted(at_60["SimpleRNN"])] == [1, 1, 2] -->
<!-- holds: max(at_150["SimpleRNN"] + at_150["LSTM"] + at_150["GRU"]) < 0.3 -->
"""

# %% exercise="07-count"

# %% [markdown]
r"""
**2. The heart of the LSTM.** You get the four blocks' sums *before* their activations, and the old cell state, each of shape (batch, units). Return the new `(h, c)`, in NumPy.
"""

# %% exercise="07-update"

# %% [markdown]
r"""
**3. Design a memory.** An LSTM unit writes nothing, and its forget gate depends on its bias alone. Return the bias with which exactly half of the cell state is left after `steps` steps.
"""

# %% exercise="07-half-life"

# %% [markdown]
r"""
**4. A whole GRU.** Return the new state of Keras's default GRU without biases, in NumPy. `x` is (batch, inputs) and `h` (batch, units). `W_x` is (inputs, 3 × units) and `W_h` (units, 3 × units), each with its blocks in the order $z$, $r$, $g$.
"""

# %% exercise="07-gru"

# %% [markdown]
r"""
**To think about.** An LSTM can keep its old memory *and* add to it. Can a GRU? Which of the two could count how often a word occurs, however long the text?

## Summary

- Gates are learned valves. They give the state a path on which it is scaled and added to, rather than rewritten.
- The LSTM has a private cell state and three gates: $c_t = f \odot c_{t-1} + i \odot g$. The GRU has one state and two gates.
- The gradient lasts as long as the forget or update gate stays near 1.
- Gates make a long memory possible, not automatic. For long gaps, start them open.

## Sources

- Hochreiter and Schmidhuber (1997). *Long Short-Term Memory.* Neural Computation.
- Gers, Schmidhuber and Cummins (2000). *Learning to Forget: Continual Prediction with LSTM.* Neural Computation. The forget gate.
- Cho and colleagues (2014). *Learning Phrase Representations using RNN Encoder-Decoder for Statistical Machine Translation.* EMNLP. The GRU.
- Tallec and Ollivier (2018). *Can Recurrent Neural Networks Warp Time?* ICLR. Gate biases set from the length of the gap; `remember_longer` is a simplified form.
- Maas and colleagues (2011). *Learning Word Vectors for Sentiment Analysis.* ACL. The IMDB reviews, one of which is quoted above.
"""
