"""From a user's file to text."""

import unicodedata
from pathlib import Path

import charset_normalizer

LARGEST = 2**30  # bytes in a file
# Offered every encoding that it knows, the detector often misreads short French files.
ENCODINGS = ["utf_8", "utf_16", "cp949", "cp1252"]
_NOT_TEXT = (
    ".doc",
    ".docx",
    ".hwp",
    ".hwpx",
    ".json",
    ".jsonl",
    ".numbers",
    ".ods",
    ".pdf",
    ".xls",
    ".zip",
)


def decode(content: bytes, name: object, encoding: str | None = None) -> str:
    """`content` as text. Left out, `encoding` is UTF-8, UTF-16, or Windows's Korean or Western."""
    if encoding:
        try:
            return content.decode(encoding).removeprefix("\N{BYTE ORDER MARK}")
        except (UnicodeDecodeError, LookupError) as error:
            raise ValueError(f"{name} cannot be read as {encoding}: {error}") from error
    # Reviews are full of "!!!" and "ㅋㅋㅋ", which the default threshold would take for noise.
    best = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=9).best()
    if best is None:
        raise ValueError(f"{name} is not text in {', '.join(ENCODINGS)}. Pass its encoding=...")
    return str(best)


def read_text(file: Path, encoding: str | None) -> str:
    """The text of a file, with every kind of line ending turned into one."""
    if file.suffix.lower() in _NOT_TEXT:
        raise ValueError(f"{file} is a {file.suffix} file. Save it as .txt, .csv, .tsv or .xlsx.")
    require_small(file, file.stat().st_size)
    return decode(file.read_bytes(), file, encoding).replace("\r\n", "\n").replace("\r", "\n")


def require_small(file: Path, size: int) -> None:
    if size > LARGEST:
        raise ValueError(f"{file} holds {size / 2**30:.1f} GiB, and the limit is 1. Pass a part.")


def clean(text: str) -> str:
    """Without the differences that nobody can see: split letters, odd spaces, and outer ones."""
    return (
        unicodedata.normalize("NFC", text)
        .replace("\N{NO-BREAK SPACE}", " ")
        .replace("\0", "")
        .strip()
    )
