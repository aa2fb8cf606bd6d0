"""A scripted provider on real HTTP, on loopback.

with FakeServer("openai", lambda request: Turn("284", searched=request.search)) as server:
    ...  # point the product at server.base_url, then look at server.requests
"""

import json
import selectors
import socket
import struct
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from urllib.parse import parse_qsl, urlsplit

from tests.fakes.anthropic import Anthropic
from tests.fakes.chat import Chat, Ollama, OpenRouter
from tests.fakes.dialect import encode
from tests.fakes.gemini import GenerateContent, Interactions
from tests.fakes.responses import XAI, OpenAI
from tests.fakes.turn import Raw, Received, Turn

__all__ = ["DIALECTS", "FAULTS", "PROVIDERS", "FakeServer", "Raw", "Received", "Turn"]

DIALECTS = {
    "openai": OpenAI(),
    "anthropic": Anthropic(),
    "gemini": Interactions(),
    "xai": XAI(),
    "openrouter": OpenRouter(),
    "ollama": Ollama(),
    "compatible": Chat(),
    # A Gemini server that has only the older API.
    "gemini-generate": GenerateContent(),
}
PROVIDERS = tuple(name for name in DIALECTS if "-" not in name)

REJECTIONS = (
    "rate_limit",
    "server_error",
    "bad_key",
    "no_credit",
    "unknown_model",
    "no_search",
    "bad_request",
)
# Each of these strikes after the first piece of text. "half_utf8" ends inside a character.
BREAKS = ("reset", "stall", "cut", "broken_json", "half_utf8", "error_in_stream")
# "whole" ignores `stream`, and "trickle" sends a byte at a time: both are good replies.
ODDITIES = ("html", "redirect", "cached", "blocked", "empty", "whole", "trickle")
FAULTS = REJECTIONS + BREAKS + ODDITIES

PAGE = b"<!doctype html><html><head><title>Sign in</title></head><body>284</body></html>"


class FakeServer:
    """`script(request)` gives a `Turn`, its text, or a `Raw`. It runs on the handler's thread.

    With `key`, any other key is rejected; with `models`, any other model. `tls` is a server's
    `SSLContext`. `requests` holds the calls to a model, and `listings` the headers of the rest.
    """

    def __init__(self, provider, script, *, key=None, models=None, tls=None):
        self.dialect = DIALECTS[provider]
        self.script = script
        self.key = key
        self.models = models
        self.requests = []
        self.listings = []
        self.closing = threading.Event()
        self.mistakes = []
        self._http = _Listener(self, tls)
        self.port = self._http.server_address[1]
        scheme = "https" if tls else "http"
        self.base_url = f"{scheme}://127.0.0.1:{self.port}{self.dialect.base_path}"

    def __enter__(self):
        self._waker, self._woken = socket.socketpair()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, kind, *_):
        self.closing.set()
        self._waker.close()
        self._thread.join()
        self._woken.close()
        self._http.server_close()
        if self.mistakes and kind is None:
            raise self.mistakes[0]

    def _serve(self):
        with selectors.DefaultSelector() as selector:
            selector.register(self._http, selectors.EVENT_READ)
            selector.register(self._woken, selectors.EVENT_READ)
            while selector.select() and not self.closing.is_set():
                self._http.handle_request()


