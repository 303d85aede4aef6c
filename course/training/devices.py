"""Which device Keras computes on, and why a graphics card that is present goes unused."""

import os
import platform
import shutil
import subprocess
from importlib import metadata

import keras


def device() -> str:
    """ "GPU" if Keras's backend has one, else "CPU"."""
    if keras.backend.backend() == "torch":
        import torch

        return "GPU" if torch.cuda.is_available() or torch.mps.is_available() else "CPU"
    return "GPU" if any("gpu" in name for name in keras.distribution.list_devices()) else "CPU"


def replicas(model: keras.Model) -> int:
    """How many devices share each batch: more than one only under `tf.distribute`."""
    strategy = getattr(model, "distribute_strategy", None)
    return strategy.num_replicas_in_sync if strategy else 1


def unused_card() -> str:
    """Why this computer's GPU is idle, and the cure. Empty if it has none, or uses it."""
    if device() == "GPU":
        return ""
    if (platform.system(), platform.machine()) == ("Darwin", "arm64"):
        return "On Apple Silicon the course runs on the CPU, which is quick enough for it."
    driver = shutil.which("nvidia-smi") or shutil.which("/usr/lib/wsl/lib/nvidia-smi")
    return f"The NVIDIA card is not used: {_cause(driver)}" if driver else ""


def _cause(driver: str) -> str:
    if os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1"):
        return "CUDA_VISIBLE_DEVICES hides it."
    if platform.system() == "Windows":
        return "TensorFlow has no GPU support on Windows itself. To use it, work in WSL2."
    try:
        subprocess.run([driver, "-L"], capture_output=True, check=True, timeout=10)
    except (subprocess.SubprocessError, OSError):
        return "its driver does not answer. Run nvidia-smi to see why."
    if (backend := keras.backend.backend()) != "tensorflow":
        return f"this build of {backend} has no CUDA support."
    if not any(str(each.name).startswith("nvidia-cudnn") for each in metadata.distributions()):
        return (
            "TensorFlow's CUDA libraries are missing. "
            'Run python -m pip install "tensorflow[and-cuda]", and restart.'
        )
    return (
        "TensorFlow cannot load its CUDA libraries. Update the card's driver, "
        'run python -m pip install "tensorflow[and-cuda]", and restart.'
    )
