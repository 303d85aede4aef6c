# ---
# jupyter:
#   accelerator: GPU
# ---

# %% [markdown]
r"""
# 09 · A strong classifier

Our models have been stuck at {{ max(lesson07.lstm_accuracy, lesson08.live_gru):.2f }} or below. Each had a small vocabulary, or saw only the end of a review, or both. **How good can a recurrent classifier get in a minute or two on a laptop, and is it any better than counting words?**

After this lesson you will be able to

- read a text in both directions, and pool the states over time;
- judge a model against a strong baseline, with error bars, and learn from its mistakes;
- make recurrent training several times faster in plain Keras;
- train the same classifier on Korean.
"""

# %% id="setup"
import course

course.setup(seed=0)

import tempfile
from pathlib import Path
from time import perf_counter

import keras
import numpy as np
import tensorflow as tf

from course import datasets, layers, params, plots, sentiment, text, training

# %% [markdown]
r"""
## First, a baseline

A score means little until we know what a simple method gets, and a win means little unless that method was given its best shot. For sorting texts, the method to beat is a logistic regression on **n-grams** (n-그램): the runs of one, two or three words that a review contains. The longer runs let it see *not good* and *waste of time*. Beyond that, it knows nothing of order.

There are two good ways to weigh a run $w$. **TF-IDF**, or term frequency times inverse document frequency (단어 빈도-역문서 빈도), weighs down the runs that occur in many reviews. The **log-count ratio** (로그 빈도비) also looks at the labels, and weighs up the runs that belong to one side:

$$
\begin{aligned}
\text{TF-IDF:} \quad & \big(1 + \log \text{count of } w \text{ in the review}\big) \times \left(1 + \log \frac{\text{reviews}}{\text{reviews with } w}\right) \\
\text{log-count ratio:} \quad & \log \frac{\text{share of } w \text{ among the runs of positive reviews}}{\text{share of } w \text{ among the runs of negative reviews}}
\end{aligned}
$$

`sentiment.baseline` fits one regression on each, with the same tokens as our networks, and averages the two. It takes a few seconds.
"""

# %%
reviews = datasets.imdb()
train = reviews.train[: course.size(None, 300)]  # all of it, except in a quick test run
validation = reviews.validation[: course.size(None, 100)]
test = reviews.test[: course.size(None, 100)]

baseline = sentiment.baseline(train, validation)
print("validation:", baseline.evaluate(validation))

# %% tags=["quote"]
baseline_validation = baseline.evaluate(validation).accuracy

# %% [markdown]
r"""
That is far above every network that we have trained so far. The ± is the 95% error bar of lesson 01. For an accuracy $a$ measured on $n$ texts, where $n$ is large, it is

$$1.96 \sqrt{a (1 - a) / n}.$$

(*Mean F1* is a measure for unequal classes, which lessons 10 and 19 explain. Here it adds nothing.)

To catch up, we give the network what the baseline has: a large vocabulary, and whole reviews. But whole reviews raise a problem. If the telling sentence comes first, the last state has to carry it through hundreds of steps. Two ideas lighten that burden.

## Both directions, and every state

A **bidirectional** (양방향) layer is two separate recurrent layers. One reads from left to right, and the other from right to left. Side by side, their states describe each word in the light of what came before it *and* what comes after.

**Pooling** (풀링) then replaces "take the last state". For each feature, we take its largest value anywhere in the review. A unit can thus act as a detector that fires once, at "a waste of time", and is free to forget.

$$
\begin{aligned}
\overrightarrow h_t &= \text{GRU}(x_t, \overrightarrow h_{t-1}), \quad \overleftarrow h_t = \text{GRU}'(x_t, \overleftarrow h_{t+1}) \qquad && x_t: (32,), \;\; \overrightarrow h_t, \overleftarrow h_t: (16,) \\
v &= \max_{t \text{ not padding}} \; [\overrightarrow h_t, \overleftarrow h_t] && v: (32,) \\
p &= \sigma(v W + b) && W: (32, 1)
\end{aligned}
$$

The square brackets join two vectors end to end.

<!-- holds: baseline_validation > lesson07.lstm_accuracy + 0.05 -->
"""

# %%
plots.diagrams.bidirectional(["not", "a", "bad", "film"])

