# ---
# jupyter:
#   accelerator: GPU
# ---

# %% [markdown]
r"""
# 04 · Where the loop goes

A network becomes recurrent when something that it computed comes back as an input one step later. **What should come back: the hidden layer, the output, or everything? And does it matter?**

After this lesson you will be able to

- write a recurrent cell of your own, and let Keras loop and train it;
- tell the Elman, Jordan, fully recurrent and recurrent MLP networks apart, and count their parameters;
- predict from a diagram how much a network can remember.
"""

# %% id="setup"
import course

course.setup(seed=0)

import keras
import numpy as np

from course import datasets, layers, params, plots, training

# %% [markdown]
r"""
Here are four answers. In each, the blue arrows carry a value to the next step.
"""

# %%
plots.diagrams.feedback_patterns()

# %% [markdown]
r"""
These four designs date from around 1990, when it was not at all clear which would work. Keras has a ready-made layer for only the first. We will run all four.

## A cell of your own

Keras splits a recurrent layer in two. A **cell** computes one step. `keras.layers.RNN` wraps the cell and supplies the rest: the loop, the zero initial state, masks, and `return_sequences`. A cell has to do three things:

- say how large its state is, in `state_size`: a number, or a list of numbers if it has several states;
- make its weights in `build`;
- in `call(x, states)`, return its output and a list of new states.

## Elman: the hidden layer comes back

Elman described his network as having a **context layer** (문맥층): a set of units that hold a copy of the hidden layer from the step before, and feed the hidden layer just as the input does. Today we write the copy simply as $h_{t-1}$.

$$h_t = \tanh(x_t W_{xh} + h_{t-1} W_{hh} + b_h) \qquad W_{xh}: (N, H), \;\; W_{hh}: (H, H)$$

$N$ is the number of inputs, and $H$ the number of hidden units. Here is the whole cell. `add_weight` makes an array that Keras will train, and the initializers are those of `SimpleRNN`: small random numbers for $W_{xh}$, and an orthogonal matrix for $W_{hh}$. Inside `call` we use `keras.ops` in place of NumPy, so that gradients can pass.
"""


# %% tags=["nbval-check-output"]
class MyElmanCell(keras.layers.Layer):
    def __init__(self, units):
        super().__init__()
        self.state_size = units

    def build(self, input_shape):
        inputs, units = input_shape[-1], self.state_size
        self.W_xh = self.add_weight(shape=(inputs, units), initializer="glorot_uniform")
        self.W_hh = self.add_weight(shape=(units, units), initializer="orthogonal")
        self.b_h = self.add_weight(shape=(units,), initializer="zeros")

    def call(self, x, states):
        (context,) = states  # (batch, units)
        h = keras.ops.tanh(x @ self.W_xh + context @ self.W_hh + self.b_h)
        return h, [h]  # what is emitted, and what comes back


x = np.random.default_rng(0).normal(size=(2, 6, 3))  # (batch, steps, inputs)
mine, built_in = keras.layers.RNN(MyElmanCell(8)), keras.layers.SimpleRNN(8)
expected = built_in(x)
mine.build(x.shape)
mine.set_weights(built_in.get_weights())

print("the same as SimpleRNN:", np.allclose(mine(x), expected, atol=1e-5))

# %% [markdown]
r"""
So `SimpleRNN` is Elman's network. The last line of `call` is the one to watch in this lesson. What a cell emits and what it gets back need not be the same thing.

The library has this cell as `layers.ElmanCell`, with the few extra lines that saving needs, and the next three as well.

## Jordan: the output comes back

Jordan was modelling sequences of actions, such as the movements of speech. To choose its next action, his network looks at the one that it has just taken. The hidden layer is computed afresh at every step, and then thrown away.

$$
\begin{aligned}
h_t &= \tanh(x_t W_{xh} + y_{t-1} W_{yh} + b_h) \qquad && W_{xh}: (N, H), \;\; W_{yh}: (L, H) \\
y_t &= \tanh(h_t W_{hy} + b_y) && W_{hy}: (H, L)
\end{aligned}
$$

$L$ is the number of outputs. (Jordan's own version also kept a fading trace of still earlier outputs. We use the common simplified form.)
"""

# %%
course.show_source(layers.JordanCell.call)

# %% [markdown]
r"""
The two are often confused, so here is the rule: **hidden state fed back is Elman; output fed back is Jordan.**

## Fully recurrent: everything comes back

A **fully recurrent network** (완전 순환 신경망), or FRNN, has no layers to speak of. There is one pool of units, and each of them hears the input and all of the pool. $L$ of the units are read as outputs. The other $M$ exist only to be fed back.

$$s_t = \tanh(x_t W_{xs} + s_{t-1} W_{ss} + b_s), \qquad y_t = \text{the first } L \text{ entries of } s_t \qquad W_{xs}: (N, L + M), \;\; W_{ss}: (L + M, L + M)$$
"""

