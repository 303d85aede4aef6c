"""Training, using and keeping a translator."""

from collections.abc import Iterable
from typing import Any

import keras
import numpy as np
from numpy.typing import NDArray

from course import paths, storage
from course.arguments import as_texts, require_at_least, require_one_of
from course.datasets import Pairs
from course.datasets.splitting import require_rows, with_validation
from course.pieces import closed_ids, learn_pieces
from course.seq2seq.model import EncoderDecoder
from course.seq2seq.network import Settings, build_encoder
from course.seq2seq.scores import Scores, score
from course.seq2seq.search import Branch, beam_search
from course.text import Vocabulary, pad
from course.training.calling import longest_first

LONGEST = 400  # pieces in a sentence
WIDEST = 256  # hypotheses in a beam
TOKENS_AT_ONCE = 12_000  # source tokens times the beam's width, in one search
ALPHA = 1.0


class Translator(storage.TrainedModel):
    """From ordinary text to ordinary text. `train`, `load` and `pretrained` make one."""

    kind = "translator"

    def __init__(self, source: Vocabulary, target: Vocabulary, settings: Settings) -> None:
        self.source, self.target, self.settings = source, target, settings
        self.network = EncoderDecoder(build_encoder(len(source), settings), len(target), settings)
        self.history = {}

    def __repr__(self) -> str:
        return f"<Translator of {self.network.model.count_params():,} parameters, {self.settings}>"

    def translate(
        self, texts: Iterable[str], beam_width: int = 4, alpha: float = ALPHA
    ) -> list[str]:
        """The best translation of each text. `beam_width=1` is greedy decoding."""
        return [best[0][0] for best in self.n_best(texts, beam_width, alpha)]

    def n_best(
        self, texts: Iterable[str], beam_width: int = 4, alpha: float = ALPHA
    ) -> list[list[tuple[str, float]]]:
        """For each text, `beam_width` translations with their scores, the best first.

        A score is the log-probability divided by the number of tokens to the power `alpha`.
        """
        _require_width(beam_width)
        rows = closed_ids(self.source, as_texts(texts, allow_none=True), LONGEST)
        lengths = np.array([len(row) * (len(row) > 2) for row in rows], int)  # 0 if it is empty
        results = [[("", 0.0)] for _ in rows]
        for batch in longest_first(lengths.tolist(), TOKENS_AT_ONCE // beam_width):
            state = self.network.start(pad([rows[i] for i in batch]))
            found = beam_search(self.network.step, state, beam_width, _limit(lengths[batch]), alpha)
            for i, beam in zip(batch, found, strict=True):
                results[i] = [(self._spell(each.tokens), each.score) for each in beam]
        return results

    def _spell(self, tokens: tuple[int, ...]) -> str:
        """The text of `tokens`, without any bytes that add up to no character."""
        return self.target.decode(tokens).replace("\N{REPLACEMENT CHARACTER}", "")

    def trace(self, text: str, beam_width: int = 4) -> list[Branch]:
        """Every branch that the search for one text looks at, for `plots.search_tree`."""
        _require_width(beam_width)
        ids = pad(closed_ids(self.source, as_texts([text]), LONGEST))
        branches: list[Branch] = []
        state = self.network.start(ids)
        beam_search(self.network.step, state, beam_width, _limit(ids.shape[1]), trace=branches)
        return branches

    def alignment(self, text: str) -> tuple[NDArray[np.floating], list[str], list[str]]:
        """Where the decoder looked: weights (written, read), the pieces written, and those read.

        The weights are the mean over the decoder's layers.
        """
        if not self.settings.attention:
            raise ValueError("This translator has no attention. Train one with attention='dot'.")
        read, written = self.source.encode([text]), self.target.encode(self.translate([text]))
        _, *layers = self.network.follow(read, written)
        return (
            np.mean(layers, axis=0)[0],
            [self.target.tokens[i] for i in written[0, 1:]],
            [self.source.tokens[i] for i in read[0]],
        )

    def evaluate(self, pairs: Pairs, beam_width: int = 4, alpha: float = ALPHA) -> Scores:
        require_rows(pairs, Pairs)
        return score(self.translate(pairs.sources, beam_width, alpha), pairs)

    def _parts(self) -> tuple[keras.Model, list[Vocabulary], dict[str, Any]]:
        return self.network.model, [self.source, self.target], {}


def load(path: storage.FilePath) -> Translator:
    """Open a file that `Translator.save` wrote."""
    contents = storage.load(path, Translator.kind)
    source, target = contents.vocabularies
    return Translator(source, target, Settings(**contents.settings["network"])).restored(contents)


def pretrained(languages: str = "fra-eng") -> Translator:
    """The translator that we trained on the training split of Tatoeba's French and English."""
    require_one_of(("fra-eng",), languages=languages)
    return load(paths.DATA / "models" / f"translator-{languages}.npz")


def train(
    train: Pairs,
    validation: Pairs | None = None,
    *,
    seed: int = 0,
    size: int | None = None,
    epochs: int | None = None,
    verbose: int = 1,
    **settings: Any,
) -> Translator:
    """Learn at most `size` pieces for each language, and a network. Keep its best epoch.

    Without `validation`, a tenth of `train` is held out. `settings` are fields of `Settings`.
    """
    train, validation = with_validation(Pairs, train, validation, seed)
    network = Settings(**settings)
    size = int(np.clip(len(train) // 4, 2000, 4000)) if size is None else size
    epochs = int(np.clip(200_000 // len(train), 3, 30)) if epochs is None else epochs
    source, target = learn_pieces(train.sources, size), learn_pieces(train.targets, size)
    examples, checks = (
        (closed_ids(source, pairs.sources, LONGEST), closed_ids(target, pairs.targets, LONGEST))
        for pairs in (_with_bare_endings(train), validation)
    )
    keras.utils.set_random_seed(seed)
    translator = Translator(source, target, network)
    translator.history = translator.network.fit(
        examples, checks, epochs, smoothing=0.1, verbose=verbose
    )
    return translator


def _with_bare_endings(pairs: Pairs) -> Pairs:
    """People often leave out the full stop, so every twentieth pair goes without its own."""
    sources, targets = list(pairs.sources), list(pairs.targets)
    for i in range(19, len(pairs), 20):
        if sources[i].endswith(".") and targets[i].endswith("."):
            sources[i], targets[i] = sources[i][:-1], targets[i][:-1]
    return Pairs(sources, targets)


def _require_width(beam_width: int) -> None:
    require_at_least(1, beam_width=beam_width)
    if beam_width > WIDEST:
        raise ValueError(f"beam_width is {beam_width}, and the limit is {WIDEST}.")


def _limit(source_lengths: Any) -> Any:
    """The most tokens to write. It depends on the sentence alone, never on its batch."""
    return 3 * source_lengths + 20
