# %% [markdown]
r"""
# 05 · Backpropagation through time

A recurrent network uses the same weights at every step, and an error at the end may be the fault of an input long before. **How does the gradient find its way back, and what happens to it on the way?**

After this lesson you will be able to

- derive the gradient of a recurrent network by hand, and check it in two independent ways;
- measure how far back the gradient reaches in any model of yours;
- recognise exploding gradients, and repair them with one argument;
- say what truncation saves, and what it loses.
"""

# %% id="setup"
import course

course.setup(seed=0)

import keras
import numpy as np
import tensorflow as tf

from course import bptt, datasets, plots

# %% [markdown]
r"""
## Unroll, and it is an ordinary network

Take the cell of lesson 03, with an output $y_t$ and a target $y^*_t$ at every step. The loss of a sequence is the sum of the losses of its steps.

$$
\begin{aligned}
z_t &= x_t W_{xh} + h_{t-1} W_{hh} + b_h, \qquad h_t = \tanh z_t \qquad && x_t: (N,), \;\; z_t, h_t: (H,) \\
y_t &= h_t W_{hy} + b_y && y_t: (\text{outputs},) \\
L &= \textstyle\sum_t L_t, \qquad L_t = \tfrac12 \lVert y_t - y^*_t \rVert^2
\end{aligned}
$$

Drawn out over time, there is no loop left: it is a feed-forward network with one layer per step. **Backpropagation through time** (시간 역전파), or BPTT, is plain backpropagation on this graph. There is no new algorithm to learn.
"""

# %%
plots.diagrams.backward_pass()

# %%
course.show_source(bptt.forward)

# %% [markdown]
r"""
## The gradient by hand

Write $\delta v$ for $\partial L / \partial v$, and take every vector as a row. The **chain rule** (연쇄 법칙) gives us three tools:

1. If $v = uW$, then $\delta u = \delta v \, W^\top$ and $\delta W = u^\top \delta v$.
2. To go back through tanh, multiply by its slope.
3. A value that is used twice gets the sum of both gradients.

Look at $h_2$ in the picture. Two orange arrows arrive at it, because it is used twice: for this step's output, and for the next state. So, going from the last step to the first,

$$
\begin{aligned}
\delta y_t &= y_t - y^*_t \\
\delta h_t &= \underbrace{\delta y_t \, W_{hy}^\top}_{\text{from this step's loss}} + \underbrace{\delta z_{t+1} \, W_{hh}^\top}_{\text{from all later losses}} \qquad && (H,) \\
\delta z_t &= \delta h_t \odot (1 - h_t^2) && (H,)
\end{aligned}
$$

Here $\odot$ multiplies element by element, and $1 - h_t^2$ is the slope of tanh. After the last step nothing follows, so $\delta z_{T+1} = 0$.

A weight that is used at every step affects the loss through every step, so its gradient is a sum:

$$\delta W_{hh} = \sum_t h_{t-1}^\top \, \delta z_t, \qquad \delta W_{xh} = \sum_t x_t^\top \, \delta z_t, \qquad \delta W_{hy} = \sum_t h_t^\top \, \delta y_t$$

Each term is a column times a row, which gives a matrix of the weight's own shape. The biases get $\delta b_h = \sum_t \delta z_t$ and $\delta b_y = \sum_t \delta y_t$. The code follows line by line; ignore `truncate` for now.
"""

# %%
course.show_source(bptt.backward)

# %% [markdown]
r"""
### Is it right?

A wrong gradient often still trains, only worse, so never trust one unchecked. Our first witness is TensorFlow's automatic differentiation. We write only the forward pass, and a `GradientTape` records it and plays it backwards.
"""

# %% tags=["nbval-check-output"]
rng = np.random.default_rng(0)
x, targets = rng.normal(size=(2, 12, 3)), rng.normal(size=(2, 12, 2))  # (batch, steps, ...)
weights = bptt.random_weights(inputs=3, units=5, outputs=2)
by_hand = bptt.backward(weights, x, targets)

w = {name: tf.Variable(value) for name, value in weights.items()}
with tf.GradientTape() as tape:
    h, loss = tf.zeros((2, 5), tf.float64), 0
    for t in range(12):
        h = tf.tanh(x[:, t] @ w["W_xh"] + h @ w["W_hh"] + w["b_h"])
        loss += 0.5 * tf.reduce_sum((h @ w["W_hy"] + w["b_y"] - targets[:, t]) ** 2)
automatic = tape.gradient(loss, w)

