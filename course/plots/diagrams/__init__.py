"""The architecture diagrams of the lessons, drawn from the primitives of `Canvas`."""

from course.plots.diagrams.inputs import flow, lookup
from course.plots.diagrams.networks import bidirectional, unrolled

__all__ = ["bidirectional", "flow", "lookup", "unrolled"]