# %%
course.show_source(layers.FullyRecurrentCell.call)

# %% [markdown]
r"""
The output units are fed back too, so at every step a unit reads $N + L + M$ values, not $N + M$. With $N = 3$, $L = 2$ and $M = 4$, that is 9 weights and a bias for each of 6 units. `return_state=True` makes the layer return its last state as well as its output:
"""

# %% tags=["nbval-check-output"]
frnn = keras.layers.RNN(layers.FullyRecurrentCell(2, hidden=4), return_state=True)
output, state = frnn(x)

print("emitted:", tuple(output.shape), " fed back:", tuple(state.shape), "\n")
print(params.fully_recurrent(inputs=3, outputs=2, hidden=4))

# %% [markdown]
r"""
## Recurrent MLP: each layer comes back to itself

A **recurrent multilayer perceptron** (순환 다층 퍼셉트론), or RMLP, keeps the layers of a dense network and gives each its own loop. Layer $k$, with $H_k$ units, reads the layer below at *this* step, and itself at the step before.

$$h^{(k)}_t = \tanh\big(h^{(k-1)}_t \, W^{(k)}_\text{below} + h^{(k)}_{t-1} \, W^{(k)}_\text{own} + b^{(k)}\big), \quad h^{(0)}_t = x_t \qquad W^{(k)}_\text{below}: (H_{k-1}, H_k), \;\; W^{(k)}_\text{own}: (H_k, H_k)$$
"""

# %%
course.show_source(layers.RecurrentMLPCell.call)

# %% [markdown]
r"""
This cell has a list of states, one for each layer. It computes the same as several `SimpleRNN` layers on top of each other, an idea that returns in lesson 08 under the name of stacking.

## A memory test

The input is a stream of random signs. At every step, the network must repeat the sign that it saw a fixed number of steps ago. With a delay of 3, the first three targets are 0, since there is nothing to repeat yet:
"""

# %%
signs, echoes = datasets.echo(1, delay=3, steps=16, seed=1)  # (1, 16, 1) each
rows = np.stack([signs[0, :, 0], echoes[0, :, 0]]).astype(int)

plots.grid(rows, rows=["input", "target"], cells=rows, xlabel="step")

# %% [markdown]
r"""
To echo with a delay of $d$, a network has to hold $d$ signs at all times, besides the one that it is giving out. The contestants have about the same number of parameters, and a `Dense(1)` on top turns what the cell emits into the answer. The Elman cell is the one that we wrote above.

Jordan's loop is as wide as its output, and this task has one output. To tell the loop's *place* from its *width*, we enter a second Jordan cell that emits 8 numbers.
"""

# %% tags=["nbval-check-output"]
cells = {
    "Elman": lambda: MyElmanCell(8),
    "Jordan": lambda: layers.JordanCell(22, outputs=1),
    "wide Jordan": lambda: layers.JordanCell(5, outputs=8),
    "FRNN": lambda: layers.FullyRecurrentCell(1, hidden=7),
    "RMLP": lambda: layers.RecurrentMLPCell([5, 5]),
}


def echo_model(cell):
    reader = keras.layers.RNN(cell, return_sequences=True)
    return keras.Sequential([keras.Input(shape=(20, 1)), reader, keras.layers.Dense(1)])


for name, make_cell in cells.items():
    cell = make_cell()
    total = echo_model(cell).count_params()
    print(f"{name:<12}{total:>3} parameters, numbers fed back: {np.sum(cell.state_size)}")

# %% [markdown]
r"""
> **Predict first.** We try delays of 1, 4, 7, 8 and 10. Which network fails first, and at which delay do the others begin to struggle?

We train each network with three seeds. `training.fit(model, ...)` takes the arguments of `model.fit(...)` and is usually quicker; lesson 09 explains it.
"""


# %%
def echo_accuracy(make_cell, delay, seed):
    keras.utils.set_random_seed(seed)
    x, y = datasets.echo(3_072, delay, steps=20, seed=seed)
    model = echo_model(make_cell())
    model.compile(keras.optimizers.Adam(0.02), "mean_squared_error")
    training.fit(model, x[:2_560], y[:2_560], batch_size=64, epochs=course.size(8, 1), verbose=0)
    right = np.sign(model.predict_on_batch(x[2_560:])) == y[2_560:]  # on new streams
    return right[:, delay:].mean()


