import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import pooch
import pytest

import course
from course import datasets
from course.datasets import sources

course.setup(seed=0)


@pytest.fixture(scope="session")
def imdb():
    return datasets.imdb()


@pytest.fixture(scope="session")
def mirrored():
    """The path of a real corpus, if it is on this computer. Tests never download one."""

    def find(name):
        file = Path(os.environ.get("COURSE_DATA", ""), name)
        if not file.is_file():
            pytest.skip(f"COURSE_DATA does not hold {name}")
        return file

    return find


@pytest.fixture(scope="session")
def nsmc(mirrored):
    mirrored("nsmc/ratings_test.txt")
    return datasets.nsmc()


@pytest.fixture(scope="session")
def tatoeba(mirrored):
    mirrored("tatoeba/fra-eng.zip")
    return datasets.tatoeba("fra-eng")


@pytest.fixture
def korean_folder(tmp_path):
    folder = tmp_path / "홍 길동" / "바탕 화면"
    folder.mkdir(parents=True)
    return folder


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture
def python(tmp_path):
    """Run code in a fresh process, outside the checkout, and return what it prints."""

    def run(code, *arguments, **environment):
        command = [sys.executable, "-c", code, *map(str, arguments)]
        done = subprocess.run(
            command, capture_output=True, cwd=tmp_path, env=os.environ | environment
        )
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout.decode().strip()

    return run


@pytest.fixture
def serve(monkeypatch, korean_folder):
    """Point one source at a server on loopback, with an empty cache. Returns its request log."""
    reply, requests = {}, []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_response(reply["status"])
            self.send_header("Content-Length", str(reply["length"]))
            self.end_headers()
            self.wfile.write(reply["body"])

        def log_message(self, *_):
            pass

    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.delenv("COURSE_DATA", raising=False)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(pooch, "os_cache", lambda _: korean_folder)

    def start(name, content, *, status=200, body=None):
        reply.update(status=status, length=len(content), body=content if body is None else body)
        url = f"http://127.0.0.1:{server.server_port}/{name}"
        source = {"url": url, "sha256": hashlib.sha256(content).hexdigest()}
        monkeypatch.setitem(sources.SOURCES, name, source)
        return requests

    yield start
    server.shutdown()
    server.server_close()
