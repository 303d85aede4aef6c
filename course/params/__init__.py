"""Parameter counts with the arithmetic shown. Nothing here imports Keras."""

from course.params.counts import Count, Table
from course.params.formulas import (
    bidirectional,
    dense,
    embedding,
    fully_recurrent,
    gru,
    jordan,
    lstm,
    recurrent_mlp,
    simple_rnn,
    stacked,
)
from course.params.models import explain

__all__ = [
    "Count",
    "Table",
    "bidirectional",
    "dense",
    "embedding",
    "explain",
    "fully_recurrent",
    "gru",
    "jordan",
    "lstm",
    "recurrent_mlp",
    "simple_rnn",
    "stacked",
]
