import io
import tarfile

import pytest

from course import datasets

NSMC = "nsmc/ratings_test.txt"


def parts(splits):
    return splits.train, splits.validation, splits.test


def all_distinct(splits):
    texts = [text for part in parts(splits) for text in part.texts]
    return len(texts) == len(set(texts))


def test_imdb_split_is_fixed_distinct_and_balanced(imdb):
    assert [len(part) for part in parts(imdb)] == [19_913, 2_497, 2_493]
    assert all_distinct(imdb)
    assert all(abs(part[:1000].labels.mean() - 0.5) < 0.05 for part in parts(imdb))


def test_textbook_split():
    assert [len(part) for part in parts(datasets.imdb(textbook=True))] == [20_000, 5_000, 0]


def test_official_archive_is_split_by_blocks_of_neighbours(serve):
    content = io.BytesIO()
    names = [f"train/{side}/{i}_5" for side in ("pos", "neg") for i in range(1250)]
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        for name in [*names, "test/pos/0_9", "test/neg/0_1", "train/unsup/0_0", "train/urls_pos"]:
            member, body = tarfile.TarInfo(f"aclImdb/{name}.txt"), f"é {name}".encode()
            member.size = len(body)
            archive.addfile(member, io.BytesIO(body))
    serve("imdb/aclImdb_v1.tar.gz", content.getvalue())
    train, validation, test = parts(datasets.imdb(official=True))
    assert dict(zip(test.texts, test.labels, strict=True)) == {
        "é test/pos/0_9": 1,
        "é test/neg/0_1": 0,
    }
    assert set(validation.texts) == {f"é train/neg/{i}_5" for i in range(1000, 1250)}
    assert train.labels.tolist() == ["pos" in text for text in train.texts]
    assert len(train) == 2250


def test_nsmc_with_stray_quotes_empty_and_repeated_rows(serve):
    texts = ['"열린 따옴표', "NA", *(f"리뷰 {i}" for i in range(18))]
    rows = [f"{i}\t{text}\t{i % 2}" for i, text in enumerate([*texts, "", "NA"])]
    serve(NSMC, "\n".join(["id\tdocument\tlabel", *rows]).encode())
    splits = datasets.nsmc()
    assert sorted(text for part in parts(splits) for text in part.texts) == sorted(texts)
    assert len(splits.test) == 4


def test_a_stand_in_only_when_asked_for(serve, capsys):
    serve(NSMC, b"", status=404)
    with pytest.raises(datasets.DataUnavailableError):
        datasets.nsmc()
    assert "generated" in datasets.nsmc(stand_in=True).test.name
    assert "NOTICE" in capsys.readouterr().out


def test_real_nsmc(nsmc):
    assert [len(part) for part in parts(nsmc)] == [34_403, 4_916, 9_830]
    assert all_distinct(nsmc)
