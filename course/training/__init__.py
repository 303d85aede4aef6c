"""The one way in which the course fits a model: Keras's own `fit`, set up to run fast."""

from course.training.by_length import predict
from course.training.fitting import fit
from course.training.planning import Plan, device

__all__ = ["Plan", "device", "fit", "predict"]
