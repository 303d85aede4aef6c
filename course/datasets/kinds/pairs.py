"""Sentences with their translations."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from course.arguments import as_texts
from course.datasets.kinds.rows import Rows, first_of_each
from course.pieces import tidy
from course.text import normalize


class Pairs(Rows):
    """`targets[i]` is what a model should write on reading `sources[i]`."""

    columns, noun = ("sources", "targets"), "pairs"

    def __init__(
        self, sources: Iterable[str], targets: Iterable[str], name: str = "your pairs"
    ) -> None:
        self.sources = as_texts(sources, allow_none=True)
        self.targets = as_texts(targets, allow_none=True)
        super().__init__(name)

    def reversed(self) -> "Pairs":
        """The same pairs, to be translated the other way."""
        return Pairs(self.targets, self.sources, f"{self.name}, reversed")

    def target_words(self) -> NDArray[np.intp]:
        """The number of words in each target. `pairs[pairs.target_words() <= 8]` are short."""
        return np.array([len(target.split()) for target in self.targets], np.intp)

    def groups(self) -> NDArray[np.intp]:
        """Pairs with one source. Many sources may share a target, as questions share an answer."""
        return first_of_each(normalize(tidy(source)) for source in self.sources)
