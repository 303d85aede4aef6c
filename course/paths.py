"""Where the course's own files are: inside the package in a wheel, beside it in a checkout."""

from importlib import metadata
from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"
NOTEBOOKS = _ROOT / "notebooks"


def inside(distribution: str, file: str) -> Path:
    """Locate a file of an installed package without running any of that package's code."""
    return Path(str(metadata.distribution(distribution).locate_file(file)))
