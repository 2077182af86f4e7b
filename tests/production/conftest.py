import json
import threading
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.production.shop import build, eventually


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.headers)
        script = self.server.script
        with suppress(ConnectionError):
            (script.pop(0) if len(script) > 1 else script[0])(self)

    def send(self, status=200, body=b"", **headers):
        self.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            if value is not None:
                self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def send_catalog(self, document, etag=None):
        if etag and self.headers["If-None-Match"] == etag:
            self.send(304)
        else:
            self.send(200, json.dumps(document).encode(), ETag=etag)

    def log_message(self, *args):
        pass


class Host(ThreadingHTTPServer):
    """A real HTTP server on loopback. It plays its script, and repeats the last entry."""

    def __init__(self, *script):
        super().__init__(("127.0.0.1", 0), Handler)
        self.script, self.requests, self.closing = list(script), [], threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/hints"

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


@pytest.fixture
def host():
    with ExitStack() as stack:

        def start(*script, tls=None):
            server = Host(*script)
            if tls:
                server.socket = tls.wrap_socket(server.socket, server_side=True)
                server.url = server.url.replace("http:", "https:")
            threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
            stack.callback(server.close)
            return server

        yield start


@pytest.fixture
def hints():
    return build()


@pytest.fixture
def follow(hints):
    """Follow a source, and wait for the first refresh alone."""
    with ExitStack() as stack:

        def start(source, **options):
            follower = stack.enter_context(hints.follow(source, **{"every": 3600} | options))
            eventually(lambda: follower.version or follower.error)
            return follower

        yield start


@pytest.fixture(autouse=True)
def _private_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
