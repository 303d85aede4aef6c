"""Opening word vectors: a file of your own, the course's, or the published GloVe vectors."""

import zipfile
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from course import paths, storage
from course.arguments import require_at_least, require_one_of
from course.datasets import sources
from course.datasets.readers.decoding import DAMAGE, OPENERS
from course.datasets.readers.litter import is_litter
from course.embeddings import formats
from course.embeddings.vectors import WordVectors


def load(
    path: storage.FilePath,
    limit: int | None = None,
    *,
    member: str | None = None,
    encoding: str = "utf-8-sig",
) -> WordVectors:
    """Read GloVe's or word2vec's text or binary vectors under any name, also packed, or our own.

    `limit` keeps the first so many words. `member` names one of several files in a zip.
    """
    if limit is not None:
        require_at_least(1, limit=limit)
    file = Path(path).expanduser()
    suffix = file.suffix.lower()
    with ExitStack() as files:
        name = file.name
        stream: IO[bytes] = files.enter_context(file.open("rb"))
        if suffix == ".npz" or (suffix != ".zip" and stream.read(4) == b"PK\3\4"):
            contents = storage.load(file, "word vectors")
            return WordVectors(contents.settings["words"][:limit], contents.arrays[0][:limit])
        stream.seek(0)
        try:
            if suffix == ".zip":
                archive = files.enter_context(zipfile.ZipFile(stream))
                name = _choose(archive, member)
                stream = files.enter_context(archive.open(name))
            elif suffix in OPENERS:
                name, stream = file.stem, files.enter_context(OPENERS[suffix](stream))
            words, matrix = formats.read(stream, name, limit, encoding)
            if cut := [word for word in words if word.endswith("\N{REPLACEMENT CHARACTER}")]:
                print(f"{name}: words cut inside their last letter: {len(cut):,} ({cut[0][-30:]})")
            return WordVectors(words, matrix)
        except UnicodeError as error:
            raise ValueError(
                f"{path} is not in {encoding}. Pass its encoding=... ({error})"
            ) from error
        except (ValueError, LookupError, zipfile.BadZipFile, *DAMAGE) as error:
            raise ValueError(f"Cannot read word vectors from {path}: {error}") from error


def _choose(archive: zipfile.ZipFile, member: str | None) -> str:
    names = [name for name in archive.namelist() if name[-1] != "/" and not is_litter(name)]
    usual = [name for name in names if name.lower().endswith(formats.TEXT + formats.BINARY)]
    if not names:
        raise ValueError("it holds no file")
    if member is None and len(usual or names) == 1:
        return (usual or names)[0]
    require_one_of(names, member=member)
    return str(member)


def pretrained() -> WordVectors:
    """Skip-gram vectors that we learned from the training split of IMDB, without its labels."""
    return load(paths.DATA / "models" / "vectors-imdb.npz")


def glove_6b(dim: int = 100, limit: int | None = None) -> WordVectors:
    """The published GloVe vectors of 400,000 words. The first call downloads 862 MB."""
    require_one_of((50, 100, 200, 300), dim=dim)
    return load(sources.fetch("glove/glove.6B.zip"), limit, member=f"glove.6B.{dim}d.txt")
