"""Training, using and keeping the recurrent tagger."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import keras
import numpy as np
from keras import ops
from numpy.typing import NDArray

from course import storage
from course.arguments import require_at_least, require_one_of, require_rate, with_settings
from course.datasets import Tagged
from course.datasets.splitting import with_validation
from course.tagging.entities import OUTSIDE, marks_entities
from course.tagging.scores import WordTagger
from course.tagging.spelling import clues
from course.tasks import TrainedModel, checked_run, copy_outputs, copy_weights, require_start
from course.text import PADDING, RESERVED, UNKNOWN, Vocabulary
from course.training.batching import padded_batches
from course.training.by_tokens import compile_for_tokens
from course.training.calling import HasModel

CLUES = len(clues("a"))


@dataclass(frozen=True)
class Settings:
    """A network's shape. A saved tagger holds these, and `build` makes it again from them."""

    dim: int = 32  # for each clue
    units: int = 96  # in each direction
    dropout: float = 0.25

    def __post_init__(self) -> None:
        require_at_least(1, dim=self.dim, units=self.units)
        require_rate(dropout=self.dropout)


def build(size: int, tags: int, settings: Settings) -> keras.Model:
    """Embed each word's clues side by side, read both ways, and score each tag at each step."""
    ids = keras.Input((None, CLUES), dtype="int32")  # (batch, words, clues)
    real = ops.not_equal(ids[:, :, 0], PADDING)
    embed = keras.layers.Embedding(size, settings.dim, name="embedding")
    x = embed(ids)  # (batch, words, clues, dim)
    # Losing whole clues now and then teaches the network to manage on the others.
    x = keras.layers.Dropout(settings.dropout, noise_shape=(None, None, CLUES, 1))(x)
    x = keras.layers.Reshape((-1, CLUES * settings.dim))(x)
    lstm = keras.layers.LSTM(settings.units, return_sequences=True, name="recurrent_1")
    reader = keras.layers.Bidirectional(lstm, name="recurrent_1")
    states = keras.layers.Dropout(settings.dropout)(reader(x, mask=real))
    logits = keras.layers.Dense(1 + tags, name="output")(states)  # label 0 is padding
    return keras.Model(ids, logits)


class Tagger(WordTagger, HasModel, TrainedModel):
    """A network with its clues and tags. `train`, `load` and `pretrained` make one."""

    kind = "tagger"

    def __init__(
        self, vocabulary: Vocabulary, tags: list[str], seen: set[str], settings: Settings
    ) -> None:
        self.vocabulary, self.tags, self.seen, self.settings = vocabulary, tags, seen, settings
        self.model = build(len(vocabulary), len(tags), settings)
        self.history = {}
        self._id_of = {clue: i for i, clue in enumerate(vocabulary.tokens)}
        compile_for_tokens(self.model)

    def __repr__(self) -> str:
        return f"<Tagger of {len(self.tags)} tags, {self.model.count_params():,} parameters>"

    def encode(self, sentences: list[list[str]]) -> list[NDArray[np.int32]]:
        """For each sentence, the ids that `model` reads: (words, clues)."""
        ids = {
            word: [self._id_of.get(clue, UNKNOWN) for clue in clues(word)]
            for word in set(chain(*sentences))
        }
        return [np.array([ids[word] for word in words], np.int32) for words in sentences]

    def _tags(self, sentences: list[list[str]]) -> list[list[str]]:
        rows = self.encode(sentences)
        results: list[list[str]] = [[] for _ in rows]
        for batch, ids in padded_batches(rows, tokens=10_000):  # ids: (batch, words, clues)
            logits = self._scores(ids, (*ids.shape[:2], 1 + len(self.tags)))
            for i, best in zip(batch, logits[:, :, 1:].argmax(axis=-1).tolist(), strict=True):
                results[i] = [self.tags[label] for label in best[: len(rows[i])]]
        return results

    def _described(self) -> tuple[list[Vocabulary], dict[str, Any]]:
        return [self.vocabulary], {"tags": self.tags, "seen": sorted(self.seen)}

    @classmethod
    def _untrained(cls, contents: storage.Contents) -> Self:
        tags, seen, network = (contents.settings[name] for name in ("tags", "seen", "network"))
        return cls(contents.vocabularies[0], tags, set(seen), Settings(**network))


load = Tagger.load


def pretrained(language: str = "en") -> Tagger:
    """What `train` makes of MASC with its defaults: Penn Treebank tags for English."""
    return Tagger._shipped(language=language)


def train(
    train: Tagged,
    validation: Tagged | None = None,
    *,
    seed: int = 0,
    size: int | None = None,
    epochs: int | None = None,
    batch_size: int | None = None,
    learning_rate: float | None = None,
    verbose: int = 1,
    start: Tagger | None = None,
    balance: bool = True,
    **settings: Any,
) -> Tagger:
    """Learn at most `size` clues, and a tagger for the tags that `train` has. Keep its best epoch.

    Without `validation`, a tenth of `train` is held out. `settings` are fields of `Settings`.
    `start` is a tagger to go on from, with the same tags or others. Where tags mark entities, the
    best epoch is that of the best F1, and `balance` lets the many O's weigh less.
    """
    run = checked_run(epochs, batch_size, learning_rate, verbose)
    require_one_of((True, False), balance=balance)
    if start is not None:
        require_start(start, Tagger, size=size, **settings)
    if size is not None:
        require_at_least(len(RESERVED) + 1, size=size)
    train, validation = with_validation(Tagged, train, validation, seed)
    network = with_settings(start.settings if start else Settings(), settings)
    words = Counter(chain(*train.sentences))
    counts: Counter[str] = Counter()
    for word, count in words.items():
        counts.update(dict.fromkeys(clues(word), count))
    # A clue seen once stays unknown, so that the network meets unknown words in training too.
    repeated = (clue for clue, count in counts.most_common() if count > 1)
    known = start.vocabulary.tokens if start else RESERVED
    vocabulary = Vocabulary([*dict.fromkeys(chain(known, repeated))][:size])
    tags = sorted(set(chain(*train.tags)))
    label_of = {tag: label for label, tag in enumerate(tags, start=1)}

    keras.utils.set_random_seed(seed)
    tagger = Tagger(vocabulary, tags, {word.lower() for word in words}, network)
    if start:
        tagger.seen |= start.seen
        copy_weights(start.model, tagger.model)
        copy_outputs(start.model, tagger.model, [None, *start.tags], [None, *tags])

    def examples(data: Tagged) -> tuple[list[list[NDArray[np.int32]]], list[NDArray[np.int32]]]:
        labels = [np.array([label_of.get(t, PADDING) for t in row], np.int32) for row in data.tags]
        return [tagger.encode(data.sentences)], labels

    epochs = epochs or int(np.clip(400_000 // words.total(), 4, 30))
    if marks_entities(tags):
        run["f1"] = lambda: tagger.evaluate(validation).f1
        if balance:
            run["weights"] = _lighter_outside(train, tags)
    tagger._fit_tokens(examples(train), examples(validation), epochs, **run)
    return tagger


def _lighter_outside(train: Tagged, tags: list[str]) -> list[float]:
    """A weight for each label. Full balance would make a tagger see entities everywhere.

    Where a fifth of the words are in entities, weighing gains no F1, so there is none.
    """
    outside = sum(row.count(OUTSIDE) for row in train.tags)
    inside = sum(map(len, train.tags)) - outside
    weight = min(1.0, 2 * (max(1, inside) / max(1, outside)) ** 0.5)
    return [0.0, *(weight if tag == OUTSIDE else 1.0 for tag in tags)]
