"""The file formats of word vectors: GloVe's text, word2vec's text and binary, and our own."""

import codecs
import io
import re
from collections import Counter
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray

from course import paths, storage
from course.datasets.readers.decoding import OPENERS

Table = tuple[list[str], NDArray[np.float32]]

TEXT, BINARY = (".txt", ".vec"), (".bin",)
_FOREIGN = (".csv", ".tsv", ".model", ".kv")  # names that promise some other format
_HEADER = re.compile(r"(\d+) (\d+)")
_NUMBER = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|nan|inf)", re.IGNORECASE)
_TEXT_ROW = re.compile(rb"\n\S+[ \t][-+.\deE]+\s")
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1a]")  # floats are full of these, and texts are not
LINES_AT_ONCE = 20_000

_VIA_GENSIM = 'call .save_word2vec_format("vectors.txt") on the vectors, and load that'
# By their first bytes, the formats that only their makers can open.
_OTHERS = {
    rb"\xba\x16O/": "it is a fastText model. Load the .vec file that comes with it. Or open it "
    f"with gensim.models.fasttext.load_facebook_vectors, {_VIA_GENSIM}",
    rb"\x80[\2-\5]": "it is a pickle, as gensim's save() writes, and opening one can run any code. "
    f"If you trust it, open it with gensim.utils.SaveLoad.load (a model's are .wv), {_VIA_GENSIM}",
    rb"\x93NUMPY": "it is a NumPy array, with no words. Pass it to WordVectors(words, matrix)",
    rb"(?s).{257}ustar": "it is a tar archive. Unpack it",
}


def write(
    path: storage.FilePath, words: list[str], matrix: NDArray[np.float32], dtype: str
) -> None:
    suffix = Path(path).suffix.lower()
    if suffix in (".zip", *OPENERS, *_FOREIGN):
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


def read(stream: IO[bytes], name: str, limit: int | None, encoding: str) -> Table:
    """Tell the format by the content, since a .bin or a .model may be any of several."""
    start = stream.read(4096)
    stream.seek(0)
    for signature, advice in _OTHERS.items():
        if re.match(signature, start):
            raise ValueError(advice)
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    is_text = name.lower().endswith(TEXT) or _TEXT_ROW.search(start)
    has_header = _HEADER.fullmatch(start.split(b"\n")[0].decode("latin-1").strip())
    is_binary = has_header and (not is_text or len(_CONTROL.findall(start)) > 20)
    words, matrix = (_read_binary if is_binary else _read_text)(stream, limit, encoding)
    return [word if word.isprintable() else _mended(word, encoding) for word in words], matrix


def _mended(word: str, encoding: str) -> str:
    """word2vec cuts long words at a number of bytes, even inside a letter. That becomes U+FFFD."""
    decoder = codecs.getincrementaldecoder(encoding)()
    whole = decoder.decode(word.encode(encoding, "surrogateescape"))  # raises for other damage
    return whole + "\N{REPLACEMENT CHARACTER}" * bool(decoder.getstate()[0])


def _read_binary(stream: IO[bytes], limit: int | None, encoding: str) -> Table:
    """A line with the two sizes; then for each word its letters, a space, and its float32s."""
    count, dim = map(int, stream.readline().split())
    words, numbers = [], bytearray()
    for position in range(min(count, limit or count)):
        word = b"".join(takewhile(bool, iter(lambda: stream.read(1), b" ")))
        numbers += stream.read(4 * dim)
        if len(numbers) < 4 * dim * (position + 1):
            raise ValueError(f"it is cut short after {position:,} of its {count:,} words")
        words.append(word.lstrip(b"\n").decode(encoding, "surrogateescape"))
    return words, np.frombuffer(numbers, "<f4").reshape(len(words), dim)


def _read_text(stream: IO[bytes], limit: int | None, encoding: str) -> Table:
    """A word and its numbers on each line. word2vec puts the two sizes first; GloVe does not."""
    text = (
        line.rstrip(" \t\r\n").replace("\t", " ")
        for line in io.TextIOWrapper(stream, encoding, "surrogateescape")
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
        raise ValueError(
            "its lines do not end in numbers separated by spaces. Read a table with "
            "pandas.read_csv(path, index_col=0), and pass WordVectors(frame.index, frame)"
        )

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
