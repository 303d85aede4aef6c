import numpy as np
import pytest

from course import datasets, tagging, text, training


def test_it_learns_ambiguous_words_and_survives_saving(korean_folder):
    data = datasets.tagged_phrasebook()
    tagger = tagging.train(data.train[:2000], data.validation[:100], epochs=6, units=16, verbose=0)
    assert (
        tagger.evaluate(data.test).accuracy
        > 0.995
        > tagging.baseline(data.train).evaluate(data.test).accuracy
    )
    tagger.save(korean_folder / "tagger")
    loaded, sentences = tagging.load(korean_folder / "tagger"), data.test.sentences[:50]
    assert loaded.tag(sentences) == tagger.tag(sentences)
    assert loaded.evaluate(data.test).unknown_count == tagger.evaluate(data.test).unknown_count


def test_unknown_words_are_scored_apart():
    train = datasets.Tagged([["a", "dog", "a"]], [["DT", "NN", "DT"]])
    scores = tagging.baseline(train).evaluate(
        datasets.Tagged([["a", "cat", "the", "dog"]], [["DT", "NN"] * 2])
    )
    assert (scores.accuracy, scores.unknown_accuracy, scores.unknown_count) == (0.75, 0.5, 2)
    assert str(scores) == "accuracy 0.750 on 4 words of your sentences; 0.500 on the 2 unknown ones"


def test_the_shipped_tagger():
    tagger = tagging.pretrained()
    sentences = [["I", "read", "a", "book", "."], [], ["☃"], ["They", "were", "snarfling", "."] * 9]
    tags = tagger.tag(sentences)
    assert tags == [tagger.tag([words])[0] for words in sentences]
    assert (tags[0][3], tags[1], tags[3][2]) == ("NN", [], "VBG")
    batch = text.pad(tagger.encode([sentences[0], sentences[2]]))
    assert not any(training.cudnn_obstacles(tagger.model, batch).values())
    assert all(training.cudnn_obstacles(tagger.model, batch[:, ::-1]).values())
    assert tagging.clues("L’e\u0301te\u0301") == tagging.clues("L'été")
    (ids,) = tagger.encode(sentences[:1])
    padded = tagger.model(np.pad(ids, [(0, 3), (0, 0)])[None])
    np.testing.assert_allclose(padded[:, :5], tagger.model(ids[None]), atol=1e-4)
    with pytest.raises(TypeError, match="list of lists"):
        tagger.tag(["Book", "a", "flight"])


def test_the_shipped_tagger_keeps_its_score(mirrored):
    mirrored("masc/masc_tagged.zip")
    assert tagging.pretrained().evaluate(datasets.masc().test).accuracy >= 0.95


def test_raw_sentences_are_cut_as_the_training_data_was():
    tagger = tagging.pretrained()
    sentence = (
        "Dr. Kim’s dog didn't cost $3,141.50 in the U.S., no... (See www.a.org/b.) I said no."
    )
    words = "Dr. Kim 's dog did n't cost $ 3,141.50 in the U.S. , no ... ( See www.a.org/b . )"
    assert tagger.split(sentence) == [*words.split(), "I", "said", "no", "."]
    assert tagger.tag([sentence, ""]) == tagger.tag([tagger.split(sentence), []])
    with pytest.raises(TypeError, match="not one string"):
        tagger.tag(sentence)

    def trained_on(words):
        return tagging.baseline(datasets.Tagged([words], [["O"] * len(words)]))

    assert trained_on(["we", "don't"]).split("I don't.") == ["I", "don't", "."]
    assert trained_on([*"서울 역"]).split("부산  역") == [*"부산 역"]
    assert trained_on([*"北京"]).split("上海 站") == [*"上海站"]


def test_raw_sentences_are_cut_much_as_a_treebank_has_them(mirrored):
    file = mirrored("ud-ewt/en_ewt-ud-dev.conllu")
    lines = file.read_text(encoding="utf-8").splitlines()
    raw = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    data = datasets.read_tagged(file)
    ours = map(tagging.baseline(data).split, raw)
    assert np.mean([a == b for a, b in zip(ours, data.sentences, strict=True)]) > 0.8


def test_rare_entities_are_found_and_the_best_f1_is_kept():
    # "Park" is a name a third of the time, and nothing tells when.
    words = [*"abcdefghijklmnopqrstuvwx", "Park"]
    tags = [["O"] * 24 + ["O" if i % 3 else "B-PER"] for i in range(90)]
    data, options = datasets.Tagged([words] * 90, tags), {"units": 8, "epochs": 12, "verbose": 0}
    tagger = tagging.train(data, data, **options)
    assert tagger.evaluate(data).f1 == max(tagger.history["val_f1"]) == 0.5
    assert tagging.train(data, data, balance=False, **options).evaluate(data).f1 == 0


def test_a_tagger_goes_on_with_other_tags_and_words():
    start, words = tagging.pretrained(), ["the", "qzxv", "dog"]
    data = datasets.Tagged([words] * 8, [["DT", "ODD", "NN"]] * 8)
    tagger = tagging.train(data, data, start=start, verbose=0)
    assert tagger.tags == ["DT", "NN", "ODD"] and "is qzxv" in tagger.vocabulary.tokens
    assert tagger.tag([words, "a house"]) == [["DT", "ODD", "NN"], ["DT", "NN"]]
