# ---
# jupyter:
#   accelerator: GPU
# ---

# %% [markdown]
r"""
# 06 · A SimpleRNN reads reviews

**Can a network with eight numbers of memory read a film review, one word at a time, and tell whether the writer liked the film?**

After this lesson you will be able to

- build, train and save a recurrent classifier in plain Keras;
- read its learning curves, and stop training at the right time;
- recognise the most common silent failure of recurrent models, and repair it with one argument;
- watch a model change its mind, word by word.
"""

# %% id="setup"
import course

course.setup(seed=0)

import tempfile
from pathlib import Path

import keras
import numpy as np

from course import datasets, params, plots, sentiment, storage, text, training

# %% [markdown]
r"""
## The data

As in lesson 01: real IMDB reviews, labelled 1 for positive and 0 for negative, turned into ids with a vocabulary of 500. We keep the last 100 tokens of each review. Shorter ones are padded on the *left* for now; you will see why.
"""

# %% tags=["nbval-check-output"]
reviews = datasets.imdb()
vocabulary = text.Vocabulary.fit(reviews.train.texts, size=500)


def encode(part, length, padding):
    return vocabulary.encode(part.texts, length, padding), part.labels


validation = encode(reviews.validation, 100, "pre")
print("ids:", validation[0].shape, " labels:", validation[1].shape)
print(f"\nlabel {validation[1][0]}: ... {vocabulary.decode(validation[0][0, -30:])}")

# %% [markdown]
r"""
That is what the network gets to see. Could you tell the label from it?

## The model

The network has three layers. An embedding turns the id at step $t$ into a vector $x_t$. A **recurrent layer** (순환층) combines that vector with its own hidden state from the step before. After the last step $T$, a dense layer with a sigmoid, $\sigma$, turns the state into a probability.

$$
\begin{aligned}
x_t &= E[\text{id}_t] && E: (500, 16) \\
h_t &= \tanh(x_t W_{xh} + h_{t-1} W_{hh} + b_h), \quad h_0 = 0 \qquad && W_{xh}: (16, 8), \;\; W_{hh}: (8, 8) \\
p &= \sigma(h_T W_{hy} + b_y) && W_{hy}: (8, 1)
\end{aligned}
$$
"""

# %%
plots.diagrams.unrolled(["not", "a", "bad", "film"], ["SimpleRNN(8)"])

# %% [markdown]
r"""
The blue boxes are one layer at four moments, with the same weights each time. The state passes from word to word *within* a review. Every review starts again from zero, so nothing passes from one review to the next.

In Keras, that is three lines and the shape of the input:
"""

# %% tags=["nbval-check-output"]
model = keras.Sequential(
    [
        keras.Input(shape=(100,), dtype="int32"),
        keras.layers.Embedding(len(vocabulary), 16),
        keras.layers.SimpleRNN(8),
        keras.layers.Dense(1, activation="sigmoid"),
    ]
)
for layer in model.layers:
    print(f"{type(layer).__name__:<10} gives {layer.output.shape}")
print()
print(params.explain(model))

# %% [markdown]
r"""
`None` is the size of the batch. Two things are worth a second look.

**There is no `Flatten`.** A dense layer needs one vector per review, and `Flatten` would make one by laying the 100 embeddings end to end. Here the recurrent layer has already done that job: it takes (100, 16) and returns only its last state, (8,). Flattening the embeddings instead would give each of the 100 positions its own weights, so that *awful* at position 17 would teach the model nothing about *awful* at position 18.

**The length, 100, is nowhere in the arithmetic.** The same 200 recurrent weights would read a review of any length. Nearly all the parameters are in the embedding.

## Training

For a label $y^*$ and a predicted probability $p$, the loss is the **binary cross-entropy** (이진 교차 엔트로피)

$$L = -\,y^* \log p - (1 - y^*) \log (1 - p).$$

A model that always says 0.5 has a loss of $\log 2 = 0.693$. Remember that number: a loss that sits there means that nothing is being learned.

We don't know how many **epochs** (에포크), or passes over the data, are right. So we allow plenty, and add **early stopping** (조기 종료): when the validation loss has not improved for three epochs, stop, and go back to the best weights. The optimizer, RMSprop, is gradient descent that divides each weight's step by the recent size of its gradient. Our learning rate is lower than its default of 0.001, because a SimpleRNN trains erratically with large steps.
"""

# %%
train = reviews.train[: course.size(None, 500)]  # all of it, except in a quick test run

model.compile(
    optimizer=keras.optimizers.RMSprop(learning_rate=3e-4),
    loss="binary_crossentropy",
    metrics=["accuracy"],
)
history = model.fit(
    *encode(train, 100, "pre"),
    batch_size=64,
    epochs=course.size(30, 2),
    validation_data=validation,
    callbacks=[keras.callbacks.EarlyStopping(patience=3, restore_best_weights=True)],
    verbose=2,
)

# %% tags=["quote"]
best_epoch = np.argmin(history.history["val_loss"]) + 1
short_reader = history.history["val_accuracy"][best_epoch - 1]
epochs_run = len(history.epoch)

