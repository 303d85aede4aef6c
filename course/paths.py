"""Where the course's own files are, and writing a file so that no half of one is ever left."""

import os
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from typing import BinaryIO

_PACKAGE = Path(__file__).parent
# Inside the package in a wheel, and beside it in a checkout.
_ROOT = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"
LESSONS = _ROOT / "lessons"
NOTEBOOKS = _ROOT / "notebooks"


def inside(distribution: str, file: str) -> Path:
    """Locate a file of an installed package without running any of that package's code."""
    return Path(str(metadata.distribution(distribution).locate_file(file)))


FilePath = str | os.PathLike[str]


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """Write a file that takes the place of `path` only once it is whole."""
    target = Path(path).expanduser().resolve()
    if target.is_dir():
        raise IsADirectoryError(f"{target} is a folder. Pass the name of a file.")
    with _drafting(target, Path.replace) as stream:
        yield stream


def write_if_new(path: Path, content: bytes) -> bool:
    """Write a whole file, unless something of that name exists. Returns whether it wrote."""
    if os.path.lexists(path):
        return False
    try:
        with _drafting(path, _rename_if_free) as stream:
            stream.write(content)
    except FileExistsError:
        if not os.path.lexists(path):  # a file is in the way of its folder
            raise
        return False
    return True


def _rename_if_free(draft: Path, target: Path) -> None:
    try:
        target.hardlink_to(draft)  # unlike renaming, this spares a file that has just appeared
    except OSError:
        if os.path.lexists(target):
            raise FileExistsError(target) from None
        draft.rename(target)  # USB sticks and cloud drives have no links


@contextmanager
def _drafting(target: Path, publish: Callable[[Path, Path], object]) -> Iterator[BinaryIO]:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        publish(draft, target)
    finally:
        draft.unlink(missing_ok=True)
