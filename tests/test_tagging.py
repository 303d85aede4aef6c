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