for name, gradient in by_hand.items():
    agrees = np.abs(gradient - automatic[name]).max() < 1e-10
    print(f"{name:<5}{gradient.shape!s:<8}agrees to 10 decimal places: {agrees}")

# %% [markdown]
r"""
The second witness knows no calculus at all. Nudge one weight up and down, and see how much the loss moves. This is the method of **finite differences** (수치 미분).
"""

# %% tags=["nbval-check-output"]
nudge = np.zeros((5, 5))
nudge[1, 3] = 1e-6
up, _, _ = bptt.forward(weights | {"W_hh": weights["W_hh"] + nudge}, x, targets)
down, _, _ = bptt.forward(weights | {"W_hh": weights["W_hh"] - nudge}, x, targets)

print(f"by nudging: {(up - down) / 2e-6:.5f}")
print(f"by hand:    {by_hand['W_hh'][1, 3]:.5f}")

# %% [markdown]
r"""
## How far does the gradient reach?

Follow one loss back through the picture. At each step, its gradient is multiplied by the slope of tanh and by $W_{hh}^\top$. After $d$ steps, that has happened $d$ times. For the loss of the last step, $T$:

$$\delta h_{T-d} = \delta h_T \; (D_T W_{hh}^\top) \, (D_{T-1} W_{hh}^\top) \cdots (D_{T-d+1} W_{hh}^\top), \qquad D_t = \operatorname{diag}(1 - h_t^2): (H, H)$$

A number multiplied by itself many times does one of two things. $0.9^{100}$ is 0.00003, and $1.1^{100}$ is 14,000. So we should expect gradients to **vanish** (기울기 소실) or to **explode** (기울기 폭주), exponentially in the distance.

Let us measure it. Keras starts $W_{hh}$ as an orthogonal matrix, which turns vectors without changing their length. We multiply that matrix by a *gain*. `bptt.gradient_by_distance` gives the size of the gradient that arrives at the input $d$ steps before the end. There are no targets here, so the output stands in for the loss.

> **Predict first.** With a gain of exactly 1, will the gradient keep its size?
"""

# %%
inputs = rng.normal(size=(32, 60, 8))  # (batch, steps, inputs)

by_gain = {}
for gain in (0.5, 1.0, 2.0, 4.0):
    start = keras.initializers.Orthogonal(gain, seed=0)
    model = keras.Sequential(
        [
            keras.Input(shape=(60, 8)),
            keras.layers.SimpleRNN(64, recurrent_initializer=start),
            keras.layers.Dense(1),
        ]
    )
    sizes = bptt.gradient_by_distance(model, inputs)  # (60,)
    by_gain[f"gain {gain}"] = sizes / sizes[0]

plots.lines(
    np.arange(60),
    by_gain,
    level=1,
    yscale="log",
    xlabel="steps back from the end",
    ylabel="gradient, relative to the last step's",
)

# %% tags=["quote"]
left_at_gain_1, left_at_gain_2 = by_gain["gain 1.0"][-1], by_gain["gain 2.0"][-1]

# %% [markdown]
r"""
Straight lines on a logarithmic axis: exponential, as expected. Even with a gain of 1, Keras's default, the gradient is about a million times smaller after 60 steps. The matrix preserves its length, but the slope of tanh is never above 1, and is usually well below. Somewhere between the gains of 1 and 2 lies a balance, but it depends on the inputs, and training moves the weights off it.

The two failures look very different in practice. A vanishing gradient is silent. Training goes on smoothly, driven by the last few inputs, and the network just never finds out that an earlier one mattered. An exploding gradient is loud, as we shall now see.

## An explosion, and its repair

The task is to output the running total of a stream of numbers, divided by 5 to keep it small. A cell with no activation can do that perfectly, by multiplying its state by exactly 1. But a little more than 1, over 50 steps, is an explosion. The best weights lie at the foot of a cliff, and gradient descent is walking towards it.

**Gradient clipping** (기울기 자르기) is a guard rail. If the whole gradient $g$ is longer than a limit $c$, shorten it, and keep its direction:

$$g \leftarrow g \cdot \min\left(1, \frac{c}{\lVert g \rVert}\right)$$

In Keras, it is the optimizer's argument `global_clipnorm`. We write the training loop ourselves, so that we can note the length of each gradient before it is clipped.

<!-- holds: 2e-7 < left_at_gain_1 < 5e-6 and left_at_gain_2 > 1 -->
"""


