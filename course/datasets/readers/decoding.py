"""From a user's file to text."""

import bz2
import gzip
import lzma
import math
import unicodedata
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import charset_normalizer

LARGEST = 2**30  # bytes in a file, once unpacked
# Each with its rank; between equals, the detector's score decides. EUC-KR is the everyday part of
# CP949, whose rare syllables have the bytes of cp1252's ’t and ’s.
ENCODINGS = {"utf_8": 0, "utf_16": 1, "euc_kr": 2, "cp1252": 3, "cp949": 3}
_GIBBERISH = 1.5  # on the detector's scale of chaos, where prose stays below 0.2
OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
DAMAGE = (EOFError, OSError, lzma.LZMAError, zlib.error)  # what those raise on reading
OTHER_WAY = "Or read the data with pandas, and pass the DataFrame in place of the path."
DROP_ROWS = "Or read the data with pandas, drop such rows, and pass the DataFrame."
_ARCHIVES = (".7z", ".rar", ".tar", ".tgz", ".zip")
_NOT_TEXT = (
    ".arrow", ".db", ".doc", ".docx", ".feather", ".hwp", ".hwpx", ".numbers", ".ods", ".parquet",
    ".pdf", ".pickle", ".pkl", ".rtf", ".sqlite", ".xls", ".xlsx",
)  # fmt: skip


def decode(content: bytes, name: object, encoding: str | None = None) -> str:
    """`content` as text. Left out, `encoding` is UTF-8, UTF-16, or Windows's Korean or Western."""
    if encoding:
        try:
            return content.decode(encoding).removeprefix("\N{BYTE ORDER MARK}")
        except (UnicodeDecodeError, LookupError) as error:
            raise ValueError(f"{name} cannot be read as {encoding}: {error}") from error
    matches = charset_normalizer.from_bytes(
        content,
        cp_isolation=list(ENCODINGS),
        threshold=math.inf,  # no amount of "!!!" and "ㅋㅋㅋ" may rule out UTF-8
        preemptive_behaviour=False,  # nor may a text that mentions "charset=..."
    )
    best = min(matches, key=_rank, default=None)
    if best is None or (best.encoding == "cp1252" and best.chaos > _GIBBERISH):
        raise ValueError(
            f"{name} is not text in UTF-8, UTF-16, CP949 or cp1252. "
            'Pass its encoding=..., such as "latin-1" or "cp1251".'
        )
    return str(best)


def _rank(match: charset_normalizer.CharsetMatch) -> tuple[int, float, str]:
    return min(ENCODINGS[name] for name in match.could_be_from_charset), match.chaos, match.encoding


def suffix(file: Path) -> str:
    """The ending that names the format: .csv for both a.CSV and a.csv.gz."""
    return (Path(file.stem) if file.suffix.lower() in OPENERS else file).suffix.lower()


def read_bytes(file: Path) -> bytes:
    """The content of a text file, unpacked if it is compressed."""
    if (ending := suffix(file)) in _ARCHIVES + _NOT_TEXT:
        advice = "Unpack it." if ending in _ARCHIVES else "Save it as .txt, .csv, .tsv or .xlsx."
        raise ValueError(f"{file} is a {ending} file. {advice} {OTHER_WAY}")
    require_small(file, file.stat().st_size)
    if file.suffix.lower() not in OPENERS:
        return file.read_bytes()
    content = bytearray()
    with OPENERS[file.suffix.lower()](file) as stream:
        try:
            while block := stream.read(2**20):
                content += block
                require_small(file, len(content))
        except DAMAGE as error:
            raise ValueError(f"{file} is damaged or cut short ({error}).") from error
    return bytes(content)


def read_text(file: Path, encoding: str | None) -> str:
    """The text of a file, with every kind of line ending turned into one."""
    return decode(read_bytes(file), file, encoding).replace("\r\n", "\n").replace("\r", "\n")


def require_small(file: Path, size: int) -> None:
    if size > LARGEST:
        raise ValueError(f"{file} is too large: the limit is 1 GiB. Pass a part.")


def clean(text: str) -> str:
    """Without the differences that nobody can see: split letters, odd spaces, and outer ones."""
    return (
        unicodedata.normalize("NFC", text)
        .replace("\N{NO-BREAK SPACE}", " ")
        .replace("\N{BYTE ORDER MARK}", "")
        .replace("\0", "")
        .strip()
    )
