# ---
# jupyter:
#   accelerator: GPU
# ---

# %% [markdown]
r"""
# 08 · Stacking and dropout

A gated layer can remember more than a SimpleRNN. The tempting next step is to make it bigger and deeper. **What does a larger recurrent network buy, and how do we keep it from learning its training set by heart?**

After this lesson you will be able to

- recognise overfitting in a pair of curves, and slow it down with dropout;
- tell `dropout` from `recurrent_dropout`, and measure what each costs on your own hardware;
- turn on a GPU, and keep its fast recurrent code in use;
- stack recurrent layers, and judge whether it helped.

We use the two gated layers of lesson 07, `LSTM` and `GRU`. Either one takes the place of `SimpleRNN` with no other change. Inside, an LSTM has four blocks of weights where a SimpleRNN has one, and a GRU has three.
"""

# %% id="setup"
import course

course.setup(seed=0)

from time import perf_counter

import keras
import numpy as np
import pandas as pd

from course import datasets, params, plots, text, training

# %% [markdown]
r"""
Every model of this lesson is an embedding, one or more layers, and a sigmoid, so we write that once. We use the textbook's data: a random split into 20,000 and 5,000 reviews, and the last 100 tokens of each, padded on the left.
"""

# %%
reviews = datasets.imdb(textbook=True)


def encode(part, vocabulary):
    part = part[: course.size(None, 256)]  # all of it, except in a quick test run
    return vocabulary.encode(part.texts, length=100, padding="pre"), part.labels


def classifier(size, layers, learning_rate):
    model = keras.Sequential(
        [
            keras.Input(shape=(100,), dtype="int32"),
            keras.layers.Embedding(size, 16),
            *layers,
            keras.layers.Dense(1, activation="sigmoid"),
        ]
    )
    optimizer = keras.optimizers.RMSprop(learning_rate)
    model.compile(optimizer, loss="binary_crossentropy", metrics=["accuracy"])
    return model


# %% [markdown]
r"""
## Overfitting

A model **overfits** (과대적합) when it goes on improving on its training set by learning things that are true of that set alone. To see it clearly, we invite it: only 4,000 reviews, but 5,000 words and 32 units, which makes over 20 parameters for every review.
"""

# %%
few = reviews.train[:4_000]
wide_vocabulary = text.Vocabulary.fit(few.texts, size=5_000)
few_train, few_validation = (
    encode(few, wide_vocabulary),
    encode(reviews.validation, wide_vocabulary),
)


def train_on_few(layers):
    keras.utils.set_random_seed(0)
    model = classifier(len(wide_vocabulary), layers, learning_rate=1e-3)
    epochs = course.size(15, 1)
    return training.fit(model, *few_train, 64, epochs, validation_data=few_validation)


without_dropout = train_on_few([keras.layers.LSTM(32)])
plots.curves(without_dropout)

# %% tags=["quote"]
plain_run = without_dropout.history
best_epoch = np.argmin(plain_run["val_loss"]) + 1

# %% [markdown]
r"""
The best moment comes after only {{ best_epoch }} epochs. From then on the training loss heads for zero while the validation loss climbs. Notice that the validation *accuracy* hardly moves. The model is not wrong more often; it is wrong with more confidence, and the loss punishes that. This is why we watch the loss.

## Dropout

**Dropout** (드롭아웃) makes memorising harder. At each training step it sets a random share $r$ of a layer's inputs to zero, so the network cannot lean on any one of them. The survivors are scaled up, which keeps the average the same, and so nothing needs to change when we predict with dropout switched off:

$$\tilde{x}_t = \frac{m \odot x_t}{1 - r}, \qquad m_j = \begin{cases} 0 & \text{with probability } r \\ 1 & \text{otherwise} \end{cases} \qquad x_t, m: (\text{features},)$$

Here $\odot$ multiplies element by element. Notice that $m$ has no index $t$. A recurrent layer draws one mask for each review and keeps it at all steps, so that one and the same thinned network reads the whole review.

A recurrent layer has two inputs, the word and its own state, so it has two kinds of dropout:

<!-- holds: plain_run["val_loss"][-1] > 1.2 * min(plain_run["val_loss"]) -->
<!-- holds: max(plain_run["val_accuracy"]) - plain_run["val_accuracy"][-1] < 0.03 -->
"""

# %%
plots.diagrams.unrolled(["not", "a", "bad", "film"], ["LSTM"], dropout=True)

