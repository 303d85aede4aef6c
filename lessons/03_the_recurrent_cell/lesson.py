# ---
# jupyter:
#   accelerator: GPU
# ---

# %% [markdown]
r"""
# 03 · The recurrent cell

"Good, not bad" and "bad, not good" have the same words, and so the same average of embeddings. **How can one small layer read a sequence of any length, and notice its order?**

After this lesson you will be able to

- derive a recurrent network from a dense one in four steps;
- run one in NumPy, and get the same numbers as Keras;
- name its three weight matrices, give their shapes, and count its parameters;
- choose between its last state and all of its states.
"""

# %% id="setup"
import course

course.setup(seed=0)

import keras
import numpy as np

from course import datasets, params, plots

# %% [markdown]
r"""
## A task that is all order

Here are two flip books of five pages. In each, a ball rolls to the left or to the right, and the task is to say which. The books are generated, with a random height, start and speed, and some noise. A ball that leaves at one edge comes back in at the other.
"""

# %%
books, rightwards = datasets.flip_books(2_000)  # (2000, 5, 8, 12) and (2000,)

book = books[rightwards == 1][2]
plots.filmstrips(
    {"right": [*book, book.mean(axis=0)], "left": [*book[::-1], book[::-1].mean(axis=0)]},
    titles=["page 1", "page 2", "page 3", "page 4", "page 5", "their average"],
)

# %% [markdown]
r"""
A single page shows a position but no movement, and the second book is just the first one backwards. A **feed-forward network** (피드포워드 신경망), in which values flow only from input to output, keeps nothing from one call to the next. Shown the pages one by one, it meets each as if it were the first. It has no memory.

## From a dense layer to a recurrent one

So the network must get the whole sequence. Let us start with the obvious way, and mend one fault at a time.
"""

# %%
plots.diagrams.towards_recurrence()

# %% [markdown]
r"""
1. **Pad every sequence to one length, and read it all at once.** This does see order, and we will try it on the flip books. But the length is fixed for ever, and each position has weights of its own: what was learned about page 2 is of no use on page 3.
2. **Give each input a layer**, which also receives the layer before it. Layer $t$ has weights of its own: $A_t$ for the input, and $B_t$ for the layer before. A short sequence now just uses fewer layers, so the weights no longer demand padding. But the first layer is unlike the others, having no predecessor.
3. **Give the first layer a predecessor of zeros.** Now every layer has the same job: take the story so far and one new input, and return the story so far.
4. **If they have the same job, let them have the same weights.** One layer, used again and again, reads a sequence of any length.

That is a **recurrent neural network** (순환 신경망), or RNN. The reused layer is its **cell** (셀), and the story so far is its **hidden state** (은닉 상태), $h_t$.

$$
\begin{aligned}
h_t &= \tanh(x_t W_{xh} + h_{t-1} W_{hh} + b_h), \quad h_0 = 0 \\
y_t &= h_t W_{hy} + b_y
\end{aligned}
$$

At step $t$, the input $x_t$ has the shape (batch, inputs), the state $h_t$ (batch, units), and the output $y_t$ (batch, outputs). The biases $b_h$ and $b_y$ have one number for each unit and each output. The activation, $\tanh z = (e^z - e^{-z}) / (e^z + e^{-z})$, is applied to each entry: an S-shaped curve from −1 to 1.

| weight | shape | what it decides |
|---|---|---|
| $W_{xh}$ | (inputs, units) | what to take from the new input |
| $W_{hh}$ | (units, units) | what to make of the old state |
| $W_{hy}$ | (units, outputs) | how to turn a state into an answer |

You will see it drawn in two ways: folded, with a loop that means "one step later", or **unrolled** (펼친) over time.
"""

# %%
plots.diagrams.folded()

# %% [markdown]
r"""
## The cell in NumPy

The equation is one line, and the recurrence is a `for` loop. We borrow the random starting weights of a Keras `SimpleRNN`, to see whether we get the same states.
"""


# %% tags=["nbval-check-output"]
def run_rnn(x, W_xh, W_hh, b_h, activation=np.tanh):  # x: (batch, steps, inputs)
    h = np.zeros((len(x), len(W_hh)))  # (batch, units)
    states = []
    for t in range(x.shape[1]):
        h = activation(x[:, t] @ W_xh + h @ W_hh + b_h)
        states.append(h)
    return np.stack(states, axis=1)  # (batch, steps, units)


x = np.random.default_rng(0).normal(size=(2, 30, 10))
layer = keras.layers.SimpleRNN(16, return_sequences=True)
from_keras = keras.ops.convert_to_numpy(layer(x))
W_xh, W_hh, b_h = layer.get_weights()

