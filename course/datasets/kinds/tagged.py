"""Sentences with a tag for every word."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from course.arguments import as_token_lists
from course.datasets.kinds.rows import Rows, first_of_each


class Tagged(Rows):
    """`tags[i][j]` belongs to `sentences[i][j]`. A split keeps each of `documents` in one part."""

    columns, noun = ("sentences", "tags", "documents"), "sentences"

    def __init__(
        self,
        sentences: Iterable[Sequence[str]],
        tags: Iterable[Sequence[str]],
        documents: Iterable[str] | None = None,
        name: str = "your sentences",
    ) -> None:
        self.sentences, self.tags = as_token_lists(sentences), as_token_lists(tags)
        # Where no documents are named, only the copies of a sentence belong together.
        self.documents = list(map(" ".join, self.sentences) if documents is None else documents)
        super().__init__(name)
        for i, (words, labels) in enumerate(zip(self.sentences, self.tags, strict=True)):
            if len(words) != len(labels) or not words:
                raise ValueError(
                    f"Sentence {i} has {len(words)} words and {len(labels)} tags. "
                    "Pass at least one word, and one tag for each."
                )

    def groups(self) -> NDArray[np.intp]:
        return first_of_each(self.documents)
