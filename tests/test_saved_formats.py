"""One small file of each released format has to keep giving the outputs stored beside it."""

import json
from pathlib import Path

import numpy as np
import pytest

from course import datasets, embeddings, language_model, seq2seq, storage, tagging

SAVED = Path(__file__).parent / "saved"


def tagger(file):
    loaded = tagging.load(file)
    return loaded.model(loaded.encode([["I", "love", "Covid-19", "été"]])[0][None])


OUTPUTS = {
    "tagger": tagger,
    "translator": lambda file: [s for _, s in seq2seq.load(file).n_best(["J’aime ☃."], 3)[0]],
    "language_model": lambda file: language_model.load(file).perplexity(datasets.Texts(["I see"])),
    "vocabulary": lambda file: storage.load_vocabulary(file).encode(["été 안녕 x"]),
    "word_vectors": lambda file: embeddings.load(file)["안녕"],
}


@pytest.mark.parametrize(
    "file", [file for kind in OUTPUTS for file in SAVED.glob(f"{kind}-*.npz")], ids=lambda f: f.stem
)
def test_it_gives_the_same_outputs(file):
    expected = json.loads(file.with_suffix(".json").read_text(encoding="utf-8"))
    np.testing.assert_allclose(OUTPUTS[file.stem.split("-")[0]](file), expected, 1e-4, 1e-5)


@pytest.mark.parametrize("file", ["translator-3.npz", "translator-2-lstm-2-none-both.npz"])
def test_new_files_are_read_by_name_and_a_missing_weight_is_refused(file, tmp_path):
    seq2seq.load(SAVED / file).save(copy := tmp_path / "copy.npz")
    entries = dict(np.load(copy))
    np.savez(copy, **dict(reversed(entries.items())))
    assert OUTPUTS["translator"](copy) == OUTPUTS["translator"](SAVED / file)
    del entries["weights/encoder/recurrent_norm_1/beta"]
    np.savez(copy, **entries)
    with pytest.raises(ValueError, match=r"damaged.*encoder/recurrent_norm_1/beta"):
        seq2seq.load(copy)


def test_every_version_of_every_model_has_a_file():
    for kind, newest in storage.VERSIONS.items():
        for version in range(1, newest + 1):
            assert any(SAVED.glob(f"{kind.replace(' ', '_')}-{version}*.npz"))


@pytest.mark.parametrize("module", [tagging, seq2seq, language_model, embeddings])
def test_foreign_and_truncated_files_are_named(module, tmp_path):
    with pytest.raises(ValueError, match="is a sentiment file"):
        module.load(SAVED / "sentiment-1-words.npz")
    (cut := tmp_path / "cut.npz").write_bytes((SAVED / "tagger-1.npz").read_bytes()[:-50])
    with pytest.raises(ValueError, match="cut short"):
        module.load(cut)
