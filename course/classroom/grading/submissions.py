"""The notebooks in a folder or a zip, at any depth. Nothing is unpacked on to the disk."""

import io
import json
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from course.datasets.decoding import decode

LARGEST = 200 * 2**20  # bytes in a notebook, or in a zip inside another
DEEPEST = 3  # zips inside zips
_UTF8_NAME = 0x800  # a zip's flag


@dataclass(frozen=True)
class Submission:
    name: str
    cells: list[str] = field(default_factory=list)  # the code cells' sources
    fault: str = ""  # why it could not be read


def find_submissions(path: Path, others: list[str]) -> list[Submission]:
    """Every notebook under `path`. The names of all other files are added to `others`."""
    found: list[Submission] = []
    if path.suffix.lower() == ".zip" and path.is_file():
        found += _in_zip("", path, others, DEEPEST)
    else:
        for file in path.rglob("*") if path.is_dir() else [path]:
            if file.is_file():
                name = file.relative_to(path).as_posix() if path.is_dir() else file.name
                found += _open(name, file.stat().st_size, file.read_bytes, others, DEEPEST)
    return sorted(found, key=lambda submission: submission.name)


def _open(
    name: str, size: int, read: Callable[[], bytes], others: list[str], depth: int
) -> Iterator[Submission]:
    name = unicodedata.normalize("NFC", name.replace("\\", "/"))
    parts = name.lower().split("/")
    if any(part == "__macosx" or (part.startswith(".") and part.strip(".")) for part in parts):
        return  # checkpoints, and what operating systems leave behind
    is_zip = parts[-1].endswith(".zip")
    # Browsers may add ".txt" or ".json" to a notebook's name, and Colab "의 사본".
    if not is_zip and not re.search(r"\.ipynb(\.txt|\.json|[^.]*)$", parts[-1]):
        others.append(name)
    elif size > LARGEST or (is_zip and not depth):
        yield Submission(name, fault=f"over {LARGEST // 2**20} MB, or inside over {DEEPEST} zips")
    else:
        try:
            if is_zip:
                yield from _in_zip(f"{name}/", io.BytesIO(read()), others, depth - 1)
            else:
                yield Submission(name, _code_cells(read()))
        except (ValueError, LookupError, TypeError, OSError, EOFError, RuntimeError,
                zipfile.BadZipFile, zlib.error) as error:  # fmt: skip
            yield Submission(name, fault=f"damaged, or not a notebook ({error!r:.150})")


def _in_zip(
    prefix: str, file: Path | io.BytesIO, others: list[str], depth: int
) -> Iterator[Submission]:
    with zipfile.ZipFile(file) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        # Korean Windows and macOS write names in their own encodings, and do not say so.
        unmarked = [member for member in members if not member.flag_bits & _UTF8_NAME]
        raw = "\0".join(member.filename for member in unmarked).encode("cp437")
        names: dict[zipfile.ZipInfo, str] = {}
        with suppress(ValueError):  # an oddly spelled name is no reason not to grade
            names |= zip(unmarked, decode(raw, file).split("\0"), strict=False)
        for member in members:
            name = prefix + names.get(member, member.filename)
            yield from _open(name, member.file_size, partial(archive.read, member), others, depth)


def _code_cells(content: bytes) -> list[str]:
    cells = json.loads(content)["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
