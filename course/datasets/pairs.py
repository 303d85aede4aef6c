"""Sentences with their translations."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from course.arguments import as_texts
from course.datasets.splitting import Rows, first_of_each
from course.pieces import tidy


class Pairs(Rows):
    """`targets[i]` is what a model should write on reading `sources[i]`."""

    columns, noun = ("sources", "targets"), "pairs"

    def __init__(
        self, sources: Iterable[str], targets: Iterable[str], name: str = "your pairs"
    ) -> None:
        self.sources = as_texts(sources, allow_none=True)
        self.targets = as_texts(targets, allow_none=True)
        if len(self.sources) != len(self.targets):
            raise ValueError(
                f"{len(self.sources)} sources, but {len(self.targets)} targets. Pass one for each."
            )
        self.name = name

    def reversed(self) -> "Pairs":
        """The same pairs, to be translated the other way."""
        return Pairs(self.targets, self.sources, f"{self.name}, reversed")

    def target_words(self) -> NDArray[np.intp]:
        """The number of words in each target. `pairs[pairs.target_words() <= 8]` are short."""
        return np.array([len(target.split()) for target in self.targets], np.intp)

    def groups(self) -> NDArray[np.intp]:
        """Pairs are linked by a shared sentence, on either side, and by chains of links."""
        firsts = [first_of_each(map(tidy, side)) for side in (self.sources, self.targets)]
        ends = np.tile(np.arange(len(self)), 2), np.concatenate(firsts)
        links = sparse.coo_array((np.ones(2 * len(self)), ends), shape=(len(self), len(self)))
        return first_of_each(sparse.csgraph.connected_components(links, directed=False)[1].tolist())
