"""The one way anything is saved: one file, with a version, written atomically, with no pickle.

A file is a NumPy .npz archive. Its entry "manifest" is JSON in UTF-8; see docs/saved-files.md.
"""

import json
import zipfile
import zlib
from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass, field
from itertools import product
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from course.arguments import require_one_of
from course.paths import FilePath, replacing
from course.pieces import PieceVocabulary
from course.text import SubwordVocabulary, Vocabulary

# The newest format of each kind of file.
VERSIONS = {
    "vocabulary": 1,
    "sentiment": 2,
    "tagger": 1,
    "language model": 1,
    "translator": 1,
    "word vectors": 1,
}
_SUBWORD_ENTRIES = {SubwordVocabulary: "subwords", PieceVocabulary: "pieces"}


@dataclass(frozen=True)
class Contents:
    """What a file holds. Models are rebuilt from `settings`, so any Keras release opens them."""

    settings: dict[str, Any] = field(default_factory=dict)
    vocabularies: list[Vocabulary] = field(default_factory=list)
    arrays: list[NDArray[Any]] = field(default_factory=list)


def save(path: FilePath, kind: str, contents: Contents, dtype: str = "float32") -> None:
    require_one_of(("float32", "float16"), dtype=dtype)
    entries: dict[str, Any] = {f"array_{i}": a.astype(dtype) for i, a in enumerate(contents.arrays)}
    for i, vocabulary in enumerate(contents.vocabularies):
        if isinstance(vocabulary, SubwordVocabulary):
            name = _SUBWORD_ENTRIES[type(vocabulary)]
            entries[f"{name}_{i}"] = np.frombuffer(vocabulary.model, np.uint8)
    manifest = {
        "kind": kind,
        "version": VERSIONS[kind],
        "settings": contents.settings,
        "vocabularies": [vocabulary.tokens for vocabulary in contents.vocabularies],
        "arrays": len(contents.arrays),
    }
    entries["manifest"] = np.frombuffer(json.dumps(manifest).encode(), np.uint8)
    with replacing(path) as stream:
        np.savez(stream, **entries)  # compressing takes many times as long, for little gain


def load(path: FilePath, kind: str) -> Contents:
    with Path(path).expanduser().open("rb") as stream:
        try:
            entries = dict(np.lib.npyio.NpzFile(stream, allow_pickle=False))
            manifest = json.loads(entries["manifest"].tobytes())
            found, version = manifest["kind"], manifest["version"]
        except (zipfile.BadZipFile, zlib.error, KeyError, ValueError) as error:
            raise ValueError(
                f"{path} was not saved by this course, or is damaged or cut short ({error})."
            ) from error
    if found != kind:
        raise ValueError(f"{path} is a {found} file, not a {kind} file.")
    if version > VERSIONS[kind]:
        raise ValueError(f"{path} has format {version}, from a newer release. Upgrade the course.")
    vocabularies = [Vocabulary(tokens) for tokens in manifest["vocabularies"]]
    for i, (subwords, name) in product(range(len(vocabularies)), _SUBWORD_ENTRIES.items()):
        if f"{name}_{i}" in entries:
            vocabularies[i] = subwords(entries[f"{name}_{i}"].tobytes())
    arrays = [entries[f"array_{i}"] for i in range(manifest["arrays"])]
    return Contents(manifest["settings"], vocabularies, arrays)


class TrainedModel(ABC):
    """What the models of all tasks share: a history of training, and being kept in one file.

    :meta private:
    """

    kind: str
    settings: Any  # a dataclass, from which the network is built
    history: dict[str, list[float]]

    @abstractmethod
    def _parts(self) -> tuple[Any, list[Vocabulary], dict[str, Any]]:
        """The Keras model, the vocabularies, and whatever else `load` needs."""

    def save(self, path: FilePath, dtype: str = "float32") -> None:
        """Write one file with everything that `load` needs. "float16" halves the weights' size."""
        model, vocabularies, described = self._parts()
        described |= {"network": asdict(self.settings), "history": self.history}
        save(path, self.kind, Contents(described, vocabularies, model.get_weights()), dtype)

    def restored(self, contents: Contents) -> Self:
        """This model, with the weights and the history of a file."""
        self._parts()[0].set_weights(contents.arrays)
        self.history = contents.settings["history"]
        return self


def save_vocabulary(vocabulary: Vocabulary, path: FilePath) -> None:
    """Keep a vocabulary beside a model of your own that Keras saves."""
    save(path, "vocabulary", Contents(vocabularies=[vocabulary]))


def load_vocabulary(path: FilePath) -> Vocabulary:
    return load(path, "vocabulary").vocabularies[0]
