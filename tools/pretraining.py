"""Train a language model on many millions of tokens. It needs TensorFlow.

`language_model.train` would give the same kind of model, but most of its time would go on the
softmax over the vocabulary. Here each batch meets only a sample of the wrong tokens.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from course import datasets, language_model, pieces, seq2seq, training
from course.backend import keras
from course.language_model.scores import LONGEST
from course.seq2seq.decoders import plain_layers
from course.seq2seq.model import shifted
from course.seq2seq.network import embed, embedding_table
from course.tasks import copy_weights
from course.text import PADDING
from course.training.by_tokens import muon, token_batches

SAMPLED = 768


def sampled_softmax(table: keras.Variable, counts: np.ndarray) -> Any:
    """A loss on a decoder's last features (Jean et al. 2015). Common tokens are drawn most."""
    import tensorflow as tf

    size, often = len(counts), (counts + 1.0).tolist()

    def loss(labels: Any, features: Any) -> Any:
        real = labels != PADDING
        right, features = tf.cast(labels[real][:, None], tf.int64), features[real]
        count = min(SAMPLED, size // 2)
        drawn = tf.random.fixed_unigram_candidate_sampler(
            right, 1, count, True, size, distortion=0.75, unigrams=often
        )
        losses = tf.nn.sampled_softmax_loss(
            table.value, tf.zeros(size), right, features, count, size, sampled_values=drawn
        )
        return tf.reduce_mean(losses)

    return loss


def pretrain(
    texts: datasets.Texts, size: int, epochs: int, layers: int, batch_tokens: int, units: int = 256
) -> language_model.LanguageModel:
    parts = datasets.split(texts, validation=0.005, test=0)
    vocabulary = pieces.learn_pieces(parts.train.texts[:150_000], size)
    rows = [row[:LONGEST] for row in vocabulary.ids(parts.train.texts)]
    print(f"{parts.train}, {sum(map(len, rows)):,} tokens", flush=True)

    keras.utils.set_random_seed(0)
    # With so much text for so small a network, dropout only slows the learning down.
    settings = seq2seq.Settings("gru", units, layers, False, None, dropout=0.0)
    tokens, table = keras.Input((None,), dtype="int32"), embedding_table(len(vocabulary), settings)
    reader = keras.Model(tokens, plain_layers(embed(table, tokens, settings), settings)[0])
    batches = token_batches(*shifted(rows), batch_tokens)
    loss = sampled_softmax(
        table.embeddings, np.bincount(np.concatenate(rows), None, len(vocabulary))
    )
    reader.compile(muon(5e-3, epochs * len(batches)), loss, jit_compile=False)
    history = training.fit(reader, batches, epochs=epochs, shuffle=False).history

    trained = language_model.LanguageModel(vocabulary, replace(settings, dropout=0.1))
    copy_weights(reader, trained.model)
    trained.history = history
    print(trained.evaluate(parts.validation))
    return trained