# %% [markdown]
r"""
Pooling helps learning, too. The gradient goes straight to the step that gave the maximum, instead of travelling back from the end.

Mind the words "not padding". Keras's `GlobalMaxPooling1D` ignores masks, and a bidirectional layer outputs zeros on padded steps. A zero beats every negative state, so padding would change the answer. Our own layer takes a few lines:
"""

# %%
course.show_source(layers.MaskedMaxPooling.call)

# %% tags=["nbval-check-output"]
states = np.array([[[-0.5, 0.2], [-0.3, 0.7], [0.0, 0.0]]], "float32")  # (1, 3 steps, 2 features)
mask = np.array([[True, True, False]])

print("GlobalMaxPooling1D:", keras.layers.GlobalMaxPooling1D()(states).numpy())
print("MaskedMaxPooling:  ", layers.MaskedMaxPooling()(states, mask=mask).numpy())

# %% [markdown]
r"""
## The model

One more ingredient. With 20,000 words, the embedding has {{ table_size:, }} parameters for 20,000 labels, and most words are rare. The network could recognise each training review by an actor's name. So we add a **penalty** to the loss, $10^{-4}$ times the sum of all squared embedding weights, which is known as L2 regularisation (L2 규제). It pulls every vector towards zero, and only words that help again and again can resist.
"""

# %% tags=["nbval-check-output"]
vocabulary = text.Vocabulary.fit(reviews.train.texts, size=20_000)

model = keras.Sequential(
    [
        keras.Input(shape=(None,), dtype="int32"),
        keras.layers.Embedding(
            len(vocabulary), 32, mask_zero=True, embeddings_regularizer=keras.regularizers.L2(1e-4)
        ),
        keras.layers.Bidirectional(keras.layers.GRU(16, return_sequences=True)),
        layers.MaskedMaxPooling(),
        keras.layers.Dense(1, activation="sigmoid"),
    ]
)
print(params.explain(model))

# %% tags=["quote"]
table_size = model.layers[0].count_params()

# %% [markdown]
r"""
We start with a large learning rate and let it fall smoothly to zero, so that the last steps settle rather than jump about. `CosineDecay` does that along half a cosine wave, over `decay_steps` batches. The printed losses include the penalty, so do not compare them with those of earlier lessons. `by_length=True` is one of the speed tricks that we come to below.

> **Predict first.** This network can see order, negation and context. The baseline sees three words at a time. Which will win, and by how much?
"""

# %%
length = course.size(1_000, 50)
x, held_out = vocabulary.encode(train.texts, length), vocabulary.encode(validation.texts, length)

