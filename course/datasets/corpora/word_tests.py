"""Tests for word vectors: analogies, and people's ratings of similarity."""

from dataclasses import dataclass, field
from itertools import permutations
from pathlib import Path

from course.arguments import require_one_of
from course.datasets import sources

_RELATIONS = (
    "man woman, boy girl, father mother, son daughter, brother sister, king queen, husband wife",
    "film films, actor actors, car cars, child children, eye eyes, song songs, dog dogs",
    "good better, bad worse, big bigger, old older, young younger, fast faster, easy easier",
    "go went, see saw, take took, say said, give gave, know knew, write wrote",
)


@dataclass(frozen=True)
class WordTest:
    """Analogies (a, b, c, d), or pairs of words with a rating of each pair's similarity."""

    name: str
    items: list[tuple[str, ...]] = field(repr=False)
    ratings: list[float] = field(default_factory=list, repr=False)


def analogies(*, stand_in: bool = False) -> WordTest:
    """The 19,544 analogies of Mikolov et al. (2013), such as Athens : Greece :: Oslo : Norway.

    If the file cannot be had, `stand_in` returns generated ones with a notice.
    """
    file = sources.fetch_or_excuse("word-tests/questions-words.txt", stand_in)
    if file is None:
        return generated_analogies()
    return WordTest("Mikolov's analogies", [tuple(line) for line in _lines(file)])


def generated_analogies() -> WordTest:
    """168 easy analogies, generated from a few model-written pairs of words."""
    pairs = (permutations(relation.split(","), 2) for relation in _RELATIONS)
    items = [(*a.split(), *b.split()) for relation in pairs for a, b in relation]
    return WordTest("generated analogies", items)


def similarities(name: str = "WordSim-353") -> WordTest:
    """ "WordSim-353" (Finkelstein et al. 2002) or "SimLex-999" (Hill et al. 2015)."""
    files = {"WordSim-353": "wordsim353.tsv", "SimLex-999": "simlex999.txt"}
    require_one_of(files, name=name)
    lines = _lines(sources.fetch(f"word-tests/{files[name]}"))
    return WordTest(name, [(a, b) for a, b, _ in lines], [float(line[2]) for line in lines])


def _lines(file: Path) -> list[list[str]]:
    lines = file.read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if line.strip() and line[0] not in ":#"]