class _Listener(ThreadingHTTPServer):
    request_queue_size = 512
    timeout = 0

    def __init__(self, fake, tls):
        self.fake = fake
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(
                self.socket, server_side=True, do_handshake_on_connect=False
            )

    def server_bind(self):
        # HTTPServer would look up this machine's name, which can take seconds.
        TCPServer.server_bind(self)

    def handle_error(self, request, client_address):
        """A client that hangs up is normal. A script that raises fails the test."""
        if not isinstance(sys.exception(), OSError):
            self.fake.mistakes.append(sys.exception())


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def setup(self):
        super().setup()
        self.fake = self.server.fake
        self.dialect = self.fake.dialect

    def log_message(self, *_):
        pass

    def do_GET(self):
        url = urlsplit(self.path)
        self.fake.listings.append(self.headers)
        if url.path != self.dialect.models_path:
            self._send(Raw(b"404 page not found", 404))
        elif self._has_wrong_key():
            self._reject(Turn(fault="bad_key"), "")
        else:
            names = ["fake-model"] if self.fake.models is None else list(self.fake.models)
            self._send(Raw(self.dialect.models(names, dict(parse_qsl(url.query)))))

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        content, path = self.rfile.read(length), urlsplit(self.path).path
        if len(content) < length:
            raise ConnectionAbortedError
        if not self.dialect.serves(path):
            self._send(Raw(b"404 page not found", 404))
            return
        body = json.loads(content)
        request = Received(*self.dialect.understand(path, body), body, self.headers, self.path)
        self.fake.requests.append(request)
        if self._has_wrong_key():
            turn = Turn(fault="bad_key")
        elif self.fake.models is not None and request.model not in self.fake.models:
            turn = Turn(fault="unknown_model")
        else:
            turn = self.fake.script(request)
        if isinstance(turn, Raw):
            self._send(turn)
        else:
            self._answer(Turn(turn) if isinstance(turn, str) else turn, request)

    def _has_wrong_key(self):
        return self.fake.key is not None and self.dialect.key_in(self.headers) != self.fake.key

    def _answer(self, turn, request):
        assert turn.fault is None or turn.fault in FAULTS, f"No such fault: {turn.fault}"
        if turn.fault in REJECTIONS:
            self._reject(turn, request.model)
        elif turn.fault == "html":
            self._send(Raw(PAGE, headers={"Content-Type": "text/html"}))
        elif turn.fault == "redirect":
            self._send(Raw(status=307, headers={"Location": self.path}))
        elif turn.fault == "whole" or not self.dialect.streams(request):
            self._send(Raw(self.dialect.whole(turn, request)))
        else:
            headers = {"Content-Type": self.dialect.content_type}
            if turn.fault == "cached":
                headers["cf-aig-cache-status"] = "HIT"
            self._send(Raw(self._stream(turn, request), headers=headers))

    def _reject(self, turn, model):
        status, body = self.dialect.error(turn.fault, self.dialect.key_in(self.headers), model)
        wait = {} if turn.retry_after is None else {"Retry-After": str(turn.retry_after)}
        self._send(Raw(body, status, wait))

    def _stream(self, turn, request):
        events, frames = self.dialect.events(turn, request), self.dialect.frames(turn, request)
        first_text = next((n for n, event in enumerate(events) if self.dialect.text_in(event)), 0)
        head, rest = b"".join(frames[: first_text + 1]), b"".join(frames[first_text + 1 :])
        if turn.fault == "trickle":
            yield from (bytes([byte]) for byte in head + rest)
            return
        yield head
        while turn.hold and not turn.hold.wait(0.05):
            if self.fake.closing.is_set():
                raise ConnectionAbortedError
        yield self._break(turn.fault, rest) if turn.fault in BREAKS else rest

    def _break(self, fault, rest):
        if fault == "stall":
            self.fake.closing.wait()
        if fault in ("reset", "stall"):
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.connection.close()
            raise ConnectionAbortedError
        frame = self.dialect.frame({"text": "é"})
        return {
            "cut": b"",
            "broken_json": frame.replace(b"}", b"") + rest,
            "half_utf8": frame[: frame.index("é".encode()) + 1],
            "error_in_stream": self.dialect.frame(self.dialect.error_event())
            + self.dialect.last_frame,
        }[fault]

    def _send(self, raw):
        chunks = raw.body
        if not isinstance(chunks, Iterator):
            chunks = [chunks if isinstance(chunks, bytes) else encode(chunks)]
        self.send_response(raw.status)
        fixed = {"Transfer-Encoding": "chunked", "Connection": "close"}
        for name, value in {
            "Content-Type": "application/json",
            **(raw.headers or {}),
            **fixed,
        }.items():
            self.send_header(name, value)
        self.end_headers()
        for chunk in filter(None, chunks):
            self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
        with suppress(OSError):
            self.wfile.write(b"0\r\n\r\n")