# %% [markdown]
r"""
`dropout` masks $x_t$. `recurrent_dropout` masks $h_{t-1}$ where it enters the gates and the candidate. The cell state, the blue line of lesson 07, is never cut.

> **Predict first.** We train the same model with `dropout=0.5`. What happens to the *training* loss? And to the validation loss in the last epochs?
"""

# %%
with_dropout = train_on_few([keras.layers.LSTM(32, dropout=0.5)])

for name, run in (("no dropout", without_dropout), ("dropout 0.5", with_dropout)):
    loss, accuracy = run.history["val_loss"], run.history["val_accuracy"]
    print(f"{name:<12} validation loss: lowest {min(loss):.3f}, last {loss[-1]:.3f};", end=" ")
    print(f"best accuracy {max(accuracy):.3f}")

plots.curves({"no dropout": without_dropout, "dropout 0.5": with_dropout})

# %% tags=["quote"]
dropout_run = with_dropout.history

# %% [markdown]
r"""
With dropout the training loss is higher throughout, since the network is working with half of its input. The validation loss stays low for a few epochs longer, and ends lower. But the best loss and the best accuracy of the two runs are almost the same. In this run **dropout delays overfitting; it does not make a better model** than early stopping would have kept anyway. What this model lacks is data.

## What does dropout cost?

Let us time a training step, on whatever device you have. We call plain `fit`, and time only its second epoch, because the first includes Keras's one-off preparation.

<!-- holds: dropout_run["val_loss"][-1] < plain_run["val_loss"][-1] -->
<!-- holds: abs(min(dropout_run["val_loss"]) - min(plain_run["val_loss"])) < 0.015 -->
<!-- holds: abs(max(dropout_run["val_accuracy"]) - max(plain_run["val_accuracy"])) < 0.011 -->
"""