# %%
def learn_running_total(clip, seed):
    keras.utils.set_random_seed(seed)
    rng, start = np.random.default_rng(seed), keras.initializers.Orthogonal(0.5)
    layer = keras.layers.SimpleRNN(
        8, activation=None, recurrent_initializer=start, return_sequences=True
    )
    model = keras.Sequential([keras.Input(shape=(50, 1)), layer, keras.layers.Dense(1)])
    optimizer = keras.optimizers.SGD(0.01, global_clipnorm=clip)

    @tf.function  # runs the function as a graph, which is faster
    def update(x, y):
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean((model(x) - y) ** 2)
        gradients = tape.gradient(loss, model.trainable_weights)
        optimizer.apply(gradients, model.trainable_weights)
        return loss, tf.linalg.global_norm(gradients)

    batches = rng.normal(size=(course.size(200, 20), 32, 50, 1)).astype("float32")
    return np.array([update(x, x.cumsum(axis=1) / 5) for x in batches]).T  # losses, lengths


runs = {
    name: [learn_running_total(clip, seed) for seed in range(course.size(3, 1))]
    for name, clip in (("not clipped", None), ("clipped at 1", 1.0))
}
for name, by_seed in runs.items():
    for seed, (losses, lengths) in enumerate(by_seed):
        print(f"{name:<13} seed {seed}: final loss {np.median(losses[-20:]):5.2f},", end=" ")
        print(f"longest gradient {np.nanmax(lengths):.2g}")

# %% tags=["quote"]
_final = {name: [np.median(run[0][-20:]) for run in by_seed] for name, by_seed in runs.items()}
_longest = {name: [np.nanmax(run[1]) for run in by_seed] for name, by_seed in runs.items()}
overflowed, survivors_loss = np.isnan(_final["not clipped"]), _final["not clipped"][1:]
survivors_gradient, clipped_gradient = _longest["not clipped"][1:], max(_longest["clipped at 1"])
clipped_loss = max(_final["clipped at 1"])

# %%
losses = {name: by_seed[0][0] for name, by_seed in runs.items()}
lengths = {name: by_seed[0][1] for name, by_seed in runs.items()}
updates = np.arange(len(losses["not clipped"]))

plots.lines(
    updates,
    lengths,
    level=1,
    yscale="log",
    ylim=(0.01, 1e4),
    xlabel="update",
    ylabel="gradient's length before clipping",
    title="Seed 0",
)

# %%
print("updates of the unclipped run whose loss is nan:", np.isnan(losses["not clipped"]).sum())

plots.lines(
    updates, losses, yscale="log", xlabel="update", ylim=(0.005, 100), ylabel="loss", title="Seed 0"
)

# %% [markdown]
r"""
At first the two runs of seed 0 are much alike. Then, just as the unclipped one gets close to the answer, it meets the cliff: one long gradient throws the weights far away, the loss overflows, and from there on it is `nan`, which is why the lines end. The other two unclipped seeds survive, but they meet gradients at least {{ min(survivors_gradient, default=0) / clipped_gradient:.0f }} times as long as any in the clipped runs, and end far from a solution. With clipping, the same three starts and the same data all reach a loss of {{ clipped_loss:.2f }}.

Clipping costs almost nothing, so use it whenever a recurrent network's loss jumps or turns to `nan`. It does nothing for a vanishing gradient, which is too short already.

## Truncation

BPTT has to keep every state until the backward pass, and makes one update per sequence. For a sequence as long as a book, neither will do. **Truncated BPTT** (절단된 시간 역전파) cuts the sequence into chunks of $k$ steps. The *state* is carried across each cut, so the forward pass is unchanged. The *gradient* is not: in `backward` above, `from_future` is set to zero there. A real implementation updates the weights after each chunk, and then discards that chunk's states, so its memory grows with $k$ and not with $T$. In Keras, you feed consecutive chunks to a layer with `stateful=True`, which starts each call where the last one ended. In a model it needs a fixed batch size, `keras.Input(batch_shape=...)`, and you must reset it before each new sequence.

<!-- holds: overflowed == [True, False, False] -->
<!-- holds: min(survivors_loss) > 10 * clipped_loss -->
"""

# %% tags=["nbval-check-output"]
layer = keras.layers.SimpleRNN(5, stateful=True)
whole = layer(x)  # all 12 steps at once

layer.reset_state()
for start in (0, 4, 8):
    last = layer(x[:, start : start + 4])
print("three chunks end in the same state:", np.allclose(whole, last, atol=1e-5))

