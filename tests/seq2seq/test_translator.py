import numpy as np
import pytest
import sacrebleu
from scipy.special import log_softmax

from course import datasets, paths, seq2seq, training


@pytest.fixture(scope="module")
def shipped():
    return seq2seq.pretrained("fra-eng")


@pytest.mark.parametrize(
    "options",
    [
        {"cell": "lstm", "layers": 2, "attention": "additive"},
        {"cell": "gru", "bidirectional": False, "attention": None},
        {"cell": "gru", "attention": "dot"},
    ],
    ids=str,
)
def test_stepping_equals_teacher_forcing_whatever_the_padding(options):
    settings = seq2seq.Settings(units=8, **options)
    network = seq2seq.EncoderDecoder(seq2seq.build_encoder(12, settings), 12, settings)
    target = np.array([[1, 7, 8, 9, 3]], np.int32)
    forced = log_softmax(network.follow(np.array([[1, 5, 6, 3]], np.int32), target)[0], axis=-1)
    state = network.start(np.array([[1, 5, 6, 3, 0, 0]], np.int32))
    for t in range(4):
        log_p, state = network.step(target[:, t], state)
        np.testing.assert_allclose(log_p[0, 3:], forced[0, t, 3:], atol=1e-5)
    assert not any(training.cudnn_obstacles(network.model).values())


def test_its_batches_suit_cudnn(shipped):
    ids = shipped.source.encode(["", "Un chiot mignon"])
    assert not any(training.cudnn_obstacles(shipped.network.model, ids).values())
    assert "padding before" in str(training.cudnn_obstacles(shipped.network.model, ids[:, ::-1]))


@pytest.mark.parametrize("cell", ["lstm", "gru"])
def test_the_first_state_has_both_directions(cell):
    encoder = seq2seq.build_encoder(12, seq2seq.Settings(cell, units=8, attention=None))
    reader = next(layer for layer in encoder.layers if hasattr(layer, "backward_layer"))
    reader.backward_layer.set_weights([0 * w for w in reader.backward_layer.get_weights()])
    for state in map(np.array, encoder(np.array([[1, 5, 3]]))):
        assert state[0, :4].all()
        assert not state[0, 4:].any()


def test_it_learns_and_a_fresh_process_loads_it(python, korean_folder):
    numbers = ["zéro", "un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf"]
    digits = np.random.default_rng(0).integers(0, 10, (3000, 3))
    pairs = datasets.Pairs(
        (" ".join(numbers[d] for d in row) for row in digits),
        (" ".join("영일이삼사오육칠팔구"[d] for d in row[::-1]) for row in digits),
    )
    data = datasets.split(pairs)
    translator = seq2seq.train(data.train, data.validation, units=32, epochs=8, verbose=0)
    assert translator.evaluate(data.test).exact > 0.9
    translator.save(korean_folder / "t.npz")
    code = "import sys, course; print(course.seq2seq.load(sys.argv[1]).n_best(['un six'])[0][0][1])"
    expected = translator.n_best(["un six"])[0][0][1]
    assert float(python(code, korean_folder / "t.npz")) == pytest.approx(expected, abs=1e-5)


def test_the_shipped_model_keeps_its_score_and_size(shipped, tatoeba):
    assert shipped.evaluate(tatoeba.test[tatoeba.test.target_words() <= 8][:1000]).bleu > 55
    assert (paths.DATA / "models/translator-fra-eng.npz").stat().st_size <= 10e6


def test_a_sentence_translates_alike_alone_and_in_a_batch(shipped):
    pairs = datasets.phrasebook().test[:40]
    together = shipped.translate(pairs.sources)
    assert together == [shipped.translate([source])[0] for source in pairs.sources]
    assert seq2seq.score(together, pairs).chrf > 45


def test_odd_input(shipped):
    assert shipped.translate([]) == []
    empty, blank, odd, plain = shipped.translate(["", " \n", "☃ 한글 ☃" * 5, "J’ai 500 dollars."])
    assert (empty, blank, plain) == ("", "", "I have 500 dollars.")
    assert odd == ""
    with pytest.raises(ValueError, match=r"Text 1, 'oui oui.*the limit is 400"):
        shipped.translate(["Oui.", "oui " * 500])
    with pytest.raises(ValueError, match="beam_width is 0"):
        shipped.translate(["Oui."], beam_width=0)
    with pytest.raises(TypeError, match="list of texts"):
        shipped.translate("Oui.")


def test_n_best_and_alignment(shipped):
    scores = [score for _, score in shipped.n_best(["Il fait beau."], 5)[0]]
    assert 3 <= len(scores) <= 5
    assert scores == sorted(scores, reverse=True)
    weights, written, read = shipped.alignment("Il fait beau.")
    assert weights.shape == (len(written), len(read))
    np.testing.assert_allclose(weights.sum(axis=1), 1, atol=1e-5)