# %%
def milliseconds_per_batch(layer):
    model = classifier(len(wide_vocabulary), [layer], learning_rate=1e-3)
    x, y = (array[: course.size(2_560, 64)] for array in few_train)
    times = []
    clock = keras.callbacks.LambdaCallback(
        on_train_batch_end=lambda batch, logs: times.append(perf_counter())
    )
    model.fit(x, y, batch_size=32, epochs=2, callbacks=[clock], verbose=0)
    return 1000 * np.median(np.diff(times[len(times) // 2 :]))


plots.bars(
    {
        "no dropout": milliseconds_per_batch(keras.layers.LSTM(32)),
        "dropout": milliseconds_per_batch(keras.layers.LSTM(32, dropout=0.3)),
        "recurrent_dropout": milliseconds_per_batch(keras.layers.LSTM(32, recurrent_dropout=0.3)),
    },
    xlabel=f"milliseconds per batch of 32 on this {training.device()}",
)

# %% tags=["quote"]
plain_ms, dropout_ms, recurrent_ms = above.bars

# %% [markdown]
r"""
In the stored run, on a CPU, a step takes {{ dropout_ms / plain_ms:.1f }} times as long with `dropout` as without, and {{ recurrent_ms / plain_ms:.1f }} times as long with `recurrent_dropout`. Keras then computes the four blocks one by one, in place of one large matrix product. On a GPU there is a further reason for a gap.

### cuDNN

On an NVIDIA GPU, Keras hands a whole LSTM or GRU layer to **cuDNN**, a library with one heavily tuned routine for all the time steps. That routine computes the standard equations and no others. Keras uses it only if

- the activations are the default `tanh` and `sigmoid`, with biases;
- `unroll` is `False`, the default, which keeps the steps as a loop;
- `recurrent_dropout` is 0;
- a GRU has `reset_after=True`, the default;
- any mask belongs to padding on the right, and no row is empty.

With `recurrent_dropout`, Keras falls back to a general loop, one step at a time. You will read that it "turns off the GPU". It does not: the loop still runs on the GPU, but without cuDNN, and you should expect it to be much slower. `SimpleRNN` has no cuDNN routine at all. The last condition is the harshest: on TensorFlow, a left-padded *mask* works on your laptop, and stops with an error on a GPU.

`training.cudnn_obstacles` goes through this list for each layer of a model of yours, and needs no GPU to do so. Give it a batch of ids too, and it checks the padding.

<!-- holds: 1.3 * max(plain_ms, dropout_ms) < recurrent_ms -->
"""

# %% tags=["nbval-check-output"]
for option in ({"dropout": 0.3}, {"recurrent_dropout": 0.3}, {"activation": "relu"}):
    model = classifier(500, [keras.layers.LSTM(32, name="reader", **option)], 1e-3)
    print(f"{option!s:<28}", training.cudnn_obstacles(model))

# %% [markdown]
r"""
### Turning on a GPU in Colab

1. Choose **Runtime → Change runtime type** (런타임 → 런타임 유형 변경), pick a GPU, and save.
2. The runtime restarts, so run the notebook again from the top. The set-up cell should now say `using the GPU`.
3. Run the timing cell above, and compare.

Free GPUs are rationed, and Colab may refuse you one, especially when a whole class asks at once. In that case choose to connect without a GPU and carry on: **every lesson is made to run on two CPU cores**, and the stored outputs come from such a run. Close other Colab sessions, and try again later. We have not timed these lessons on a GPU. Do not expect much of one for models as small as these, in which each step waits for the one before.

## Stacking

Dense networks gain from depth, and recurrent layers can be **stacked** (쌓기) too. The second layer reads the states of the first, just as the first reads the embeddings:

$$h^{(1)}_t = \text{LSTM}_1\big(x_t,\; h^{(1)}_{t-1}\big), \qquad h^{(2)}_t = \text{LSTM}_2\big(h^{(1)}_t,\; h^{(2)}_{t-1}\big), \qquad x_t: (16,), \;\; h^{(1)}_t, h^{(2)}_t: (8,)$$

(Each LSTM also carries its own cell state, which stays inside the layer.)
"""

# %%
plots.diagrams.unrolled(["not", "a", "bad", "film"], ["LSTM, return_sequences", "LSTM"])

# %% [markdown]
r"""
The second layer needs an input at every step, but by default a recurrent layer returns only its last state. `return_sequences=True` makes it return them all. Every recurrent layer but the top one needs it. (So does the top one, if the next layer reads every step, as in lesson 09.)
"""

# %% tags=["nbval-check-output"]
embedded = keras.Input(shape=(100, 16))
last_state = keras.layers.LSTM(8)(embedded)
every_state = keras.layers.LSTM(8, return_sequences=True)(embedded)

print("default:         ", last_state.shape)
print("return_sequences:", every_state.shape)

# %% [markdown]
r"""
If you forget, the next layer complains that it `expected ndim=3, found ndim=2`: the time axis is missing.

Here are the textbook's two most advanced models. The GRU has the same job with three blocks instead of four. In Keras each of its blocks has *two* bias vectors, which is why it has 624 parameters, and not the 600 that many books work out.
"""

# %% tags=["nbval-check-output"]
vocabulary = text.Vocabulary.fit(reviews.train.texts, size=500)

keras.utils.set_random_seed(0)
stacked = classifier(
    len(vocabulary),
    [
        keras.layers.LSTM(8, dropout=0.3, return_sequences=True),
        keras.layers.LSTM(8, dropout=0.3),
    ],
    learning_rate=1e-4,
)
gru = classifier(len(vocabulary), [keras.layers.GRU(8)], learning_rate=1e-4)

print(params.explain(stacked))
print()
print(params.explain(gru))

# %% [markdown]
r"""
> **Predict first.** The stack has two layers and about twice the recurrent weights of the GRU. By how much will it win: 5 points of accuracy, 2, or less than 1?

We train both as the textbook does: 500 words, all 20,000 reviews, a small learning rate, and early stopping. This is the longest cell of the lesson, about two minutes on a CPU.
"""

# %%
train, validation = encode(reviews.train, vocabulary), encode(reviews.validation, vocabulary)

runs = {
    name: training.fit(
        model, *train, 64, course.size(100, 1), validation_data=validation, patience=3
    )
    for name, model in (("Two LSTMs, dropout 0.3", stacked), ("GRU", gru))
}
plots.curves(runs)

# %% [markdown]
r"""
Training all six of the textbook's models would take too long for a class, so here are recorded runs of them, with three seeds each, and our two live results beside it.
"""

# %%
table = course.recorded("textbook")[["parameters", "book's accuracy", "accuracy", "by seed"]]
live = {
    name: round(run.history["val_accuracy"][np.argmin(run.history["val_loss"])], 3)
    for name, run in runs.items()
}
table = table.rename(columns={"accuracy": "recorded"}).assign(live=pd.Series(live, dtype=object))
table.fillna("")

# %% tags=["quote"]
live_stack, live_gru = live.values()
error_bar = 1.96 * np.sqrt(live_gru * (1 - live_gru) / len(reviews.validation))
recorded, gru_epochs = table["recorded"].tolist(), len(runs["GRU"].epoch)
by_seed = np.array([row.split(", ") for row in table["by seed"]], float)
worst_run, *other_simple_runs = np.sort(by_seed[:2], axis=None)

# %% [markdown]
r"""
The stack does not win. It learns sooner, but stops at about {{ live_stack:.2f }}, while the single GRU creeps on to {{ live_gru:.2f }} for as long as we let it. With 5,000 validation reviews the error bar is ±{{ error_bar:.3f }}, and another seed moves the stack's score by as much, so the four gated models cannot be ranked.

The two SimpleRNNs come last, here as in the book. Five of their six runs are only a point or two behind. The sixth stopped at {{ worst_run:.2f }}, hardly better than guessing, and drags its mean down. No gated run failed like that, and a single seed would most likely have hidden it.

Our two live models differ in more than depth, and the stack's noisier validation loss sets off early stopping sooner. For depth alone, compare the two rows with dropout 0.3: the second layer adds nothing.

That run apart, why do six such different models end so close together? Because they share a bottleneck. In lesson 01, a logistic regression got {{ lesson01.last_100:.2f }} from these 500 words and 100 tokens, and {{ lesson01.whole:.3f }} as soon as it saw whole reviews. No amount of depth can read words that preprocessing has thrown away.

## Exercises

**1. Count a stack.** Return the number of parameters in LSTM layers of the sizes in the list `units`, stacked on vectors of `inputs` numbers. Count the LSTM layers only, and use arithmetic.

<!-- holds: live_stack < live_gru and gru_epochs == 100 -->
<!-- holds: max(recorded[2:]) - min(recorded[2:]) < error_bar -->
<!-- holds: worst_run < 0.6 and min(other_simple_runs) > max(recorded) - 0.025 and min(map(min, by_seed[2:])) > 0.78 -->
<!-- holds: max(recorded[:2]) < min(recorded[2:]) and recorded[4] <= recorded[3] -->
"""

# %% exercise="08-count"

# %% [markdown]
r"""
**2. Build a stack of any depth.** Return a model like this lesson's (100 ids, `Embedding(500, 16)`, one sigmoid) with one GRU for each size in the list `units`. Give each GRU dropout at `rate`, of the kind that keeps cuDNN in use. Don't train it.
"""

# %% exercise="08-stack"

# %% [markdown]
r"""
**3. Dropout for sequences.** Write the dropout equation in NumPy. `x` has shape (batch, steps, features). Each text gets a mask of its own, which stays the same at all its steps. `rng.random(shape)` gives uniform numbers between 0 and 1.
"""

# %% exercise="08-dropout"

# %% [markdown]
r"""
**To think about.** With dropout, the training loss can be *higher* than the validation loss in the same epoch. Give two reasons. (When during the epoch is each of them measured, and with which network?)

## Summary

- Overfitting shows as a validation loss that rises while the training loss falls. Dropout slows it down, and early stopping catches the best moment.
- `dropout` thins out a layer's input, and `recurrent_dropout` what its gates see of the state. The second rules out cuDNN, though not the GPU.
- To stack recurrent layers, set `return_sequences=True` on all but the top one.
- Depth is no cure for a model that cannot see the evidence. Compare any gain with the error bar.

Lesson 09 lifts the real limits: more words, and the whole review.

## Sources

- Srivastava, Hinton, Krizhevsky, Sutskever and Salakhutdinov (2014). *Dropout: A Simple Way to Prevent Neural Networks from Overfitting.* JMLR.
- Gal and Ghahramani (2016). *A Theoretically Grounded Application of Dropout in Recurrent Neural Networks.* NeurIPS. One mask for all time steps.
- Graves, Mohamed and Hinton (2013). *Speech Recognition with Deep Recurrent Neural Networks.* ICASSP. Stacked LSTMs.
- Appleyard, Kočiský and Blunsom (2016). *Optimizing Performance of Recurrent Neural Networks on GPUs.* The ideas in cuDNN's routine.
- Haesun Park (2020). *혼자 공부하는 머신러닝+딥러닝*, chapter 9. The six models, and the book's accuracies.
- Maas and colleagues (2011). *Learning Word Vectors for Sentiment Analysis.* ACL. The IMDB reviews.
"""
