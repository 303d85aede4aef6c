"""The one way in which the course fits a model: Keras's own `fit`, set up to run fast."""

from course.training.by_tokens import fit_tokens
from course.training.calling import predict
from course.training.cudnn import cudnn_obstacles
from course.training.fitting import fit
from course.training.masked import MaskedAccuracy, masked_loss
from course.training.planning import Plan, device

__all__ = [
    "MaskedAccuracy",
    "Plan",
    "cudnn_obstacles",
    "device",
    "fit",
    "fit_tokens",
    "masked_loss",
    "predict",
]