def test_scores_are_sacrebleus_on_plain_text():
    pairs = datasets.Pairs(
        ["le chat", "un chien"], ["The cat is on the mat.", "It's a dog, I think."]
    )
    written = ["The cat is on a mat.", "It's a dog, I think."]
    scores = seq2seq.score(written, pairs)
    assert scores.bleu == sacrebleu.corpus_bleu(written, [pairs.targets]).score
    assert (scores.exact, "tok:13a" in scores.signature) == (0.5, True)
    assert seq2seq.nearest_sentence(pairs, ["des chiens"]) == pairs.targets[1:]
    copied = seq2seq.baseline(pairs).evaluate(pairs)
    assert str(copied) == "BLEU 100.0, chrF 100.0, 100.0% exact on 2 pairs of your pairs"


def test_what_it_cannot_read_gets_no_translation_but_a_reason(shipped):
    texts = ["역이 어디예요?", "😀", "Где вокзал, Paris?", "?!"]
    assert shipped.translate([*texts, "Merci."])[:-1] == [""] * 4
    assert shipped.n_best(texts) == [[]] * 4
    assert all(shipped.why_not(text).startswith("No translation") for text in texts)
    assert not shipped.why_not("Merci.")
    with pytest.raises(ValueError, match="No translation"):
        shipped.alignment(texts[0])


def test_each_sentence_is_translated(shipped, tmp_path):
    sentences = ["Il pleut.", "Où est la gare ?", "Je suis fatigué.", "Le chat dort !"] * 40
    expected = " ".join(shipped.translate(sentences))
    assert shipped.translate([" ".join(sentences)]) == [expected]
    rain = shipped.translate(["Il pleut."])[0]
    assert shipped.translate(["Il pleut. 비가 와요. 😀"]) == [f"{rain} 비가 와요. 😀"]
    shipped.save(tmp_path / "copy")
    assert seq2seq.load(tmp_path / "copy").translate(["Il pleut. Il pleut."]) == [f"{rain} {rain}"]


def test_capitals_are_translated_as_plain_text_is(shipped, tmp_path):
    plain = ["Où est la gare ?", "J'ai vu Tom à Boston.", "Je suis très content."]
    expected = shipped.translate(plain)
    assert shipped.translate(map(str.upper, plain)) == expected
    assert shipped.translate(["Je suis TRÈS content."]) == expected[-1:]
    assert shipped.alignment(plain[0].upper())[2] == shipped.alignment(plain[0])[2]
    assert "SNCF" in "".join(shipped.alignment("Je travaille à la SNCF.")[2])
    shipped.save(tmp_path / "copy")
    assert seq2seq.load(tmp_path / "copy").translate([plain[0].upper()]) == expected[:1]


@pytest.mark.parametrize(("pattern", "lowers"), [("le train {}", True), ("le TGV {}", False)])
def test_capitals_stay_where_the_training_texts_have_many(pattern, lowers):
    texts = [pattern.format(i) for i in range(20)]
    trained = seq2seq.train(datasets.Pairs(texts, texts), units=4, epochs=1, verbose=0)
    assert trained.lowers_capitals is lowers


def test_it_reads_and_writes_as_much_at_once_as_its_training_pairs_do():
    dates = [f"2027. {month}. 1." for month in range(1, 13)]
    long = datasets.Pairs(dates, [" ".join(map(str, range(i, i + 150))) for i in range(12)])
    translator = seq2seq.train(long, long, units=4, epochs=1, verbose=0)
    assert not translator.by_sentence
    assert translator._limit(len(translator.source.ids(dates)[0])) >= 150


def test_n_best_are_distinct_and_not_empty(shipped):
    for beam in shipped.n_best(["Le chat dort.", "Je suis fatigué", "Oui. Non."], 8):
        texts = [text for text, _ in beam]
        assert len(set(texts)) == len(texts) > 4
        assert all(texts)


@pytest.mark.parametrize(
    ("targets", "tokens"),
    [
        (["我今天很累。", "他们在学校读书。"], "zh"),
        (["きょうはとても暑いです。", "猫が寝ています。"], "char"),
        (["วันนี้อากาศดี", "แมวนอนหลับ"], "char"),
        (["배가 고파요.", "안녕"], "13a"),
    ],
)
def test_bleu_suits_the_script_and_the_length(targets, tokens):
    pairs = datasets.Pairs(["a", "b"], targets)
    perfect = seq2seq.score(targets, pairs)
    assert perfect.bleu == pytest.approx(100)
    assert f"tok:{tokens}" in perfect.signature
    assert 10 < seq2seq.score([targets[0][:-1], targets[1]], pairs).bleu < 100


@pytest.mark.parametrize("side", [0, 1])
def test_a_text_that_is_too_long_is_named_by_its_place_in_the_users_data(side):
    columns = [[f"text {i}." for i in range(100)] for _ in "ab"]
    columns[side][99] = "a b " * 1500 + "."
    with pytest.raises(ValueError, match=f"Text 99 of the {('sources', 'targets')[side]}"):
        seq2seq.train(datasets.Pairs(*columns), units=4)


def test_a_loaded_network_learns_and_cannot_be_swapped():
    network = seq2seq.pretrained().network
    source, target = np.array([[1, 50, 3]], np.int32), np.array([[1, 60, 3]], np.int32)
    history = training.fit(network.model, [source, target[:, :-1]], target[:, 1:], 1, 2, 0).history
    assert history["loss"][1] < history["loss"][0]
    with pytest.raises(AttributeError, match="cannot be replaced"):
        network.model = network.decoder
