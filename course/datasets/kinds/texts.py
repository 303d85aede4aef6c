"""Plain texts with no labels."""

from collections.abc import Iterable

import regex

from course.arguments import as_texts
from course.datasets.kinds import wrapping
from course.datasets.kinds.rows import Rows

_SENTENCE_BREAK = regex.compile(
    r"[.!?](?<!\b(?:Mrs?|Ms|Dr|St|vs|\p{Lu})\.)\K\s+|<br ?/?>|\n"
    r"|[.!?](?:[”」』]|’(?=\s+‘))\K\s+(?=[\p{Lu}\p{Pi}])"  # but “Why?” she asked is one sentence
    r"|[。！？]++[”’」』）]*+(?!(?<=[」』])と)\K"
)


class Texts(Rows):
    """Texts that each stand alone, such as sentences or paragraphs."""

    columns, noun = ("texts",), "texts"

    def __init__(self, texts: Iterable[str], name: str = "your texts") -> None:
        self.texts = as_texts(texts, allow_none=True)
        super().__init__(name)

    def sentences(self) -> "Texts":
        """The same words, cut after . ! ? 。！？ and at line breaks other than wrapped prose's."""
        texts = map(_unwrapped, self.texts)
        parts = (part.strip() for text in texts for part in _SENTENCE_BREAK.split(text))
        return Texts([part for part in parts if any(map(str.isalnum, part))], self.name)


def _unwrapped(text: str) -> str:
    lines = [line.strip() for line in text.strip().split("\n")]
    return "\n".join(wrapping.paragraphs(lines)) if wrapping.is_wrapped(lines) else text
