import socket

import pytest

from course.datasets import DataUnavailableError, sources

NAME = "corpus/file.txt"


def test_downloads_once(serve):
    requests = serve(NAME, b"content")
    assert sources.fetch(NAME).read_bytes() == sources.fetch(NAME).read_bytes() == b"content"
    assert len(requests) == 1


@pytest.mark.parametrize(
    ("fault", "cause"),
    [({"status": 404}, "404"), ({"body": b"con"}, "Incomplete"), ({"body": b"CONTENT"}, "SHA256")],
)
def test_a_bad_download_caches_nothing_and_names_the_cause(serve, korean_folder, fault, cause):
    serve(NAME, b"content", **fault)
    with pytest.raises(DataUnavailableError) as error:
        sources.fetch(NAME)
    assert all(part in str(error.value) for part in (NAME, "127.0.0.1", "COURSE_DATA", cause))
    assert not [file for file in korean_folder.rglob("*") if file.is_file()]


def test_course_data_comes_first_and_is_checked(serve, tmp_path, monkeypatch):
    requests = serve(NAME, b"content")
    monkeypatch.setenv("COURSE_DATA", str(tmp_path))
    (tmp_path / "corpus").mkdir()
    (tmp_path / NAME).write_bytes(b"content")
    assert sources.fetch(NAME) == tmp_path / NAME
    (tmp_path / NAME).write_bytes(b"edited")
    with pytest.raises(DataUnavailableError, match="SHA-256 differs"):
        sources.fetch(NAME)
    assert (tmp_path / NAME).read_bytes() == b"edited"
    assert not requests


def test_a_host_that_is_down_is_named(serve, korean_folder):
    serve(NAME, b"content")
    with socket.socket() as ours:  # bound and not listening, so connections are refused
        ours.bind(("127.0.0.1", 0))
        sources.SOURCES[NAME]["url"] = f"http://127.0.0.1:{ours.getsockname()[1]}/{NAME}"
        with pytest.raises(DataUnavailableError, match=r"Cause: .*[Cc]onnection"):
            sources.fetch(NAME)
    assert not [file for file in korean_folder.rglob("*") if file.is_file()]
