"""The architecture diagrams of the lessons, drawn from the primitives of `Canvas`."""

from course.plots.diagrams.cells import feedback_patterns, gru, lstm
from course.plots.diagrams.inputs import flow, lookup
from course.plots.diagrams.networks import bidirectional, unrolled
from course.plots.diagrams.recurrence import backward_pass, folded, shapes, towards_recurrence
from course.plots.diagrams.vectors import debiasing, word2vec
from course.plots.diagrams.writing import attention, encoder_decoder, every_step

__all__ = [
    "attention",
    "backward_pass",
    "bidirectional",
    "debiasing",
    "encoder_decoder",
    "every_step",
    "feedback_patterns",
    "flow",
    "folded",
    "gru",
    "lookup",
    "lstm",
    "shapes",
    "towards_recurrence",
    "unrolled",
    "word2vec",
]
