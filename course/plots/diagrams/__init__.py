"""The architecture diagrams of the lessons, drawn from the primitives of `Canvas`."""

from course.plots.diagrams.cells import feedback_patterns, gru, lstm
from course.plots.diagrams.inputs import flow, lookup
from course.plots.diagrams.networks import bidirectional, unrolled
from course.plots.diagrams.recurrence import backward_pass, folded, shapes, towards_recurrence

__all__ = [
    "backward_pass",
    "bidirectional",
    "feedback_patterns",
    "flow",
    "folded",
    "gru",
    "lookup",
    "lstm",
    "shapes",
    "towards_recurrence",
    "unrolled",
]