epochs = course.size(3, 1)
schedule = keras.optimizers.schedules.CosineDecay(1e-2, decay_steps=epochs * len(x) // 64)
model.compile(keras.optimizers.Adam(schedule), "binary_crossentropy", metrics=["accuracy"])
history = training.fit(
    model,
    x,
    train.labels,
    64,
    epochs,
    validation_data=(held_out, validation.labels),
    by_length=True,
)

# %% [markdown]
r"""
All settings were chosen on the validation set. Now for the test set:
"""

# %%
ours = training.predict(model, vocabulary.encode(test.texts, length))[:, 0]

print(f"network:  accuracy {((ours > 0.5) == test.labels).mean():.3f}")
print("baseline:", baseline.evaluate(test))

# %% tags=["quote"]
network_validation = history.history["val_accuracy"][-1]
network_test = ((ours > 0.5) == test.labels).mean()
baseline_test, error_bar = above.numbers("baseline:")[:2]

# %% [markdown]
r"""
The network loses, by {{ 100 * (baseline_test - network_test):.1f }} points on the test set and {{ 100 * (baseline_validation - network_validation):.1f }} on the validation set. We have come from {{ lesson08.live_gru:.2f }} to {{ network_test:.2f }}, and all of that gain, and more, was open to a method that counts words.

We changed five things at once, though. Which of them mattered? In this recorded experiment, each row takes one of them away again.

<!-- holds: network_test < baseline_test and network_validation < baseline_validation -->
"""

# %%
course.recorded("ingredients")

# %% tags=["quote"]
seeds = [float(score) for score in above.value["by seed"].iloc[0].split(",")]
_points = 100 * (above.value["mean"].iloc[0] - above.value["mean"].iloc[1:])
by_words, by_length, by_direction, by_pooling, by_penalty = _points

# %% [markdown]
r"""
First, the seeds: all three score below our {{ network_validation:.3f }}, so the run above was a lucky one. Then the ingredients. Seeing more matters most: the small vocabulary costs {{ by_words:.1f }} points, and the short length {{ by_length:.1f }}. The penalty is worth {{ by_penalty:.1f }}. The architecture comes last. The second direction adds {{ by_direction:.1f }}, and pooling less than the spread between seeds, so with these reviews a bidirectional layer's last states would have done about as well.

## A head start for the words

So far, all that the network knows about a word comes from 20,000 yes-or-no labels. But the reviews themselves say much more: *dreadful* turns up in the same kinds of sentence as *awful*. Lesson 11 shows how to learn **word vectors** (단어 벡터) from that, with no labels, and lesson 13 how to use them. Here we only take the benefit.

`sentiment.train(train, validation)` is a tuned version of our recipe, in one call. Beside a small learned embedding, it sets a table of such vectors, learned from the training reviews, which training leaves alone. It also has 32 units each way, some dropout, and a fourth epoch; lesson 13 measures what the vectors alone are worth. `sentiment.pretrained()` is its result, shipped with the course. One run can be lucky, so the recorded table has three seeds. (We come to its other rows below.)

<!-- holds: max(seeds) < network_validation -->
<!-- holds: by_words > by_length > by_penalty > by_direction > by_pooling -->
<!-- holds: by_pooling < 100 * (max(seeds) - min(seeds)) -->
"""

# %%
classifier = sentiment.pretrained()
print("validation:", classifier.evaluate(validation))
print("test:      ", classifier.evaluate(test))
course.recorded("classifiers")

# %% tags=["quote"]
shipped_validation = above.numbers("validation:")[0]
means = above.value["mean"].to_dict()

# %% [markdown]
r"""
Now it is a tie: {{ means["IMDB: network"]:.3f }} for the network, and {{ means["IMDB: baseline"]:.3f }} for the baseline, with an error bar of ±{{ error_bar:.3f }}. That is a lot of machinery, just to draw level.

That is a fair summary of sentiment analysis with 20,000 labels: in a long review, *which* words occur says nearly everything. Recurrent networks earn their keep where order is the task itself, as in tagging and translation.

## Read the errors

An accuracy says how often a model is wrong. Only reading tells you why. We read validation reviews, so that whatever we learn does not leak from the test set.

<!-- holds: abs(means["IMDB: network"] - means["IMDB: baseline"]) < error_bar / 2 -->
<!-- holds: abs(shipped_validation - baseline_validation) < error_bar -->
"""

# %%
chances = classifier.predict(validation.texts)
wrong = (chances > 0.5) != validation.labels
baseline_wrong = (baseline.predict(validation.texts) > 0.5) != validation.labels
print(f"network wrong: {wrong.sum()}, baseline wrong: {baseline_wrong.sum()},", end=" ")
print(f"both wrong: {(wrong & baseline_wrong).sum()}")

confidence = np.maximum(chances, 1 - chances)
error_rate = {}
for low, high in ((0.5, 0.7), (0.7, 0.9), (0.9, 0.99), (0.99, 1.0)):
    if (rows := (confidence > low) & (confidence <= high)).any():
        error_rate[f"{low} to {high} ({rows.sum():,} reviews)"] = wrong[rows].mean()

plots.bars(error_rate, xlabel="share that the network gets wrong", ylabel="its confidence")

# %% tags=["quote"]
error_rates, shared = list(error_rate.values()), (wrong & baseline_wrong).sum() / wrong.sum()

# %% [markdown]
r"""
The network's confidence is worth listening to: the surer it is, the less often it is wrong. In an application, you could pass the doubtful cases to a person. The most instructive errors are the confident ones. Here are three short reviews that are labelled negative, each word coloured by the opinion so far (orange negative, blue positive).

<!-- holds: error_rates == sorted(error_rates, reverse=True) -->
"""

# %%
from IPython.display import display

short = np.array([len(review) < 600 for review in validation.texts])
for row in np.argsort(-chances * (short & (validation.labels == 0)))[:3]:
    display(plots.coloured_text(*classifier.word_by_word(validation.texts[row])))

# %% [markdown]
r"""
The first praises the star rather than the film. The second reads as plain praise, and a person would get it "wrong" too: the label comes from the reviewer's stars, which do not always agree with the text. The third is sarcastic from start to finish. Some errors cannot be trained away.

The counts above show something else. The two models make similar numbers of mistakes, but the baseline shares only {{ shared:.0% }} of the network's, so they have not learned the same thing. Two such judges do better together than either does alone. `sentiment.train(..., blend=True)` adds up their log-probabilities, and that is the row "IMDB: blended" above, with {{ means["IMDB: blended"]:.3f }}.

So has the network learned to use order? These phrases are made up for the purpose, so they illustrate and prove nothing:

<!-- holds: shared < 0.7 and means["IMDB: blended"] > max(means["IMDB: network"], means["IMDB: baseline"]) -->
"""

# %%
probes = ["good", "not good", "not at all good", "bad", "not bad", "good, not bad", "bad, not good"]

print(f"{'P(positive)':<18}{'network':>8}{'baseline':>10}")
for probe, a, b in zip(probes, classifier.predict(probes), baseline.predict(probes), strict=True):
    print(f"{probe:<18}{a:>8.2f}{b:>10.2f}")

# %% tags=["quote"]
network_says = dict(zip(probes, classifier.predict(probes), strict=True))
baseline_says = dict(zip(probes, baseline.predict(probes), strict=True))

# %% [markdown]
r"""
Only a little. *Not* pulls *good* down, but the baseline's n-grams do that more firmly. With two words in between, the network calls *not at all good* positive, and the baseline does not. Neither model understands *not bad*, and the network gives the last two phrases nearly the same score. Long reviews hold so many clues that training seldom depends on getting one negation right. An architecture that *can* use order learns to do so only as far as its data demands.

## What makes training fast

A recurrent layer is a loop, and in a small model each turn of the loop does very little arithmetic. Most of the time goes on overhead, so there are two ways to gain: take fewer turns, or make each turn cheaper. Here are three tricks in plain Keras and TensorFlow, measured on your machine. The first epoch includes one-off preparation, so we time the next two, and take the quicker.

To make our own batches, we use a `tf.data.Dataset`, a stream that `fit` accepts in place of arrays. `from_tensor_slices` yields one row at a time, and `.batch(64)` groups the rows. The rest of the function below is a stopwatch.

<!-- holds: baseline_says["not good"] < network_says["not good"] < 0.5 -->
<!-- holds: baseline_says["not at all good"] < 0.5 < network_says["not at all good"] -->
<!-- holds: max(baseline_says["not bad"], network_says["not bad"]) < 0.5 -->
<!-- holds: abs(network_says["good, not bad"] - network_says["bad, not good"]) < 0.1 -->
"""


# %%
def milliseconds_per_batch(batches, words=vocabulary, **compile_options):
    model = keras.Sequential(
        [
            keras.Input(shape=(None,), dtype="int32"),
            keras.layers.Embedding(len(words), 16, mask_zero=True),
            keras.layers.GRU(16),
            keras.layers.Dense(1, activation="sigmoid"),
        ]
    )
    model.compile("adam", "binary_crossentropy", **compile_options)
    count = sum(1 for _ in batches)
    batches = batches.apply(tf.data.experimental.assert_cardinality(count)).cache()
    times = []
    clock = keras.callbacks.LambdaCallback(
        on_epoch_begin=lambda epoch, logs: times.append([perf_counter()]),
        on_train_batch_end=lambda batch, logs: times[-1].append(perf_counter()),
    )
    model.fit(batches, epochs=course.size(3, 2), shuffle=False, callbacks=[clock], verbose=0)
    return 1000 * min(epoch[-1] - epoch[0] for epoch in times[1:]) / count


sample = train[: course.size(3_200, 128)]
ids = vocabulary.encode(sample.texts, length=500)
rows = tf.data.Dataset.from_tensor_slices((ids, sample.labels))
print(f"{(ids == 0).mean():.0%} of this array is padding")

speed = {"padded to 500": milliseconds_per_batch(rows.batch(64))}

# %% [markdown]
r"""
**1. Batch by length.** A mask makes padding harmless, but not free: the loop still takes every step, and then discards the result. If short reviews are batched with short ones, each batch needs only a little padding. This is why our model's input has the shape `(None,)`.

Here `map` strips each row of its padding. `bucket_by_sequence_length` then drops the row into one of three bins, for up to 150, 250 or 500 tokens, and emits a batch whenever a bin holds 64.
"""

# %%
by_length = rows.map(lambda ids, label: (ids[ids != 0], label)).bucket_by_sequence_length(
    lambda ids, label: tf.size(ids),
    bucket_boundaries=course.size([151, 251, 501], [501]),  # batches 150, 250 or 500 steps wide
    bucket_batch_sizes=course.size([64] * 4, [64] * 2),
    pad_to_bucket_boundary=True,
    drop_remainder=True,
)
speed["by length"] = milliseconds_per_batch(by_length)

# %% [markdown]
r"""
**2. Compile the loop.** TensorFlow normally dispatches every small operation of every step on its own. With `jit_compile=True`, the **XLA** compiler turns the whole training step into machine code. Keras leaves this off on a CPU, and it has four catches:

- Compiling takes a second or two *for each shape of batch*. That is why we allowed only three widths.
- It removes overhead, not arithmetic, so large layers gain little, and can lose.
- It checks no index. An id or a label that is too large for the model, which Keras would refuse, is trained on in silence. (`training.fit` checks them first.)
- On a GPU it cannot be combined with cuDNN. There Keras chooses by itself: cuDNN for the LSTM and GRU layers that qualify, and XLA for models without one.
"""

# %%
if training.device() == "CPU":
    speed["XLA"] = milliseconds_per_batch(rows.batch(64), jit_compile=True)
    speed["by length and XLA"] = milliseconds_per_batch(by_length, jit_compile=True)

plots.bars(
    {f"{name} ({speed['padded to 500'] / ms:.1f}×)": ms for name, ms in speed.items()},
    xlabel=f"milliseconds per batch on this {training.device()} (speed-up in brackets)",
)

# %% tags=["quote"]
padding = (ids == 0).mean()
gain = {name: speed["padded to 500"] / ms for name, ms in speed.items()}

# %% [markdown]
r"""
In the stored run, batching by length saves {{ 1 - 1 / gain["by length"]:.0% }} of the time: less than the share of padding, since three widths leave some of it. XLA gains more still, and together they make a batch {{ gain["by length and XLA"]:.1f }} times as fast. Timings vary from run to run, and these leave out compiling, so a short run gains less.

One detail matters if you use XLA on a CPU with `return_sequences=True`. By default it copies the whole sequence at every step of the backward pass. Setting the environment variable `XLA_FLAGS=--xla_cpu_copy_insertion_use_region_analysis=true` before anything is compiled stops that. Importing `course.training` has done it for you.

**3. Return to Python less often.** After each batch, Keras comes back to Python to run callbacks. `steps_per_execution=32` does so only after every 32 batches. It saves a fixed sliver of time per batch, so it shows only when batches are very quick, as with these texts of 20 tokens from a vocabulary of 500:

<!-- holds: 0 < 1 - 1 / gain["by length"] < padding -->
<!-- holds: gain["by length"] < gain["XLA"] < gain["by length and XLA"] -->
"""

# %%
few_words = text.Vocabulary.fit(sample.texts, size=500)
short_ids = few_words.encode(sample.texts, length=20)
short_rows = tf.data.Dataset.from_tensor_slices((short_ids, sample.labels))
quick_batches = short_rows.batch(64).repeat(course.size(16, 1))

for steps in (1, 32):
    options = {"jit_compile": training.device() == "CPU", "steps_per_execution": steps}
    tries = [
        milliseconds_per_batch(quick_batches, few_words, **options)
        for _ in range(course.size(3, 1))
    ]
    print(f"steps_per_execution={steps:<3}{min(tries):.2f} ms per batch, at best")

# %% tags=["quote"]
_, singly_ms, _, together_ms = above.numbers("steps_per_execution=")

# %% [markdown]
r"""
Here it saves {{ singly_ms - together_ms:.2f }} milliseconds, which is {{ 1 - together_ms / singly_ms:.0% }} of such a small batch.

`training.fit` is no more than these tricks, each used only where it should pay. It can tell you what it chose for our model:

<!-- holds: together_ms < singly_ms -->
"""

# %%
print(history.plan)

# %% [markdown]
r"""
## Korean reviews

Nothing in the network is English. The tokens are another matter. Korean attaches particles and endings to its words, so splitting at spaces makes *영화가*, *영화를* and *영화는* three unrelated tokens, and leaves much of any new text unknown.

The cure is **subwords** (서브워드). Byte-pair encoding starts from single characters, and repeatedly merges the most frequent pair of neighbours into a new token. Common words end up whole, and rare ones are spelled out from pieces. `Vocabulary.fit` chooses subwords by itself when it sees such a script.

Our data is from NSMC, the Naver sentiment movie corpus. It is a 5 MB download. Without a network, the cell says so, and goes on with generated sentences.
"""

# %%
load_korean = course.size(lambda: datasets.nsmc(stand_in=True), datasets.generated_korean_reviews)
korean = load_korean()
print(korean.train, "\n")

sentence = "배우들의 연기력이 돋보였습니다"

for name, subwords in (("words", False), ("subwords", True)):
    fitted = text.Vocabulary.fit(korean.train.texts, size=4_000, subwords=subwords)
    unseen = np.concatenate([row[1:] for row in fitted.ids(korean.validation.texts)])
    print(f"{name:<9}{(unseen == text.UNKNOWN).mean():>6.1%} unknown ", end=" ")
    print([fitted.tokens[i] for i in fitted.ids([sentence])[0][1:]])

# %% tags=["quote"]
unknown_percent = above.numbers("subwords")[0]

# %% [markdown]
r"""
The mark ▁ stands for a space. With the same number of ids, almost nothing is unknown any more. The baseline needs the same help, so for Korean it counts runs of one to four characters.

With `start=False`, `sentiment.train` builds this lesson's network, in sizes that suit short texts: 4,000 subwords, wider embeddings, more dropout, and no word vectors.

<!-- holds: unknown_percent < 1 -->
"""

# %%
few = korean.train[: course.size(None, 200)], korean.validation[: course.size(None, 50)]
from_scratch = sentiment.train(*few, start=False, epochs=course.size(None, 1))

print("network: ", from_scratch.evaluate(korean.test))
print("baseline:", sentiment.baseline(*few).evaluate(korean.test))

# %% tags=["quote"]
korean_network = above.numbers("network:")[0]
korean_baseline, korean_error_bar = above.numbers("baseline:")[:2]

# %% [markdown]
r"""
The baseline wins again. Both score lower than on IMDB, where a review has hundreds of words of evidence, and not one line. Both give no opinion on a few reviews, most of them written in English, and those count as wrong.

Word vectors gave the English network a head start for its first layer. We can give one to *every* layer. A **language model** (언어 모델), which lesson 15 builds, learns from unlabelled text to predict the next token, and it cannot do that without learning what endings and negations do. Ours has read 630,000 other Korean reviews, without their labels. For Korean, `sentiment.train` by default copies its three GRU layers, pools their states, and trains the whole a little further on the labels, which is called **fine-tuning** (미세 조정). It then blends in the baseline.

> **Predict first.** The labels are the same as before. How much can reading alone be worth?

<!-- holds: korean_baseline > korean_network -->
"""

# %%
korean_classifier = sentiment.train(*few, epochs=course.size(None, 1))
print("blended:", korean_classifier.evaluate(korean.test))

korean_classifier.blend = None
print("alone:  ", korean_classifier.evaluate(korean.test))

# %% tags=["quote"]
korean_blended, korean_alone = (above.numbers(name)[0] for name in ("blended:", "alone:"))

# %% [markdown]
r"""
The network alone is {{ 100 * (korean_alone - korean_network):.1f }} points better than the one that started from nothing. That takes it just past the baseline, though by less than the error bar of {{ 100 * korean_error_bar:.1f }} points. Blended, it is {{ 100 * (korean_blended - korean_baseline):.1f }} ahead, which is a real win, and again a small one.

A classifier is saved as one file, with its vocabulary inside. The one that we try here is the shipped `sentiment.pretrained("ko")`. It was made in much the same way, on twelve times as many labels, and works whether or not your download did.

<!-- holds: 0 < korean_alone - korean_baseline < korean_error_bar < korean_blended - korean_baseline -->
"""

# %%
with tempfile.TemporaryDirectory() as folder:
    sentiment.pretrained("ko").save(Path(folder) / "korean.npz")
    loaded = sentiment.load(Path(folder) / "korean.npz")

sentences = ["영화가 정말 재미있어요", "시간이 너무 아까웠다", "Прекрасный фильм"]
results = zip(sentences, loaded.predict(sentences), loaded.classify(sentences), strict=True)
for sentence, chance, name in results:
    print(f"{chance:>5.2f}  {name!s:<9} {sentence}")

tokens, chances = loaded.word_by_word("배우는 좋은데 내용이 너무 지루해요")
plots.opinion([token.strip("▁") for token in tokens], chances)

# %% tags=["quote"]
opinions = chances

# %% [markdown]
r"""
The first two sentences mean "The film is really fun" and "What a waste of time". The figure reads "The actors are good, but the story is too boring": the opinion does not rise even at *좋은데* (good, but), whose ending announces a complaint, and it falls to zero at *지루* (boring). Each point is the model's answer, had the text ended there.

The third sentence is Russian, and the model knows none of its tokens. A network will produce a number for anything, but that number would be no opinion, so the classifier answers `nan` and `None`. Try your own sentences; `classifier` in place of `loaded` gives you the English model.

<!-- holds: opinions[2] < opinions[1] and opinions[5] < 0.02 -->
"""

# %% tags=["widget"]
plots.try_box(loaded.word_by_word, "영화가 정말 재미있어요")

# %% [markdown]
r"""
## Exercises

**1. An error bar.** Return the ± of an `accuracy` that was measured on `count` texts, unrounded. Then use it: how many test reviews would you need for ±0.005 at an accuracy of 0.89?
"""

# %% exercise="09-margin"

# %% [markdown]
r"""
**2. Masked max pooling in NumPy.** `states` has shape (batch, steps, units), and `mask` (batch, steps) is True on real steps, of which each row has at least one, though not always at its start. Return each unit's largest real value, with shape (batch, units).
"""

# %% exercise="09-pooling"

# %% [markdown]
r"""
**3. What does batching by length save?** Sort the texts' `lengths` from short to long, and cut them into batches of `batch_size`; the last may be smaller. Pad each batch to its own longest text. Return the total number of ids, padding included.
"""

# %% exercise="09-batches"

# %% [markdown]
r"""
**To think about.** A bidirectional layer suits classification. Why would it be cheating in a model that predicts the next word?

## Summary

- Start with a baseline. Make it a strong one: for sentiment, a regression on n-grams is hard to beat.
- More words, whole reviews, two directions, masked pooling and a penalty on the embeddings take a small GRU from {{ lesson08.live_gru:.2f }} to {{ network_test:.2f }}. With word vectors, it draws level with the baseline.
- The words, the length and the penalty matter more than the layers.
- Compare differences with the error bar, and read the errors.
- Batches by length and XLA make small recurrent models several times faster on a CPU.
- For Korean, use subwords.
- A model that has read much more text is a better start than random weights. A blend with the baseline beats both of its parts.

## Sources

- Schuster and Paliwal (1997). *Bidirectional Recurrent Neural Networks.* IEEE Transactions on Signal Processing.
- Conneau, Kiela, Schwenk, Barrault and Bordes (2017). *Supervised Learning of Universal Sentence Representations from Natural Language Inference Data.* EMNLP. Max pooling over a bidirectional layer.
- Wang and Manning (2012). *Baselines and Bigrams: Simple, Good Sentiment and Topic Classification.* ACL. The log-count ratio.
- Howard and Ruder (2018). *Universal Language Model Fine-tuning for Text Classification.* ACL.
- Sennrich, Haddow and Birch (2016). *Neural Machine Translation of Rare Words with Subword Units.* ACL. We use the implementation in SentencePiece (Kudo and Richardson, 2018).
- Maas and colleagues (2011). *Learning Word Vectors for Sentiment Analysis.* ACL. The IMDB reviews, three of which are quoted above.
- Lucy Park (2016). *Naver sentiment movie corpus* (CC0). We split its test file ourselves, so our scores are not comparable with published ones.
"""
