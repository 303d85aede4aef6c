"""Learning subwords, by SentencePiece's byte-pair encoding."""

import io
from collections import Counter
from itertools import chain
from typing import Any

import sentencepiece

from course.text.rows import PADDING, RESERVED, START, UNKNOWN


def train_sentencepiece(lines: list[str], size: int, characters: int, **options: Any) -> bytes:
    """Train in memory: sentencepiece never sees a path, so no folder name can trip it.

    Only the commonest `characters` get an id of their own, which leaves ids for longer pieces.
    """
    counted = Counter(chain.from_iterable(lines)).most_common()
    rare = {ord(character): " " for character, _ in counted[characters:]}
    # The trainer's cost per round grows with the length of a line, and Thai has few spaces.
    pieces_of_lines = (
        line[first : first + 1000].translate(rare)
        for line in lines
        for first in range(0, len(line), 1000)
    )
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=pieces_of_lines,
        model_writer=model,
        model_type="bpe",
        vocab_size=size,
        hard_vocab_limit=False,  # a small corpus may hold fewer pieces than asked for
        character_coverage=1.0,
        normalization_rule_name="identity",
        pad_id=PADDING,
        bos_id=START,
        unk_id=UNKNOWN,
        bos_piece=RESERVED[START],
        minloglevel=2,
        **options,
    )
    return model.getvalue()
