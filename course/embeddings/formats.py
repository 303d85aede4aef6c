"""The file formats of word vectors: GloVe's text, word2vec's text and binary, and our own."""

import io
import re
from collections import Counter
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray

from course import paths, storage

Table = tuple[list[str], NDArray[np.float32]]

TEXT, BINARY = (".txt", ".vec"), (".bin",)
FOREIGN = (".csv", ".tsv", ".model", ".kv")  # names that promise some other format
_HEADER = re.compile(r"(\d+) (\d+)")
_NUMBER = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|nan|inf)", re.IGNORECASE)
LINES_AT_ONCE = 20_000


def write(
    path: storage.FilePath, words: list[str], matrix: NDArray[np.float32], dtype: str
) -> None:
    suffix = Path(path).suffix.lower()
    if suffix in (".zip", ".gz", *FOREIGN):
        raise ValueError(f"Vectors are not written as {suffix}. Pass .npz, .txt, .vec or .bin.")
    if suffix not in TEXT + BINARY:
        contents = storage.Contents({"words": words}, arrays=[matrix])
        storage.save(path, "word vectors", contents, dtype)
        return
    if unfit := [word for word in words if not re.fullmatch(r"[^ \t\r\n]+", word)]:
        raise ValueError(
            f"word2vec's formats end a word at a space, so they cannot hold {unfit[0]!r}. "
            "Save as .npz."
        )
    numbers = " ".join(["%.9g"] * matrix.shape[1])  # nine digits give back every float32
    with paths.replacing(path) as stream:
        stream.write(b"%d %d\n" % matrix.shape)
        for word, row in zip(words, matrix.astype("<f4"), strict=True):
            body = row.tobytes() if suffix in BINARY else (numbers % tuple(row.tolist())).encode()
            stream.write(word.encode() + b" " + body + b"\n")


def read_binary(stream: IO[bytes], limit: int | None, encoding: str) -> Table:
    """A line with the two sizes; then for each word its letters, a space, and its float32s."""
    header = _HEADER.fullmatch(stream.readline(50).decode("latin-1").strip())
    if not header:
        raise ValueError("it does not begin with the number of words and of dimensions")
    count, dim = map(int, header.groups())
    words, numbers = [], bytearray()
    for position in range(min(count, limit or count)):
        word = b"".join(takewhile(bool, iter(lambda: stream.read(1), b" ")))
        numbers += stream.read(4 * dim)
        if len(numbers) < 4 * dim * (position + 1):
            raise ValueError(f"it is cut short after {position:,} of its {count:,} words")
        words.append(word.lstrip(b"\n").decode(encoding))
    return words, np.frombuffer(numbers, "<f4").reshape(len(words), dim)


def read_text(stream: IO[bytes], limit: int | None, encoding: str) -> Table:
    """A word and its numbers on each line. word2vec puts the two sizes first; GloVe does not."""
    text = (
        line.rstrip(" \t\r\n").replace("\t", " ")
        for line in io.TextIOWrapper(stream, encoding, newline="\n")
    )
    lines = ((number, line) for number, line in enumerate(text, start=1) if line)
    first = list(islice(lines, 100))
    if not first:
        raise ValueError("it is empty")
    count = None
    if header := _HEADER.fullmatch(first[0][1]):
        (count, dim), first = map(int, header.groups()), first[1:]
    else:
        widths = Counter(_numbers_at_end(line) for _, line in first)
        dim = max(sorted(widths), key=widths.__getitem__)
    if not dim:
        raise ValueError("its lines do not end in numbers separated by spaces")

    words: list[str] = []
    blocks, wanted = [np.empty((0, dim), np.float32)], islice(chain(first, lines), limit)
    while block := list(islice(wanted, LINES_AT_ONCE)):
        names, numbers = zip(*(_split(number, line, dim) for number, line in block), strict=True)
        words += names
        try:
            blocks.append(np.loadtxt(numbers, np.float32, comments=None, ndmin=2))
        except ValueError:
            number = next(number for number, line in block if _numbers_at_end(line) < dim)
            raise ValueError(f"line {number} does not end in {dim} numbers") from None
    if count is not None and len(words) != min(count, limit or count):
        raise ValueError(f"its first line promises {count:,} words, and it holds {len(words):,}")
    return words, np.concatenate(blocks)


def _numbers_at_end(line: str) -> int:
    return len([*takewhile(_NUMBER.fullmatch, line.split(" ")[:0:-1])])


def _split(number: int, line: str, dim: int) -> tuple[str, str]:
    """The word and its numbers. The numbers are counted from the end: a word may hold spaces."""
    spaces_in_word = line.count(" ") - dim
    *pieces, numbers = line.split(" ", max(0, spaces_in_word) + 1)
    if spaces_in_word < 0 or (spaces_in_word and _NUMBER.fullmatch(pieces[-1])):
        raise ValueError(f"line {number} has {_numbers_at_end(line)} numbers, not {dim}")
    return " ".join(pieces).rstrip(" "), numbers
