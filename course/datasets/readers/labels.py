"""From labels as people write them to numbered classes."""

import re
import unicodedata
from collections.abc import Sequence

_SYNONYMS = {
    **dict.fromkeys(("neg", "negative", "부정", "부정적"), "negative"),
    **dict.fromkeys(("neu", "neutral", "중립", "중립적"), "neutral"),
    **dict.fromkeys(("pos", "positive", "긍정", "긍정적"), "positive"),
}
# Of exactly two classes, these too say which is the positive one.
_POLES = {
    **dict.fromkeys(("negative", "0", "-1", "no", "false", "bad"), "negative"),
    **dict.fromkeys(("positive", "1", "yes", "true", "good"), "positive"),
}
NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?(e[-+]\d+)?")
_MISSING = {"na", "n/a", "nan", "null", "\\n"}  # as R, pandas and databases write it


def class_name(label: str) -> str:
    """One spelling for "Positive", "POS" and "긍정", and one for "1", "+1" and "1.0"."""
    label = " ".join(unicodedata.normalize("NFKC", label).casefold().replace("−", "-").split())
    label = label.removesuffix(".") or label
    if NUMBER.fullmatch(label):
        return f"{float(label.replace(',', '.')):.15g}"
    return _SYNONYMS.get(label, label)


def is_usual_label(cell: str) -> bool:
    """Whether `cell` is a number, or one of the words for an opinion."""
    name = class_name(cell)
    return name in _POLES or name in _SYNONYMS or bool(NUMBER.fullmatch(name))


def missing_marks(labels: set[str]) -> set[str]:
    """Those of `labels` that say "no label". Among names of topics, NA could be a class."""
    marks = {label for label in labels if label.casefold() in _MISSING}
    return marks if marks < labels and all(map(is_usual_label, labels - marks)) else set()


def numbered(labels: Sequence[str]) -> tuple[list[int], list[str]]:
    """Each label's class, and the classes' names in order: numbers by size, words by spelling."""
    names = {label: class_name(label) for label in set(labels)}
    found = set(names.values())
    if found <= _POLES.keys() and not {"0", "-1"} <= found:  # -1, 0 and 1 are three classes
        names = {label: _POLES[name] for label, name in names.items()}
        found = {"negative", "positive"}
    classes = sorted(found, key=float if all(map(NUMBER.fullmatch, found)) else str)
    number = {name: i for i, name in enumerate(classes)}
    return [number[names[label]] for label in labels], classes