delays, seeds = course.size([1, 4, 7, 8, 10], [4]), range(course.size(3, 1))
accuracy = {
    name: [[echo_accuracy(make_cell, delay, seed) for delay in delays] for seed in seeds]
    for name, make_cell in cells.items()
}

print(f"{'delay':<12}", *(f"{delay:>12}" for delay in delays))
for name, runs in accuracy.items():
    print(f"{name:<12}", *(f"{min(at):>7.2f}–{max(at):.2f}" for at in np.transpose(runs)))

plots.lines(
    delays, accuracy, level=0.5, xticks=delays, xlabel="delay", ylabel="share of signs right"
)

# %% tags=["quote"]
# At each delay, the lowest and the highest score of the seeds.
worst = {name: np.min(runs, axis=0).round(2) for name, runs in accuracy.items()}
best = {name: np.max(runs, axis=0).round(2) for name, runs in accuracy.items()}

# %% [markdown]
r"""
The table gives the lowest and highest score of the three seeds.

**Jordan fails even at a delay of 1.** It has by far the largest hidden layer, but its whole past must pass through one number, and that number already has a job: to be the answer. In principle it could hide more in that number's fine digits. Training does not find such a trick.

**The wide Jordan is perfect up to a delay of 4.** So the trouble was the loop's width, not its place. It fails at 7 although it feeds back eight numbers. The likely reason is that each step squeezes them through its 5 hidden units, which the question at the end lets you test. A loop is as wide as its narrowest part.

**Elman and the FRNN are perfect up to 7, and slip at exactly 8.** Eight numbers can hold the current sign and seven earlier ones, one each, like the delay line in lesson 03's last exercise. Beyond that, signs have to share. The RMLP, with ten numbers, is still perfect at 8, and slips at 10.

Elman and the FRNN behave alike, which is no accident. An FRNN *is* an Elman layer, some of whose units we have agreed to call outputs. A state that is free to hold whatever helps, rather than tied to the answer, is the idea that survived, and every cell in the rest of this course uses it.

## Exercises

**1. Count an FRNN.** Return the number of parameters for $N$ `inputs`, $L$ `outputs` and $M$ `hidden` units, by arithmetic.

<!-- holds: best["Jordan"][0] < 0.8 -->
<!-- holds: worst["wide Jordan"][1] == 1 and best["wide Jordan"][2] < 0.95 -->
<!-- holds: all(worst[name][2] == 1 and best[name][3] < 1 for name in ("Elman", "FRNN")) -->
<!-- holds: worst["RMLP"][3] == 1 and best["RMLP"][4] < 1 -->
"""

# %% exercise="04-count"

# %% [markdown]
r"""
**2. Jordan in NumPy.** Run Jordan's equations, without biases and from $y_0 = 0$, over `x` of shape (batch, steps, inputs). Return the outputs of all steps, with shape (batch, steps, outputs).
"""

# %% exercise="04-jordan"

# %% [markdown]
r"""
**3. A fifth kind of loop.** Write a Keras cell with no weights at all, whose state is a fading average of its inputs: $h_t = \text{keep} \cdot h_{t-1} + (1 - \text{keep}) \cdot x_t$. It emits its state. Return an instance for inputs of `features` numbers. (Let the network *learn* `keep` at each step, and you have invented the gate of lesson 07.)
"""

# %% exercise="04-cell"

# %% [markdown]
r"""
**To think about.** The wide Jordan emits 8 numbers, and a `Dense(1)` makes the answer of them. Is it still fair to call those 8 numbers outputs? How many hidden units would it need for a delay of 7? Try it.

## Summary

- A Keras cell is one step: `call(x, states)` returns an output and new states. `keras.layers.RNN` does the rest.
- Elman feeds back the hidden layer, Jordan the output, an FRNN all of its units, and an RMLP each layer to itself.
- A network can remember only what passes through its loop. Count the numbers at its narrowest part, not the parameters.

We have trained all these networks without asking how a gradient gets round a loop. That is lesson 05.

## Sources

- Jordan (1986). *Serial Order: A Parallel Distributed Processing Approach.* ICS Report 8604, University of California, San Diego.
- Elman (1990). *Finding Structure in Time.* Cognitive Science.
- Williams and Zipser (1989). *A Learning Algorithm for Continually Running Fully Recurrent Neural Networks.* Neural Computation.
- Puskorius and Feldkamp (1994). *Neurocontrol of Nonlinear Dynamical Systems with Kalman Filter Trained Recurrent Networks.* IEEE Transactions on Neural Networks. Recurrent MLPs.
"""
