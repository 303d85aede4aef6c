import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pooch
import pytest

from course.datasets import sources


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
