"""The one way in which the course fits a model: Keras's own `fit`, set up to run fast."""

import course.backend
import course.training.xla  # noqa: F401
from course.training.by_tokens import fit_tokens
from course.training.cudnn import cudnn_obstacles
from course.training.devices import device
from course.training.fitting import fit
from course.training.masked import MaskedAccuracy, masked_loss
from course.training.planning import Plan
from course.training.predicting import predict
from course.training.stopping import interrupted

__all__ = [
    "MaskedAccuracy",
    "Plan",
    "cudnn_obstacles",
    "device",
    "fit",
    "fit_tokens",
    "interrupted",
    "masked_loss",
    "predict",
]