# %% [markdown]
r"""
Our `backward` only imitates the cut, to show what it loses. We train our NumPy network to repeat its input of 4 steps ago, as in lesson 04, with plain gradient descent on our own gradients.

> **Predict first.** The state can carry an input across a cut. So can a network learn a delay of 4 from chunks of 2?
"""


# %%
def learn_echo(truncate, seed):
    w, losses = bptt.random_weights(inputs=1, units=16, outputs=1, seed=seed), []
    w["W_hh"] *= 0.3  # start with a short memory, so that a long one has to be learned
    signs, echoes = datasets.echo(16 * course.size(400, 10), delay=4, steps=24, seed=seed)
    for x, y in zip(signs.reshape(-1, 16, 24, 1), echoes.reshape(-1, 16, 24, 1), strict=True):
        losses.append(bptt.forward(w, x, y)[0] / y.size)
        for name, gradient in bptt.backward(w, x, y, truncate).items():
            w[name] -= 0.1 * gradient / y.size
    return losses


chunks = {"chunks of 1": 1, "chunks of 2": 2, "chunks of 8": 8, "not truncated": None}
losses = {name: [learn_echo(k, seed) for seed in range(3)] for name, k in chunks.items()}

updates = np.arange(len(losses["not truncated"][0]))
plots.lines(updates, losses, ylim=(0, 0.6), xlabel="update", ylabel="loss per step")

# %% tags=["quote"]
always_0 = 0.5 * np.mean(datasets.echo(1, delay=4, steps=24)[1] ** 2)
at_the_end = {name: np.median(np.array(runs)[:, -20:]) for name, runs in losses.items()}

# %% [markdown]
r"""
Lines are the median of three seeds, and the line for chunks of 1 lies under that for chunks of 2. A loss of {{ always_0:.2f }} is what you get by always answering 0.

With chunks shorter than the delay, the network gets almost nowhere. Its state *could* carry the input, but the gradient that says "you should have stored this" is cut off before it arrives. (One seed makes a little progress, on what its random weights happened to retain.) Chunks of 8 learn almost as fast as the full gradient does, since many of the inputs and their echoes now share a chunk.

## Exercises

**1. Reach.** A gradient starts at size 1, and is multiplied by `factor`, which is below 1, at each step back. Return the first number of steps after which it is smaller than `floor`.

<!-- holds: min(at_the_end["chunks of 1"], at_the_end["chunks of 2"]) > 0.9 * always_0 -->
<!-- holds: max(at_the_end["chunks of 8"], at_the_end["not truncated"]) < 0.1 * always_0 -->
"""

# %% exercise="05-reach"

# %% [markdown]
r"""
**2. Clip.** Return the array `gradient`, shortened to the length `limit` if it is longer. Its length is the square root of the sum of all its squares. It may have any shape, and may be all zeros.
"""

# %% exercise="05-clip"

# %% [markdown]
r"""
**3. BPTT with one unit.** The network is $h_t = \tanh(x_t + w \, h_{t-1})$ with $h_0 = 0$, and `xs` is a list of numbers. Return the derivative of the *last* state with respect to $w$. Go forwards and keep the states, then go backwards.
"""

# %% exercise="05-gradient"

# %% [markdown]
r"""
**To think about.** Why not cure vanishing gradients the way we cured exploding ones, by stretching any short gradient to length 1? (Which steps does the gradient of $W_{hh}$ add up?)

## Summary

- BPTT is backpropagation on the unrolled network. A shared weight's gradient is the sum over its uses.
- Each step back multiplies the gradient by the slope of tanh and by $W_{hh}^\top$, so it shrinks or grows exponentially with distance.
- Clipping tames explosions. Vanishing needs a different cell, which is lesson 07.
- Truncation bounds the memory and the time for an update. Choose chunks longer than the dependencies that you care about.

## Sources

- Werbos (1990). *Backpropagation Through Time: What It Does and How to Do It.* Proceedings of the IEEE.
- Williams and Peng (1990). *An Efficient Gradient-Based Algorithm for On-Line Training of Recurrent Network Trajectories.* Neural Computation. Truncation.
- Bengio, Simard and Frasconi (1994). *Learning Long-Term Dependencies with Gradient Descent Is Difficult.* IEEE Transactions on Neural Networks.
- Pascanu, Mikolov and Bengio (2013). *On the Difficulty of Training Recurrent Neural Networks.* ICML. The cliff, and clipping.
"""
