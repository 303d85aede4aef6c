"""How many numbers each kind of layer learns. The length of a sequence appears in none of them."""

from collections.abc import Callable, Sequence

from course.arguments import require_at_least
from course.params.counts import Count, Table


def dense(inputs: int, units: int, *, use_bias: bool = True) -> Count:
    require_at_least(1, inputs=inputs, units=units)
    biases = {"biases": (units,)} if use_bias else {}
    return Count(f"Dense({units})", {"weights": (inputs, units), **biases}, units)


def embedding(size: int, dim: int) -> Count:
    require_at_least(1, size=size, dim=dim)
    return Count(f"Embedding({size}, {dim})", {"table": (size, dim)}, dim)


def _recurrent(name: str, blocks: int, inputs: int, units: int, bias_vectors: int) -> Count:
    """`blocks` small dense layers, each of which reads the input and the previous state."""
    require_at_least(1, inputs=inputs, units=units)
    times = (blocks,) if blocks > 1 else ()
    terms = {"input weights": (*times, inputs, units), "recurrent weights": (*times, units, units)}
    if bias_vectors:
        terms["biases"] = (*times, units) if bias_vectors == 1 else (*times, bias_vectors, units)
    return Count(f"{name}({units})", terms, units)


def simple_rnn(inputs: int, units: int, *, use_bias: bool = True) -> Count:
    return _recurrent("SimpleRNN", 1, inputs, units, use_bias)


def lstm(inputs: int, units: int, *, use_bias: bool = True) -> Count:
    """Three gates and a candidate."""
    return _recurrent("LSTM", 4, inputs, units, use_bias)


def gru(inputs: int, units: int, *, reset_after: bool = True, use_bias: bool = True) -> Count:
    """Two gates and a candidate. Keras's default, `reset_after`, gives each two bias vectors."""
    return _recurrent("GRU", 3, inputs, units, use_bias * (2 if reset_after else 1))


def bidirectional(layer: Count) -> Count:
    """Two separate copies of a recurrent layer, with their outputs side by side."""
    if not isinstance(layer, Count):
        raise TypeError("Pass one layer's count, such as params.lstm(inputs=16, units=8).")
    terms = layer.terms and {name: (2, *factors) for name, factors in layer.terms.items()}
    return Count(f"Bidirectional({layer.layer})", terms, 2 * layer.outputs)


def stacked(layer: Callable[[int, int], Count], inputs: int, units: Sequence[int]) -> Table:
    """Layers that each read the one below: `stacked(params.lstm, inputs=16, units=[8, 8])`."""
    if not isinstance(units, Sequence) or not units:
        raise TypeError("Pass units as a list with one size for each layer, such as [8, 8].")
    counts = []
    for size in units:
        counts.append(layer(inputs, size))
        inputs = counts[-1].outputs
    return Table(counts)


def jordan(inputs: int, units: int, outputs: int) -> Count:
    """A hidden layer that reads the input and the last output, and the output layer."""
    require_at_least(1, inputs=inputs, units=units, outputs=outputs)
    terms: dict[str, tuple[int, ...]] = {
        "input weights": (inputs, units),
        "feedback weights": (outputs, units),
        "hidden biases": (units,),
        "output weights": (units, outputs),
        "output biases": (outputs,),
    }
    return Count(f"Jordan({units}, {outputs})", terms, outputs)


def fully_recurrent(inputs: int, outputs: int, hidden: int) -> Count:
    """Each of the L + M units reads N + L + M values, and has a bias."""
    require_at_least(1, outputs=outputs)
    require_at_least(0, hidden=hidden)
    return Count(f"FRNN({outputs}, {hidden})", simple_rnn(inputs, outputs + hidden).terms, outputs)


def recurrent_mlp(inputs: int, units: Sequence[int]) -> Count:
    """The same weights as a stack of SimpleRNN layers."""
    terms = {
        f"layer {depth} {name}": factors
        for depth, layer in enumerate(stacked(simple_rnn, inputs, units).layers, start=1)
        for name, factors in (layer.terms or {}).items()
    }
    return Count(f"RMLP({', '.join(map(str, units))})", terms, units[-1])
