"""A real web server on loopback, with a log of requests and faults to order.

with Site({"/a": b"bytes", "/b?x=1": {"sent": "as JSON"}, "/c": lambda request: "text"}) as site:
    site.fail("/a", Reply(status=500), Reply(b"bytes", cut_after=2))  # The next two replies.
    site.block("/b", Reply(status=403))  # Every reply, until site.mend().
    ...  # Set base_url to site.url.
    assert site.asked("/a") == ["/a", "/a", "/a"]
"""

import json
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

BLOCK_PAGE = "<html><head><title>Just a moment...</title></head><body>Checking your browser</body></html>"


@dataclass
class Reply:
    body: object = b""  # Bytes, text, a Path, or anything that JSON can hold.
    status: int = 200
    headers: dict = field(default_factory=dict)
    stall: float = 0  # Seconds before anything is sent.
    cut_after: int | None = None  # Bytes of the body sent before the connection is closed.
    drip: float = 0  # Seconds between bytes.


@dataclass
class Request:
    path: str  # With its query.
    headers: object
    time: float


class Site:
    """A route is a body, a Reply, or a function from a Request to either. Override `answer` for more."""

    def __init__(self, routes=None):
        self.routes = dict(routes or {})
        self.requests = []
        self._next, self._always = [], []
        self._closing = threading.Event()
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                with suppress(ConnectionError):
                    site._serve(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def fail(self, pattern, *replies):
        """Give these replies, once each, to the next requests whose path has the regular expression."""
        self._next += [(pattern, reply) for reply in replies]

    def block(self, pattern, reply):
        self._always.append((pattern, reply))

    def mend(self):
        self._next, self._always = [], []

    def asked(self, pattern=""):
        return [request.path for request in self.requests if re.search(pattern, request.path)]

    def answer(self, request):
        return self.routes.get(request.path, Reply(status=404))

    def _reply(self, request):
        for at, (pattern, _) in enumerate(self._next):
            if re.search(pattern, request.path):
                return self._next.pop(at)[1]
        for pattern, reply in self._always:
            if re.search(pattern, request.path):
                return reply
        return self.answer(request)

    def _serve(self, handler):
        request = Request(handler.path, handler.headers, time.monotonic())
        self.requests.append(request)
        reply = self._reply(request)
        reply = reply(request) if callable(reply) else reply
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        body, kind = reply.body, "application/octet-stream"
        if isinstance(body, Path):
            body = body.read_bytes()
        elif isinstance(body, str):
            body, kind = body.encode(), f"text/{'html' if body.startswith('<') else 'plain'}; charset=utf-8"
        elif not isinstance(body, bytes):
            body, kind = json.dumps(body).encode(), "application/json"
        self._closing.wait(reply.stall)
        handler.send_response(reply.status)
        for name, value in ({"Content-Type": kind, "Content-Length": len(body)} | reply.headers).items():
            if value is not None:
                handler.send_header(name, str(value))
        handler.end_headers()
        body = body[: reply.cut_after]
        for piece in [body[at : at + 1] for at in range(len(body))] if reply.drip else [body]:
            handler.wfile.write(piece)
            self._closing.wait(reply.drip)
