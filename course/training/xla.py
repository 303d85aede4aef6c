"""One setting of TensorFlow's XLA compiler, which recurrent layers need on a CPU."""

import os

import keras

_FLAG = "--xla_cpu_copy_insertion_use_region_analysis"
_RELEASES_WITH_FLAG = ("2.20.", "2.21.", "2.22.")  # XLA ends the process on a flag it lacks


def avoid_copies() -> bool:
    """Stop XLA from copying all of a returned sequence at each step of the backward loop.

    Those copies make training quadratic in the length. XLA reads its flags once, at its first
    compilation, so this runs on import. Returns whether the setting is in place.
    """
    if keras.backend.backend() != "tensorflow":
        return False
    import tensorflow as tf

    flags = os.environ.get("XLA_FLAGS", "")
    if _FLAG not in flags and tf.__version__.startswith(_RELEASES_WITH_FLAG):
        flags = os.environ["XLA_FLAGS"] = f"{flags} {_FLAG}=true".strip()
    return f"{_FLAG}=true" in flags


AVOIDS_COPIES = avoid_copies()