# %%
plots.curves(history)

# %% [markdown]
r"""
Read the left panel first. Both losses start near 0.693 and fall together. After a few epochs they part, and after epoch {{ best_epoch }} the validation loss falls no further, while the training loss goes on down. From there on, the model is learning things that are true only of its training reviews. That is overfitting, the subject of lesson 08. The dot marks the epoch whose weights were put back.

We have made our choices, so we may now look at the test set, once.

<!-- holds: epochs_run == best_epoch + 3 -->
"""

# %%
_, accuracy = model.evaluate(*encode(reviews.test, 100, "pre"), verbose=0)
margin = 1.96 * np.sqrt(accuracy * (1 - accuracy) / len(reviews.test))
print(f"IMDB test accuracy: {accuracy:.3f} ± {margin:.3f}")

# %% tags=["quote"]
on_test = accuracy

# %% [markdown]
r"""
The ± is an error bar: with another 2,500 reviews, the score could well differ by that much. So eight numbers of memory and 500 words get about three reviews in four right. That is far better than guessing. But on the validation set this model has about {{ short_reader:.2f }}, and the plain average of lesson 02 had {{ lesson02.averaged:.2f }}. Being able to use word order is not the same as gaining from it.

## Padding on the wrong side

Let us give the model more to read: 500 tokens instead of 100. And let us pad on the right, as many tools do by default.

> **Predict first.** The model now sees nearly every review whole. Will its accuracy go up, stay the same, or go down?

For the rest of the lesson we train with `training.fit(model, ...)`, the quicker form of `model.fit(...)` that you met in lesson 04. Its `patience=3` is short for the callback above.

<!-- holds: 0.73 < on_test < 0.78 -->
<!-- holds: short_reader <= lesson02.averaged -->
"""

# %%
long_train, long_validation = encode(train, 500, "post"), encode(reviews.validation, 500, "post")
print(f"{(long_train[0][:, -1] == 0).mean():.0%} of the rows end in padding")


def train_reader(mask_zero):
    keras.utils.set_random_seed(0)  # both readers start from the same weights
    reader = keras.Sequential(
        [
            keras.Input(shape=(None,), dtype="int32"),  # any length
            keras.layers.Embedding(len(vocabulary), 16, mask_zero=mask_zero),
            keras.layers.SimpleRNN(8),
            keras.layers.Dense(1, activation="sigmoid"),
        ]
    )
    reader.compile(keras.optimizers.RMSprop(3e-4), "binary_crossentropy", metrics=["accuracy"])
    history = training.fit(
        reader,
        *long_train,
        batch_size=64,
        epochs=course.size(12, 1),
        validation_data=long_validation,
        patience=3,
    )
    return reader, history


unmasked, unmasked_history = train_reader(mask_zero=False)

# %% tags=["quote"]
unmasked_losses = unmasked_history.history["val_loss"]
typical_padding = np.median((long_train[0] == 0).sum(axis=1))

# %% [markdown]
r"""
There is no error and no warning, and the model has learned nothing: its losses stay near 0.693 until early stopping gives up. To the network, id 0 is a word like any other. After a typical review it reads that word some {{ round(typical_padding, -2):.0f }} times, and each reading overwrites a little more of the state. By the time it is asked for its answer, the review has been washed out.

A **mask** tells the layer to skip those steps and hand the state on unchanged:

$$h_t = \begin{cases} \tanh(x_t W_{xh} + h_{t-1} W_{hh} + b_h) & \text{if } \text{id}_t \ne 0 \\ h_{t-1} & \text{if } \text{id}_t = 0 \end{cases}$$

`mask_zero=True` makes the embedding layer compute the mask, and Keras passes it on to the layers above.

<!-- holds: min(unmasked_losses) > 0.68 and len(unmasked_losses) < 12 -->
"""

# %%
masked, masked_history = train_reader(mask_zero=True)

plots.curves({"no mask": unmasked_history, "mask": masked_history})

# %% tags=["quote"]
long_reader, long_epochs = masked_history.history["val_accuracy"][-1], len(masked_history.epoch)

# %% [markdown]
r"""
The same data, the same starting weights, one argument: from coin-tossing to about {{ long_reader:.2f }}. The 100-token model had a validation accuracy of about {{ short_reader:.2f }}. With one seed each, that gap is a hint and no more; and this run reached our limit of 12 epochs before early stopping ended it.

You don't have to train for minutes to catch this bug. Padding carries no information, so it must not change the answer. Test that on any model that you build:

<!-- holds: 0 < long_reader - short_reader < 0.035 and long_epochs == 12 -->
"""

# %%
print(f"{'padding':>8}{'no mask':>10}{'mask':>8}")
for zeros in (0, 5, 50):
    ids = vocabulary.encode(["One of the best films, I loved it"], length=9 + zeros)
    without_mask, with_mask = unmasked.predict_on_batch(ids), masked.predict_on_batch(ids)
    print(f"{zeros:>8}{without_mask.item():>10.3f}{with_mask.item():>8.3f}")

