import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from calibtui.providers.local.cache import sha256_of
from calibtui.providers.local.known_models import HubFile, Origin
from tests.providers.local.tiny_llama import random_weights, write_checkpoint

COMMIT = "c0ffee" * 6 + "c0de"


class Hub(ThreadingHTTPServer):
    """Serves a folder as the hub does. Each request for the weights meets the next fault."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), HubRequest)
        self.folder = folder
        self.faults = []
        self.starts = []
        self.requests = []
        self.release = threading.Event()
        paths = sorted(folder.iterdir(), key=lambda path: path.suffix)
        files = tuple(HubFile(p.name, p.stat().st_size, sha256_of(p)) for p in paths)
        self.origin = Origin("Tiny", files[-1].sha256, files, COMMIT)
        self.weights_size = files[-1].size


class HubRequest(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        hub.requests.append((self.path, dict(self.headers)))
        if self.path.startswith(f"/HuggingFaceTB/Tiny/resolve/{COMMIT}/"):
            return self.answer(302, b"", Location=f"/storage/{name}")
        if not self.path.startswith("/storage/"):
            return self.answer(200, b"A branch has moved on to other contents.")
        body = (hub.folder / name).read_bytes()
        if name != "model.safetensors":
            return self.answer(200, body)
        start = int(re.sub(r"\D", "", self.headers.get("Range", "0")))
        hub.starts.append(start)
        fault = hub.faults.pop(0) if hub.faults else None
        if isinstance(fault, int):
            return self.answer(fault, b"")
        whole = {"no ranges": body, "sign-in page": b"<html>", "too long": body * 2}
        if fault in whole:
            return self.answer(200, whole[fault])
        body = body[start:-1] + bytes([body[-1] ^ 1]) if fault == "corrupt" else body[start:]
        if not start:
            return self.answer(200, body, fault)
        part = f"bytes {start}-{hub.weights_size - 1}/{hub.weights_size}"
        return self.answer(206, body, fault, **{"Content-Range": part})

    def answer(self, status, body, fault=None, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault in ("cut", "stall") else body)
        if fault == "stall":
            self.server.release.wait()

    def log_message(self, *_):
        pass


@pytest.fixture
def folder(tmp_path):
    return write_checkpoint(tmp_path / "my model", random_weights())


@pytest.fixture
def models(tmp_path):
    return tmp_path / "models"


@pytest.fixture
def hub(folder, monkeypatch):
    with Hub(folder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "30")
        impatient = SimpleNamespace(**vars(time) | {"sleep": lambda _: None})
        monkeypatch.setattr("huggingface_hub.file_download.time", impatient)
        yield server
        server.release.set()
        server.shutdown()