print("W_xh", W_xh.shape, " W_hh", W_hh.shape, " b_h", b_h.shape, " states", from_keras.shape)
print("the same as Keras:", np.allclose(run_rnn(x, W_xh, W_hh, b_h), from_keras, atol=1e-3))

# %% [markdown]
r"""
There is nothing else inside the layer. Note where the state goes, and where it does not. It passes from step to step within one sequence. The two sequences of the batch each have their own row of $h$, and never meet.

### Why tanh?

The state is multiplied by $W_{hh}$ at every step. Keras starts it as an *orthogonal* matrix, which turns vectors without changing their length, but training need not leave it so. If it stretches them, the stretching compounds. Here we multiply it by 2.5, and try three activations:
"""

# %%
activations = {"none": lambda z: z, "ReLU": lambda z: np.maximum(z, 0), "tanh": np.tanh}
largest = {
    name: np.abs(run_rnn(x, W_xh, 2.5 * W_hh, b_h, activation)[0]).max(axis=1)
    for name, activation in activations.items()
}
plots.lines(
    np.arange(1, 31), largest, yscale="log", xlabel="step", ylabel="largest entry of the state"
)

# %% [markdown]
r"""
With no activation, the state grows exponentially, which is a straight line on this logarithmic axis. ReLU zeroes about half of the units at each step, which slows the growth, but does not stop it. **tanh** keeps every entry between −1 and 1, whatever the weights and however long the sequence. Unlike the sigmoid, it also leaves zero at zero, and is nearly linear around it, so that small signals pass undistorted.

### Counting the parameters

Each unit has a weight for every input, a weight for every unit's previous value, and a bias. The number of steps does not appear.
"""

# %% tags=["nbval-check-output"]
print(params.simple_rnn(inputs=10, units=16))
print("\nKeras counts", layer.count_params())

# %% [markdown]
r"""
$W_{hy}$ is not among them. In Keras, it belongs to a `Dense` layer that you put on top.

## The last state, or every state?

The cell makes one state for each step. Which of them we use, and when we feed in inputs, gives the same cell four different jobs.
"""

# %%
plots.diagrams.shapes()

# %% [markdown]
r"""
- **Many to one** reads everything, and answers once: the opinion of a review (lesson 06).
- **One to many** makes a sequence from a single input: the caption of a picture (lesson 18).
- **Many to many** answers at every step: a tag, such as *noun* or *verb*, for each word (lesson 10).
- In **many to many, later**, the answer begins when the input has ended, so the two may differ in length: a translation (lesson 16).

By default a Keras layer returns only the last state, which is what *many to one* needs. `return_sequences=True` returns them all.
"""

# %% tags=["nbval-check-output"]
last_only = keras.layers.SimpleRNN(16)
last_only.build(x.shape)
last_only.set_weights(layer.get_weights())
last = keras.ops.convert_to_numpy(last_only(x))

print("input:           ", x.shape, "= (batch, steps, inputs)")
print("every state:     ", from_keras.shape)
print("last state:      ", last.shape)
print("equals step -1 of every state:", np.allclose(last, from_keras[:, -1], atol=1e-5))

# %% [markdown]
r"""
## Back to the flip books

Each page becomes one input vector of $8 \times 12 = 96$ pixels. Three models have a dense hidden layer of 64 units. One sees the average of the pages; one only the last page (`Lambda` makes a layer of any function); and one all five pages laid end to end, as in step 1 above. The fourth is an RNN of 16 units. We train each three times, from different random starting weights, which are set by a **seed**.

> **Predict first.** What accuracy will each reach? Would more units or more epochs help the weaker ones?
"""

# %%
pages = books.reshape(-1, 5, 96)  # (books, steps, inputs)
train, validation = (pages[:1_500], rightwards[:1_500]), (pages[1_500:], rightwards[1_500:])

readers = {
    "average": lambda: [keras.layers.GlobalAveragePooling1D(), keras.layers.Dense(64, "relu")],
    "last page": lambda: [
        keras.layers.Lambda(lambda pages: pages[:, -1]),
        keras.layers.Dense(64, "relu"),
    ],
    "all pages": lambda: [keras.layers.Flatten(), keras.layers.Dense(64, "relu")],
    "RNN": lambda: [keras.layers.SimpleRNN(16)],
}
epochs, accuracy = course.size(20, 2), {name: [] for name in readers}
for name, make_layers in readers.items():
    for seed in range(course.size(3, 1)):
        keras.utils.set_random_seed(seed)
        model = keras.Sequential(
            [keras.Input(shape=(5, 96)), *make_layers(), keras.layers.Dense(1, "sigmoid")]
        )
        model.compile("adam", "binary_crossentropy", metrics=["accuracy"])
        history = model.fit(*train, epochs=epochs, validation_data=validation, verbose=0)
        accuracy[name].append(history.history["val_accuracy"])
    final = ", ".join(f"{run[-1]:.3f}" for run in accuracy[name])
    print(f"{name:<10}{model.count_params():>7,} parameters, final accuracy by seed: {final}")

