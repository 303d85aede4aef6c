"""The one way anything is saved: one file, with a version, written atomically, with no pickle.

A file is a NumPy .npz archive. Its entry "manifest" is JSON in UTF-8; see docs/saved-files.md.
"""

import json
import zipfile
import zlib
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course.arguments import require_one_of
from course.paths import FilePath, replacing
from course.pieces import PieceVocabulary
from course.text import SubwordVocabulary, Vocabulary

# The newest format of each kind of file.
VERSIONS = {
    "vocabulary": 2,
    "sentiment": 4,
    "tagger": 2,
    "language model": 2,
    "translator": 3,
    "word vectors": 1,
}
_SUBWORD_ENTRIES = {SubwordVocabulary: "subwords", PieceVocabulary: "pieces"}
_WEIGHTS = "weights/"


@dataclass(frozen=True)
class Contents:
    """What a file holds. Models are rebuilt from `settings`, so any Keras release opens them."""

    settings: dict[str, Any] = field(default_factory=dict)
    vocabularies: list[Vocabulary] = field(default_factory=list)
    arrays: list[NDArray[Any]] = field(default_factory=list)
    weights: dict[str, NDArray[Any]] = field(default_factory=dict)  # a network's, by name


def save(path: FilePath, kind: str, contents: Contents, dtype: str = "float32") -> None:
    require_one_of(("float32", "float16"), dtype=dtype)
    entries: dict[str, Any] = {f"array_{i}": array for i, array in enumerate(contents.arrays)}
    entries |= {_WEIGHTS + name: weight for name, weight in contents.weights.items()}
    with np.errstate(over="ignore"):
        hashes = {name: array for name, array in entries.items() if array.dtype == np.uint64}
        entries = {
            name: array.astype(dtype) for name, array in entries.items() if name not in hashes
        }
        entries |= hashes
    if not all(np.isfinite(array).all() for array in entries.values()):
        raise ValueError(f"Some weights are NaN, or too large for {dtype}. Nothing was saved.")
    for i, vocabulary in enumerate(contents.vocabularies):
        if isinstance(vocabulary, SubwordVocabulary):
            name = _SUBWORD_ENTRIES[type(vocabulary)]
            entries[f"{name}_{i}"] = np.frombuffer(vocabulary.model, np.uint8)
    manifest = {
        "kind": kind,
        "version": VERSIONS[kind],
        "settings": contents.settings,
        "vocabularies": [vocabulary.tokens for vocabulary in contents.vocabularies],
        "scripts": [getattr(vocabulary, "scripts", None) for vocabulary in contents.vocabularies],
        "arrays": len(contents.arrays),
    }
    described = json.dumps(manifest, default=np.generic.item)  # NumPy's numbers, as Python's
    entries["manifest"] = np.frombuffer(described.encode(), np.uint8)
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
    scripts = manifest.get("scripts") or [None] * len(vocabularies)  # older formats have none
    for i, (subwords, name) in product(range(len(vocabularies)), _SUBWORD_ENTRIES.items()):
        if f"{name}_{i}" in entries:
            vocabularies[i] = subwords(entries[f"{name}_{i}"].tobytes(), scripts[i])
    arrays = [entries[f"array_{i}"] for i in range(manifest["arrays"])]
    weights = {n.removeprefix(_WEIGHTS): w for n, w in entries.items() if n.startswith(_WEIGHTS)}
    return Contents(manifest["settings"], vocabularies, arrays, weights)


def save_vocabulary(vocabulary: Vocabulary, path: FilePath) -> None:
    """Keep a vocabulary beside a model of your own that Keras saves."""
    save(path, "vocabulary", Contents(vocabularies=[vocabulary]))


def load_vocabulary(path: FilePath) -> Vocabulary:
    return load(path, "vocabulary").vocabularies[0]
