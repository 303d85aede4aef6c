"""Decoders behind one interface: the recurrent ones, and a Transformer as a learner writes it."""

from itertools import product

import keras
import numpy as np
import pytest
from keras import ops
from scipy.special import log_softmax

from course import datasets, seq2seq
from course.pieces import END
from course.text import START, pad

UNITS = 32


class Transformer(keras.Layer):
    """One block. Its state holds its input at every step so far, and so grows."""

    def __init__(self, size):
        super().__init__()
        self.embed = keras.layers.Embedding(size, UNITS)
        self.places = keras.layers.Embedding(64, UNITS)
        self.look_back = keras.layers.MultiHeadAttention(2, UNITS // 2)
        self.look_across = keras.layers.MultiHeadAttention(2, UNITS // 2)
        self.hidden = keras.layers.Dense(UNITS, "relu")
        self.normalise = keras.layers.LayerNormalization()
        self.logits = keras.layers.Dense(size)

    def start(self, encoded):
        memory, real = encoded
        return [memory[:, :0], memory, real]  # no steps so far

    def call(self, tokens, state):
        past, memory, real = state
        every = ops.arange(ops.shape(past)[1] + ops.shape(tokens)[1])
        new = every[ops.shape(past)[1] :]
        x = self.embed(tokens) + self.places(new)  # (batch, steps, units)
        past = ops.concatenate([past, x], axis=1)
        x = x + self.look_back(x, past, attention_mask=(every <= new[:, None])[None])
        context, weights = self.look_across(
            x, memory, attention_mask=real[:, None], return_attention_scores=True
        )
        x = self.normalise(x + context)
        return self.logits(x + self.hidden(x)), [past], ops.mean(weights, axis=1)


def transformer(source_size, target_size):
    source = keras.Input((None,), dtype="int32")
    places = ops.cumsum(ops.ones_like(source), axis=1)
    x = keras.layers.Embedding(source_size, UNITS)(source)
    memory = keras.layers.LayerNormalization()(x + keras.layers.Embedding(64, UNITS)(places))
    encoder = keras.Model(source, [memory, ops.not_equal(source, 0)])
    return seq2seq.EncoderDecoder(encoder, decoder=Transformer(target_size))


def closed(tokens):
    return np.array([START, *tokens, END], np.int32)


def test_the_beam_over_a_trained_transformer_equals_exhaustive_search():
    everything = [tokens for length in range(5) for tokens in product((4, 5, 6), repeat=length)]
    copies = ([*map(closed, everything)],) * 2
    keras.utils.set_random_seed(0)
    network = transformer(7, 7)
    network.fit(copies, copies, 25, batch_size=16, learning_rate=0.01, verbose=0)

    asked = [(4, 6, 5, 5), (6,), (5, 4)]
    state = network.start(pad([*map(closed, asked)]))
    grown = network.step(np.full(3, START, np.int32), state)[1]
    assert (state[0].shape[1], grown[0].shape[1]) == (0, 1)

    targets = pad(copies[1])
    beams = seq2seq.beam_search(network.step, state, width=500, max_length=5)
    narrow = seq2seq.beam_search(network.step, state, width=3, max_length=5)
    for source, beam, (best, *_) in zip(asked, beams, narrow, strict=True):
        # The truth reads each whole target at once, with no state and no padded source.
        sources = np.tile(closed(source), (len(targets), 1))
        log_p = log_softmax(np.array(network.model([sources, targets[:, :-1]])), axis=-1)
        each = np.take_along_axis(log_p, targets[:, 1:, None], axis=-1)[..., 0]
        truth = dict(zip(everything, (each * (targets[:, 1:] != 0)).sum(axis=1), strict=True))
        found = {each.tokens: each.log_probability for each in beam if each.ended}
        assert found == pytest.approx(truth, abs=1e-3)
        assert beam[0].tokens == best.tokens == max(truth, key=truth.get) == source


def test_a_transformer_gets_all_of_a_translator_but_its_file(tmp_path):
    words = {"un": "one", "deux": "two", "trois": "three", "six": "six", "dix": "ten"}
    rows = [*product(words, repeat=3)]
    pairs = datasets.Pairs(map(" ".join, rows), (" ".join(map(words.get, r[::-1])) for r in rows))
    data = datasets.split(pairs)
    translator = seq2seq.train(
        data.train, data.validation, epochs=30, batch_size=10, verbose=0, build=transformer
    )
    assert (
        translator.evaluate(data.test).exact
        > 0.9
        > seq2seq.baseline(data.train).evaluate(data.test).exact
    )
    assert translator.translate(["un deux dix"]) == ["ten two one"]
    weights, written, read = translator.alignment("un deux dix")
    assert weights.shape == (len(written), len(read))
    assert "Transformer" in repr(translator)

    with pytest.raises(ValueError, match=r"Nothing was saved.*save_weights"):
        translator.save(tmp_path / "file")
    assert not any(tmp_path.iterdir())
    translator.model.save_weights(tmp_path / "name.weights.h5")
    source, target = translator.source, translator.target
    again = seq2seq.Translator(source, target, transformer(len(source), len(target)))
    again.model.load_weights(tmp_path / "name.weights.h5")
    assert again.translate(["un deux dix"]) == ["ten two one"]
    with pytest.raises(ValueError, match="Leave out units"):
        seq2seq.train(pairs, build=transformer, units=8)


@pytest.mark.parametrize("summary", [False, True])
def test_an_encoder_without_attention_may_give_a_summary_or_only_states(summary):
    source = keras.Input((2,))
    encoder = keras.Model(source, [keras.layers.Dense(4)(source) for _ in range(2 + summary)])
    settings = seq2seq.Settings("lstm", units=4, attention=None)
    network = seq2seq.EncoderDecoder(encoder, 7, settings)
    assert network.model.get_layer("feedforward_1").kernel.shape == (8 if summary else 4, 4)
    sources, targets = np.eye(2, dtype="float32"), pad([closed([4])] * 2)
    (logits,) = network.follow(sources, targets)
    log_p, _ = network.step(targets[:, 0], network.start(sources))
    np.testing.assert_allclose(log_p[:, END:], log_softmax(logits[:, 0], -1)[:, END:], atol=1e-5)
    assert not np.allclose(*logits)


@pytest.mark.parametrize(
    "arguments",
    [{}, {"size": 7}, {"decoder": keras.layers.Dense(1)}, {"size": 7, "decoder": Transformer(7)}],
)
def test_a_decoder_has_to_be_given_in_one_way(arguments):
    encoder = seq2seq.build_encoder(7, seq2seq.Settings(units=4))
    with pytest.raises(TypeError, match="either size and settings, or decoder"):
        seq2seq.EncoderDecoder(encoder, **arguments)
