"""Sequences out: one encoder-decoder, the search for its best output, and a translator."""

import course.backend  # noqa: F401
from course.seq2seq.baselines import baseline, nearest_sentence
from course.seq2seq.decoders import (
    Decoder,
    build_attention_decoder,
    build_decoder,
    build_plain_decoder,
)
from course.seq2seq.model import EncoderDecoder
from course.seq2seq.network import Settings, build_encoder
from course.seq2seq.scores import score
from course.seq2seq.search import Hypothesis, beam_search, greedy, sample
from course.seq2seq.translator import Translator, load, pretrained, train

__all__ = [
    "Decoder",
    "EncoderDecoder",
    "Hypothesis",
    "Settings",
    "Translator",
    "baseline",
    "beam_search",
    "build_attention_decoder",
    "build_decoder",
    "build_encoder",
    "build_plain_decoder",
    "greedy",
    "load",
    "nearest_sentence",
    "pretrained",
    "sample",
    "score",
    "train",
]
