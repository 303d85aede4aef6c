"""Beam search beside the tutorial loop.

Beam 4 over the first 1,000 French test sentences of Tatoeba with the shipped translator, tracing
included, in one round. The loop takes one sentence at a time and calls the same Keras models
directly. It carries the state along, and gives the decoder a sentence's hypotheses together.
"""

from functools import partial
from typing import Any

import numpy as np

from benchmarks.harness import Figures, Row, fresh, timed
from course import datasets
from course.pieces import END
from course.text import START


def tutorial_loop(translator: Any, sentence: str, width: int = 4) -> str:
    from keras import ops

    ids = translator.source.encode([sentence])
    *states, memory, real = translator.network.encoder(ids)
    live: list[tuple[float, list[int]]] = [(0.0, [START])]
    finished = []
    for _ in range(3 * ids.shape[1] + 20):
        latest = ops.array([tokens[-1:] for _, tokens in live])
        repeated = [ops.repeat(part, len(live), axis=0) for part in (memory, real)]
        logits, *rest = translator.network.decoder.model([latest, *states, *repeated])
        log_p = np.array(ops.log_softmax(logits[:, 0]), float)
        log_p[:, :END] = -np.inf
        totals = np.array([total for total, _ in live])[:, None] + log_p
        room = width - len(finished)
        best = np.argpartition(-totals, room, axis=None)[:room]
        extended, parents = [], []
        for parent, token in zip(*np.unravel_index(best, totals.shape), strict=True):
            total, tokens = totals[parent, token], live[parent][1]
            if token == END:
                finished.append((total / len(tokens), tokens))
            else:
                extended.append((total, [*tokens, int(token)]))
                parents.append(parent)
        live = extended
        if not live:
            break
        states = [ops.take(state, parents, axis=0) for state in rest[: len(states)]]
    return translator.target.decode(max(finished or live)[1])


def run(batched: bool) -> tuple[Figures, list[str]]:
    from course import seq2seq

    translator, sentences = seq2seq.pretrained(), datasets.tatoeba().test.sources[:1000]
    translator.by_sentence = False  # like the loop
    figures: Figures = {}
    with timed(figures, "seconds"):
        if batched:
            return figures, translator.translate(sentences)
        return figures, [tutorial_loop(translator, sentence) for sentence in sentences]


def measure() -> list[Row]:
    (slow, theirs), (fast, ours) = (fresh(partial(run, batched)) for batched in (False, True))
    return [
        {
            "tutorial loop, s": round(slow["seconds"], 1),
            "translate, s": round(fast["seconds"], 1),
            "times as fast": round(slow["seconds"] / fast["seconds"]),
            "same translations": sum(a == b for a, b in zip(theirs, ours, strict=True)),
        }
    ]
