"""Opening word vectors: a file of your own, the course's, or the published GloVe vectors."""

import gzip
import zipfile
import zlib
from contextlib import ExitStack
from pathlib import Path
from typing import IO, cast

from course import paths, storage
from course.arguments import require_at_least, require_one_of
from course.datasets import sources
from course.embeddings import formats
from course.embeddings.vectors import WordVectors


def load(
    path: storage.FilePath,
    limit: int | None = None,
    *,
    member: str | None = None,
    encoding: str = "utf-8-sig",
) -> WordVectors:
    """Read text (.txt, .vec) or binary (.bin) vectors, also inside a .zip or .gz, or our own.

    `limit` keeps the first so many words. `member` names one of several files in a zip.
    """
    if limit is not None:
        require_at_least(1, limit=limit)
    file = Path(path).expanduser()
    suffix = file.suffix.lower()
    if suffix in formats.FOREIGN:
        raise ValueError(f"{path}: pass vectors as .txt, .vec or .bin, perhaps in a .zip or .gz.")
    if suffix not in (*formats.TEXT, *formats.BINARY, ".zip", ".gz"):
        contents = storage.load(file, "word vectors")
        return WordVectors(contents.settings["words"][:limit], contents.arrays[0][:limit])
    try:
        with ExitStack() as files:
            name, stream = file.name, cast(IO[bytes], files.enter_context(file.open("rb")))
            if suffix == ".zip":
                archive = files.enter_context(zipfile.ZipFile(stream))
                name = _choose(archive, member)
                stream = files.enter_context(archive.open(name))
            elif suffix == ".gz":
                name, stream = file.stem, cast(IO[bytes], files.enter_context(gzip.open(stream)))
            is_binary = name.lower().endswith(formats.BINARY)
            read = formats.read_binary if is_binary else formats.read_text
            return WordVectors(*read(stream, limit, encoding))
    except UnicodeDecodeError as error:
        raise ValueError(f"{path} is not in {encoding}. Pass its encoding=... ({error})") from error
    except (ValueError, EOFError, zipfile.BadZipFile, gzip.BadGzipFile, zlib.error) as error:
        raise ValueError(f"Cannot read word vectors from {path}: {error}") from error


def _choose(archive: zipfile.ZipFile, member: str | None) -> str:
    names = [
        name
        for name in archive.namelist()
        if name.lower().endswith(formats.TEXT + formats.BINARY) and "__MACOSX" not in name
    ]
    if not names:
        raise ValueError("it holds no .txt, .vec or .bin file")
    member = names[0] if member is None and len(names) == 1 else member
    require_one_of(names, member=member)
    return str(member)


def pretrained() -> WordVectors:
    """Skip-gram vectors that we learned from the training split of IMDB, without its labels."""
    return load(paths.DATA / "models" / "vectors-imdb.npz")


def glove_6b(dim: int = 100, limit: int | None = None) -> WordVectors:
    """The published GloVe vectors of 400,000 words. The first call downloads 862 MB."""
    require_one_of((50, 100, 200, 300), dim=dim)
    return load(sources.fetch("glove/glove.6B.zip"), limit, member=f"glove.6B.{dim}d.txt")