plots.lines(
    np.arange(1, epochs + 1),
    accuracy,
    level=0.5,
    xticks=range(0, epochs + 1, 5),
    xlabel="epoch",
    ylabel="validation accuracy",
)

# %% tags=["quote"]
at_the_end = {name: [run[-1] for run in runs] for name, runs in accuracy.items()}
dense_size, rnn_size = above.numbers("all pages")[0], model.count_params()

# %% [markdown]
r"""
Each line is the median of three seeds at each epoch, and its band spans all three. The average and the last page stay at chance, and nothing could help them: a book and its reverse have the same average and opposite labels, and a last page can belong to either.

The other two both get nearly every book right, and the dense network on all pages gets there first. So the RNN is not the only way to see order. What it offers is economy: the dense network has {{ dense_size / rnn_size:.0f }} times as many parameters, and the RNN would need no more for books of a thousand pages.

What has the RNN put in its state? We apply the final dense layer after every page: first for all validation books, then for the book above, forwards and backwards.

<!-- holds: max(at_the_end["average"] + at_the_end["last page"]) < 0.56 -->
<!-- holds: min(at_the_end["all pages"] + at_the_end["RNN"]) > 0.98 -->
"""

# %%
rnn, dense = model.layers


def after_each_page(pages):
    states = run_rnn(pages, *rnn.get_weights())  # (books, 5, 16)
    return keras.ops.convert_to_numpy(dense(states))[..., 0]  # (books, 5)


right = (after_each_page(validation[0]) > 0.5) == validation[1][:, None]
print("accuracy after 1 to 5 pages:", right.mean(axis=0).round(2))

chances = after_each_page(np.stack([book, book[::-1]]).reshape(2, 5, 96))

plots.lines(
    np.arange(1, 6),
    {"rolling right": chances[0], "rolling left": chances[1]},
    level=0.5,
    xticks=range(1, 6),
    xlabel="pages read",
    ylabel="P(right) read off the state",
)

# %% tags=["quote"]
by_page, at_page_3 = right.mean(axis=0), chances[:, 2]

# %% [markdown]
r"""
After one page the accuracy is that of a coin, since a position says nothing about direction. It then climbs page by page, although training asked only about the fifth.

In the figure, the telling moment is page 3, the middle page, which is **the very same picture** in both books. The input is identical and the readings are far apart, so the difference can only have come from the state. That is memory.

## Exercises

**1. Count.** Return the number of parameters of a `SimpleRNN` with the given sizes, by arithmetic.

<!-- holds: by_page[0] < 0.56 and by_page == sorted(by_page) -->
<!-- holds: at_page_3[0] - at_page_3[1] > 0.3 -->
"""

# %% exercise="03-count"

# %% [markdown]
r"""
**2. One step.** Without scrolling up, return the next state. `x` has shape (batch, inputs), and `h` has shape (batch, units).
"""

# %% exercise="03-step"

# %% [markdown]
r"""
**3. The last real state.** `states` holds every state of a batch that is padded on the right: (batch, steps, units). The array `lengths` says how many steps of each row are real. Return each row's state after its last real step: (batch, units).
"""

# %% exercise="03-last"

# %% [markdown]
r"""
**4. Wire a memory by hand.** Take a cell with one input, no activation and no bias, in which $W_{xh}$ copies the input into unit 0. Return the $W_{hh}$ that makes unit $k$ hold the input of exactly $k$ steps ago, for every $k$. Remember that the cell computes `h @ W_hh`.
"""

# %% exercise="03-delay"

# %% [markdown]
r"""
**To think about.** Suppose that the ball could not wrap round at the edges, and always crossed most of the page. Which of the failing models would suddenly do well, and would the RNN's success still prove that it remembers anything?

## Summary

- A feed-forward network has no memory, and an average has no order.
- An RNN is one layer applied at every step, to the new input and its own previous state, starting from zero.
- Its weights are shared over time, so their number, $(\text{inputs} + \text{units} + 1) \times \text{units}$, does not depend on the length.
- Use the last state for one answer per sequence, and every state for one answer per step.

We fed the hidden layer back to itself. That was a choice, and lesson 04 tries the others.

## Sources

- Elman (1990). *Finding Structure in Time.* Cognitive Science.
- Rumelhart, Hinton and Williams (1986). *Learning Representations by Back-propagating Errors.* Nature. A recurrent network as a layered one with shared weights.
- Karpathy (2015). *The Unreasonable Effectiveness of Recurrent Neural Networks.* The names of the input and output shapes.
"""
