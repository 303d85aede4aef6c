"""One setting of TensorFlow's XLA compiler, which recurrent layers need on a CPU."""

import os
import re
from pathlib import Path

import keras

_SETTING = "xla_cpu_copy_insertion_use_region_analysis"


def avoid_copies() -> None:
    """Stop XLA from copying all of a returned sequence at each step of the backward loop.

    Those copies make training quadratic in the length. XLA reads its flags once, at its first
    compilation, so this runs on import.
    """
    if keras.backend.backend() != "tensorflow":
        return
    import tensorflow as tf

    flags = os.environ.get("XLA_FLAGS", "")
    if _SETTING not in flags and _is_offered(Path(tf.sysconfig.get_include())):
        os.environ["XLA_FLAGS"] = f"{flags} --{_SETTING}=true".strip()


def _is_offered(headers: Path) -> bool:
    """XLA ends the process on a flag that it lacks, so look in its own list of settings first."""
    settings = headers / "xla" / "xla.pb.h"
    current = rf"bool {_SETTING} = \d+;".encode()  # a deprecated one has a note before the ";"
    return settings.is_file() and re.search(current, settings.read_bytes()) is not None


avoid_copies()
