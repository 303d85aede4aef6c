"""Entities: runs of words that tags such as B-PER, I-PER and O mark out."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from course.scores import table_of

OUTSIDE = "O"
# Begin and inside; the longer schemes add end or last, and single or unit.
_PART = re.compile(r"([BIELSU])(?:[-_](.+))?")


def marks_entities(tags: Iterable[str]) -> bool:
    return all(tag == OUTSIDE or _PART.fullmatch(tag) for tag in set(tags))


def entities(tags: Sequence[str]) -> list[tuple[str, int, int]]:
    """Each entity's kind, and the `start` and `stop` of its words: `words[start:stop]`.

    As in the CoNLL scoring script, an I- tag with nothing to continue begins an entity.
    """
    found: list[tuple[str, int, int]] = []
    unfinished = None  # the kind of the entity that the word before left open
    for i, tag in enumerate(tags):
        if tag == OUTSIDE:
            unfinished = None
            continue
        if not (parts := _PART.fullmatch(tag)):
            raise ValueError(f"{tag!r} marks no entity. Pass tags such as B-PER, I-PER and O.")
        place, kind = parts[1], parts[2] or "entity"
        start = found.pop()[1] if place in "IEL" and kind == unfinished else i
        found.append((kind, start, i + 1))
        unfinished = kind if place in "BI" else None
    return found


def entity_measures(true: list[list[str]], said: list[list[str]]) -> dict[str, Any]:
    """An entity is right only with its kind and both its ends. All kinds are counted together."""
    wanted, found = (
        {(*entity, row) for row, tags in enumerate(rows) for entity in entities(tags)}
        for rows in (true, said)
    )
    kinds = sorted({kind for kind, *_ in wanted | found})
    sets = wanted & found, found, wanted
    counts = [Counter(kind for kind, *_ in each) for each in sets]
    overall = table_of(["all"], *([len(each)] for each in sets)).iloc[0]
    return {
        "precision": float(overall["precision"]),
        "recall": float(overall["recall"]),
        "f1": float(overall["F1"]),
        "table": table_of(kinds, *([each[kind] for kind in kinds] for each in counts)),
    }
