"""The notebooks in a folder or a zip, at any depth. Nothing is unpacked on to the disk."""

import io
import json
import os
import re
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

from course.classroom.grading.statements import Statement, read_statements
from course.datasets.readers.decoding import decode
from course.datasets.readers.litter import is_litter

LARGEST = 200 * 2**20  # bytes in a notebook, or in a zip inside another
DEEPEST = 3  # zips inside zips
_UTF8_NAME = 0x800  # a zip's flag
_APPLE_DOUBLE = b"\0\5\x16\7"  # begins the ._NAME file that macOS puts beside NAME


@dataclass(frozen=True)
class Submission:
    name: str
    cells: list[str] = field(default_factory=list)  # the code cells' sources
    prose: str = ""  # the text of all other cells
    printed: str = ""  # in the stored outputs
    fault: str = ""  # why it could not be read
    modified: float = 0  # the time of its file

    @cached_property
    def statements(self) -> list[Statement]:
        return read_statements(self.cells)

    @cached_property
    def names(self) -> set[str]:
        """All that its code may define."""
        return {name for statement in self.statements for name in statement.now.binds}


def find_submissions(path: Path, others: list[str]) -> list[Submission]:
    """Every notebook under `path`. The names of all other files are added to `others`."""
    found: list[Submission] = []
    if path.suffix.lower() == ".zip" and path.is_file():
        found += _in_zip("", path, others, DEEPEST)
    else:
        for file in path.rglob("*") if path.is_dir() else [path]:
            if file.is_file():
                name = file.relative_to(path).as_posix() if path.is_dir() else file.name
                opened = _open(name, file.stat().st_size, file.read_bytes, others, DEEPEST)
                found += _dated(opened, file.stat().st_mtime)
    return sorted(found, key=lambda submission: submission.name)


def _open(
    name: str, size: int, read: Callable[[], bytes], others: list[str], depth: int
) -> Iterator[Submission]:
    name = unicodedata.normalize("NFC", name.replace("\\", "/"))
    if is_litter(name):  # any other name may be a learner's, even one that starts with a dot
        return
    own_name = name.lower().rpartition("/")[2]
    is_zip = own_name.endswith(".zip")
    # Browsers may add ".txt" or ".json" to a notebook's name, and Colab "의 사본".
    if not is_zip and not re.search(r"\.ipynb(\.txt|\.json|[^.]*)$", own_name):
        others.append(name)
    elif size > LARGEST or (is_zip and not depth):
        yield Submission(name, fault=f"over {LARGEST // 2**20} MB, or inside over {DEEPEST} zips")
    else:
        try:
            if (content := read()).startswith(_APPLE_DOUBLE):
                return
            if is_zip:
                yield from _in_zip(f"{name}/", io.BytesIO(content), others, depth - 1)
            else:
                yield _notebook(name, content)
        except (ValueError, LookupError, TypeError, OSError, EOFError, RuntimeError,
                AttributeError, zipfile.BadZipFile, zlib.error) as error:  # fmt: skip
            yield Submission(name, fault=f"damaged, or not a notebook ({error!r:.150})")


def _in_zip(
    prefix: str, file: Path | io.BytesIO, others: list[str], depth: int
) -> Iterator[Submission]:
    with zipfile.ZipFile(file) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        # Korean Windows and macOS write names in their own encodings, and do not say so.
        # Some add a copy in Unicode, which Python 3.12 and later put in place of the name.
        unmarked = [
            member
            for member in members
            if not member.flag_bits & _UTF8_NAME
            and member.filename == member.orig_filename.replace(os.sep, "/")
        ]
        raw = "\0".join(member.orig_filename for member in unmarked).encode("cp437")
        names: dict[zipfile.ZipInfo, str] = {}
        with suppress(ValueError):  # an oddly spelled name is no reason not to grade
            names |= zip(unmarked, decode(raw, file).split("\0"), strict=False)
        for member in members:
            name = prefix + names.get(member, member.filename)
            opened = _open(name, member.file_size, partial(archive.read, member), others, depth)
            yield from _dated(opened, time.mktime((*member.date_time, 0, 0, -1)))


def _dated(found: Iterator[Submission], modified: float) -> Iterator[Submission]:
    """The innermost time counts: a zip's own is only that of its packing."""
    return (replace(each, modified=each.modified or modified) for each in found)


def _notebook(name: str, content: bytes) -> Submission:
    code, prose, printed = list[str](), list[str](), list[str]()
    for cell in json.loads(content)["cells"]:
        (code if cell["cell_type"] == "code" else prose).append("".join(cell["source"]))
        printed += ["".join(output.get("text", "")) for output in cell.get("outputs") or []]
    return Submission(name, code, "\n".join(prose), "".join(printed))
