"""The exercises of lesson 07, LSTM and GRU."""

import numpy as np

from course import params
from course.classroom.checks import Answer, call, exercise, expect, require, slip


def count_gru(inputs: int, units: int) -> int:
    return 3 * (inputs * units + units * units + 2 * units)


@exercise("07-count", solution=count_gru)
@slip("2 * units", "units", hint="How many biases")
def check_count(answer: Answer) -> None:
    for inputs, units in ((16, 8), (5, 3), (2, 11)):
        right = params.gru(inputs, units).total or 0
        mistakes = {
            "that is the original paper's GRU. How many biases has Keras's?": right - 3 * units,
            "that is an LSTM. A GRU has one gate fewer.": params.lstm(inputs, units).total,
            "each of the three blocks has two bias vectors, the gates too.": right - 2 * units,
            "the candidate has weights too, not only the gates.": right * 2 / 3,
        }
        expect(answer, (inputs, units), right, "count one block, then the blocks.", mistakes)


def lstm_update(
    z_i: np.ndarray, z_f: np.ndarray, z_g: np.ndarray, z_o: np.ndarray, c: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    i, f, o = (1 / (1 + np.exp(-z)) for z in (z_i, z_f, z_o))
    c = f * c + i * np.tanh(z_g)
    return o * np.tanh(c), c


@exercise("07-update", solution=lstm_update)
@slip("o * np.tanh(c)", "o * c", hint="on its way out")
def check_update(answer: Answer) -> None:
    import keras

    random, units = np.random.default_rng(0), 3
    for _ in range(2):
        z, c = random.normal(size=(2, 4 * units)), random.normal(size=(2, units))
        cell = keras.layers.LSTMCell(units, use_bias=False)
        cell.build(z.shape)
        cell.set_weights([np.eye(4 * units), np.zeros((units, 4 * units))])
        _, right = cell(z, [keras.ops.zeros(c.shape), keras.ops.convert_to_tensor(c, "float32")])
        h, new_c = map(keras.ops.convert_to_numpy, right)
        z_i, z_f, z_g, z_o = np.split(z, 4, axis=1)
        i, f, o = (1 / (1 + np.exp(-part)) for part in (z_i, z_f, z_o))
        flipped, unsquashed = (1 - f) * c + i * np.tanh(z_g), f * c + i * z_g
        mirrored = (1 - f) * c + (1 - i) * np.tanh(z_g)
        mistakes = {
            "return h first, then c.": (new_c, h),
            "h is right. Return both h and c, as a pair.": h,
            "your gates are reversed. The sigmoid is 1 / (1 + exp(-z)).": (
                (1 - o) * np.tanh(mirrored),
                mirrored,
            ),
            "c is right. It passes through a tanh on its way out.": (o * new_c, new_c),
            "c is right, but h shows the old one.": (o * np.tanh(c), new_c),
            "the forget gate is the share that is kept.": (o * np.tanh(flipped), flipped),
            "the candidate needs its tanh.": (o * np.tanh(unsquashed), unsquashed),
        }
        hint = "three parts get a sigmoid and one a tanh. Then follow the last two LSTM equations."
        expect(answer, (z_i, z_f, z_g, z_o, c), (h, new_c), hint, mistakes)


def forget_bias(steps: int) -> float:
    gate = 0.5 ** (1 / steps)
    return np.log(gate / (1 - gate))  # the inverse of the sigmoid


@exercise("07-half-life", solution=forget_bias)
@slip("np.log(gate / (1 - gate))", "gate", hint="through the sigmoid")
def check_half_life(answer: Answer) -> None:
    for steps in (100, 7, 1):
        bias = call(answer, steps)
        require(np.ndim(bias) == 0, "return one number.")
        gate = 1 / (1 + np.exp(-float(bias)))
        require(
            not np.isclose(float(bias) ** steps, 0.5),
            "that is the value that the gate needs. Which bias gives it, through the sigmoid?",
        )
        require(
            np.isclose(gate**steps, 0.5, atol=1e-3),
            f"with your bias, {gate**steps:.3f} is left after {steps} steps. Find the gate first.",
        )


def gru_step(x: np.ndarray, h: np.ndarray, W_x: np.ndarray, W_h: np.ndarray) -> np.ndarray:
    x_z, x_r, x_g = np.split(x @ W_x, 3, axis=1)
    h_z, h_r, h_g = np.split(h @ W_h, 3, axis=1)
    z, r = 1 / (1 + np.exp(-x_z - h_z)), 1 / (1 + np.exp(-x_r - h_r))
    return z * h + (1 - z) * np.tanh(x_g + r * h_g)


@exercise("07-gru", solution=gru_step)
@slip("r * h_g", "(r * h) @ W_h[:, -h.shape[1] :]", hint="original paper")
@slip("z * h + (1 - z) *", "(1 - z) * h + z *", hint="is kept")
def check_gru(answer: Answer) -> None:
    import keras

    random = np.random.default_rng(0)
    for inputs, units in ((2, 3), (4, 2)):
        shapes = (2, inputs), (2, units), (inputs, 3 * units), (units, 3 * units)
        x, h, W_x, W_h = (random.normal(size=shape).astype("float32") for shape in shapes)
        results = []
        for reset_after, *signs in ((True, 1, 1), (False, 1, 1), (True, -1, 1), (True, 1, -1)):
            flip = np.repeat([*signs, 1], units)  # sigmoid(-z) is 1 - sigmoid(z)
            cell = keras.layers.GRUCell(units, use_bias=False, reset_after=reset_after)
            cell.build(x.shape)
            cell.set_weights([W_x * flip, W_h * flip])
            results.append(keras.ops.convert_to_numpy(cell(x, [keras.ops.array(h)])[0]))
        hints = (
            "that is the original paper's form. Keras applies r after the matrix product.",
            "z is the share of the old state that is kept.",
            "r is the share of the old state that the candidate may see.",
        )
        hint = "split each product into three blocks: z, r and the candidate."
        mistakes = dict(zip(hints, results[1:], strict=True))
        expect(answer, (x, h, W_x, W_h), results[0], hint, mistakes)
