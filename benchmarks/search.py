"""Beam search beside the tutorial loop.

Beam 4 over the first 1,000 French test sentences of Tatoeba with the shipped translator, tracing
included. The loop takes one sentence at a time, and calls the same Keras models, each traced once
with `tf.function`. It carries the state along, and gives the decoder a sentence's hypotheses
together.
"""

from functools import partial
from typing import Any

import numpy as np
from scipy.special import log_softmax

from benchmarks.harness import Figures, Row, fresh, take_turns, timed
from course import datasets
from course.pieces import END
from course.text import START


def tutorial_loop(
    translator: Any, encoder: Any, decoder: Any, sentence: str, width: int = 4
) -> str:
    ids = translator.source.encode([sentence])
    *states, memory, real = encoder(ids)
    live: list[tuple[float, list[int]]] = [(0.0, [START])]
    finished = []
    for _ in range(3 * ids.shape[1] + 20):
        latest = np.array([tokens[-1:] for _, tokens in live], np.int32)
        repeated = [np.repeat(part, len(live), axis=0) for part in (memory, real)]
        logits, *rest = decoder(latest, *states, *repeated)
        log_p = log_softmax(logits[:, 0], axis=1)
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
        states = [state[parents] for state in rest[: len(states)]]
    return translator.target.decode(max(finished or live)[1])


def run(batched: bool) -> tuple[Figures, list[str]]:
    from course import seq2seq
    from course.training.calling import Caller

    translator, sentences = seq2seq.pretrained(), datasets.tatoeba().test.sources[:1000]
    translator.by_sentence = translator.lowers_capitals = False  # like the loop
    figures: Figures = {}
    with timed(figures, "seconds"):
        if batched:
            return figures, translator.translate(sentences)
        traced = Caller(translator.network.encoder), Caller(translator.network.decoder.model)
        return figures, [tutorial_loop(translator, *traced, sentence) for sentence in sentences]


def seconds(batched: bool) -> Figures:
    return run(batched)[0]


def measure() -> list[Row]:
    medians = take_turns({"loop": partial(seconds, False), "ours": partial(seconds, True)})
    slow, fast = medians["loop"], medians["ours"]
    (_, theirs), (_, ours) = (fresh(partial(run, batched)) for batched in (False, True))
    return [
        {
            "tutorial loop, s": round(slow["seconds"], 1),
            "translate, s": round(fast["seconds"], 1),
            "times as fast": round(slow["seconds"] / fast["seconds"], 1),
            "same translations": sum(a == b for a, b in zip(theirs, ours, strict=True)),
        }
    ]
