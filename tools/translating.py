"""Train a French to English translator on many variations of Tatoeba's pairs."""

from functools import partial
from typing import Any

import numpy as np
import sentencepiece

from course import datasets, pieces, seq2seq
from course.backend import keras
from tools.variations import Variations

DROPOUT = 0.1, 0.05  # of merges, in French and in English


def with_subword_dropout(
    vocabulary: pieces.PieceVocabulary, texts: tuple[str, ...], share: float, cut: np.ndarray
) -> list[np.ndarray]:
    """Ids, in smaller pieces than usual for the texts that are `cut` (Provilkov et al. 2020).

    From those, a model learns how words are spelled, and so can read and write rare ones.
    """
    processor = sentencepiece.SentencePieceProcessor(model_proto=vocabulary.model)
    encode = partial(processor.encode, add_bos=True, add_eos=True, alpha=share)
    return [
        np.array(encode(text, enable_sampling=bool(is_cut)), np.int32)
        for text, is_cut in zip(texts, cut, strict=True)
    ]


def train(
    data: datasets.Splits[datasets.Pairs], passes: int, size: int, **shape: Any
) -> seq2seq.Translator:
    """Each of the `passes` over the pairs has variations of its own."""
    # With one vocabulary for both languages, a name is cut alike on both sides, and easily copied.
    vocabulary = pieces.learn_pieces(data.train.sources + data.train.targets, size)
    keras.utils.set_random_seed(0)
    sentencepiece.set_random_generator_seed(0)
    variations, random = Variations(data.train), np.random.default_rng(0)
    examples: tuple[list[np.ndarray], list[np.ndarray]] = [], []
    for seed in range(passes):
        sides = [*zip(*variations.draw(seed), strict=True)]
        cut = random.random(len(sides[0])) < 0.5
        for rows, texts, share in zip(examples, sides, DROPOUT, strict=True):
            rows += with_subword_dropout(vocabulary, texts, share, cut)
    checks = vocabulary.ids(data.validation.sources), vocabulary.ids(data.validation.targets)

    settings = seq2seq.Settings(**shape)
    encoder = seq2seq.build_encoder(len(vocabulary), settings)
    network = seq2seq.EncoderDecoder(encoder, len(vocabulary), settings)
    translator = seq2seq.Translator(
        vocabulary, vocabulary, network, by_sentence=True, lowers_capitals=True
    )
    translator.history = network.fit(examples, checks, epochs=1, smoothing=0.1)
    return translator