# %% [markdown]
r"""
## The opinion, word by word

The dense layer is trained on the last state only, but nothing stops us from asking it earlier: what would the model have said if the review had ended here?
"""

# %%
review = "The story is boring and the acting is bad, but the music is great and I loved the ending"

tokens, chances = sentiment.word_by_word(masked, vocabulary, review)
plots.opinion(tokens, chances)

# %% tags=["quote"]
opinion = dict(zip(tokens, chances, strict=True))

# %% [markdown]
r"""
The opinion sinks after *boring* and again at *bad*, stays low through the neutral words, and climbs with *great* and *loved*. It does not always move on the word itself: *boring* shows most one step later, because a word can first change a part of the state that the dense layer does not look at.

The same numbers can colour the text itself: orange for negative, blue for positive, and grey until the first word that the model knows. Here is the shortest validation review of each class, the negative one first.

<!-- holds: opinion["bad"] < 0.5 < opinion["ending"] -->
"""

# %%
from IPython.display import display

for label in (0, 1):  # a negative review, then a positive one
    of_class = reviews.validation[reviews.validation.labels == label]
    shortest = min(of_class.texts, key=len)
    display(plots.coloured_text(*sentiment.word_by_word(masked, vocabulary, shortest)))

# %% tags=["quote"]
_negative = min(reviews.validation[reviews.validation.labels == 0].texts, key=len)
of_the_negative = sentiment.word_by_word(masked, vocabulary, _negative)[1][-1]

# %% [markdown]
r"""
The model gets the first one wrong: it leans faintly negative at *not had too many good*, and turns positive at *especially*. It never sees the joke, for we colour the words as they were written, and *designed*, *yellow* and *filters* are all `<unk>` to it. Now try to fool it yourself. Does it understand *not good*? What does it do with words outside its 500? (The box needs a running notebook.)

<!-- holds: of_the_negative > 0.5 -->
"""

# %% tags=["widget"]
plots.try_box(lambda typed: sentiment.word_by_word(masked, vocabulary, typed), "It was not good")

# %% [markdown]
r"""
## Saving

`model.save` writes the layers and their weights to one `.keras` file. That is only half of the classifier: the weights were learned for *these* ids, so the vocabulary has to be kept too. We use a temporary folder here; use one of your own to keep the files.
"""

# %% tags=["nbval-check-output"]
with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    masked.save(folder / "reader.keras")
    storage.save_vocabulary(vocabulary, folder / "vocabulary.npz")

    loaded = keras.saving.load_model(folder / "reader.keras")
    loaded_vocabulary = storage.load_vocabulary(folder / "vocabulary.npz")

before = masked.predict_on_batch(vocabulary.encode([review]))
after = loaded.predict_on_batch(loaded_vocabulary.encode([review]))
print("the same prediction after loading:", np.allclose(before, after))

# %% [markdown]
r"""
## Exercises

Replace `raise NotImplementedError` with your code, and run the cell.

**1. Count the parameters** of this lesson's model for a vocabulary of `size` ids, embeddings of `dim` numbers, and `units` recurrent units. Use arithmetic, not Keras.
"""

# %% exercise="06-count"

# %% [markdown]
r"""
**2. Build a reader** with those sizes, without scrolling up. It must accept reviews of any length, give one probability for each, and give the same one however much padding follows. Don't train it.
"""

# %% exercise="06-model"

# %% [markdown]
r"""
**3. Early stopping by hand.** `losses` lists the validation loss that each epoch would give. Training stops as soon as `patience` epochs in a row have failed to get below the lowest loss so far, or when the list ends. Return `(last, best)`: the last epoch that runs, and the epoch whose weights are kept. Count epochs from 1.
"""

# %% exercise="06-stopping"

# %% [markdown]
r"""
**To think about.** Left padding needed no mask to work. Does it also pass our test that padding must not change the answer? Try it.

## Summary

- `Embedding`, `SimpleRNN` and `Dense` make a complete text classifier. The last state sums up the review, so there is nothing to flatten.
- Watch the validation loss, and let early stopping keep the best epoch.
- Right padding without a mask fails silently. Use `mask_zero=True`, and check that padding leaves the answer alone.
- Save the vocabulary with the model.

That a run of zeros can wash out a whole review is a symptom of something deeper: a SimpleRNN rewrites all of its state at every step. The LSTM and the GRU of lesson 07 can choose not to.

## Sources

- Elman (1990). *Finding Structure in Time.* Cognitive Science. The network that Keras calls `SimpleRNN`.
- Prechelt (1998). *Early Stopping — But When?* In *Neural Networks: Tricks of the Trade.*
- Maas and colleagues (2011). *Learning Word Vectors for Sentiment Analysis.* ACL. The IMDB reviews, some of which are quoted above.
- Haesun Park (2020). *혼자 공부하는 머신러닝+딥러닝*, chapter 9. The sizes of the model.
"""
