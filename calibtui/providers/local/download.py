"""Fetches a model's files with huggingface_hub, and checks every byte.

It calls `http_get`, because `hf_hub_download` starts a file afresh in each run and tells the
hub about the user's set-up.
"""

import io
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from calibtui.errors import CalibtuiError
from calibtui.providers.interface import Progress
from calibtui.providers.local.cache import sha256_of, size_of
from calibtui.providers.local.known_models import PUBLISHER, HubFile, Origin
from calibtui.providers.transport.connection import trusted_authorities

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_CHUNK_BYTES = 2**16
"""With the library's own 10 MB, a slow line would show no progress and keep little."""
_REPORT_BYTES = 2**20
_TRY_AGAIN = "Check the network and try again (what has arrived is kept)"
_OTHER_WAY = "or fetch the model's folder another way and use local:FOLDER"


class _TooLongError(Exception):
    pass


class _PartialFile(io.BufferedWriter):
    """Appends to what an earlier run left, reports its growth, and stops at the known size."""

    def __init__(self, path: Path, size: int, on_bytes: Callable[[int], None]) -> None:
        super().__init__(io.FileIO(path, "a"))
        self._size, self._on_bytes = size, on_bytes

    def write(self, chunk: "ReadableBuffer", /) -> int:
        written = super().write(chunk)
        if self.tell() > self._size:
            raise _TooLongError
        if self.tell() % _REPORT_BYTES < written or self.tell() == self._size:
            self._on_bytes(self.tell())
        return written


def download(origin: Origin, folder: Path, report: Callable[[Progress], None]) -> None:
    """Leave every file of the model in `folder`, verified."""
    total = sum(file.size for file in origin.downloads)
    done = 0
    for file in origin.downloads:

        def on_bytes(held: int, before: int = done) -> None:
            report(Progress(f"Downloading {origin.name}", before + held, total))

        _secure(origin, file, folder / file.name, on_bytes)
        done += file.size


def _secure(origin: Origin, file: HubFile, path: Path, on_bytes: Callable[[int], None]) -> None:
    # A server's error may pass, and what an earlier run left may be damaged, so try twice.
    for _ in range(2):
        refusal = _fetch(origin, file, path, on_bytes) if size_of(path) < file.size else None
        if refusal is None:
            if sha256_of(path) == file.sha256:
                return
            path.unlink()
    cause = refusal or f"{file.name} arrived with other contents than expected"
    raise _failure(origin, cause, _TRY_AGAIN if refusal else "Check any proxy or mirror")


def _fetch(
    origin: Origin, file: HubFile, path: Path, on_bytes: Callable[[int], None]
) -> str | None:
    """What was wrong with the server's answer, if anything."""
    _set_up_library(origin)
    from huggingface_hub import hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError
    from huggingface_hub.file_download import http_get
    from huggingface_hub.utils import httpx  # type: ignore[attr-defined]

    hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    url = hf_hub_url(f"{PUBLISHER}/{origin.name}", file.name, revision=origin.commit, endpoint=hub)
    held = size_of(path)
    on_bytes(held)
    try:
        with _PartialFile(path, file.size, on_bytes) as output, suppress(_TooLongError):
            http_get(url, output, resume_size=held, headers={"Accept-Encoding": "identity"})
    except HfHubHTTPError as error:
        return f"{httpx.URL(url).host}: it answered {error.response.status_code} for {file.name}"
    except (httpx.InvalidURL, httpx.UnsupportedProtocol) as error:
        raise _failure(origin, "HF_ENDPOINT is not a web address", "Correct it") from error
    except httpx.HTTPError as error:
        cause = f"{httpx.URL(url).host}: {str(error) or 'no answer'}"
        raise _failure(origin, cause, _TRY_AGAIN) from error
    except OSError as error:
        # With no number it is the library's, about the response's length, and not the disk's.
        if error.errno:
            raise
        path.unlink()  # It may be a sign-in page, which is nothing to resume from.
        return f"{httpx.URL(url).host}: it sent too little for {file.name}"
    return None


def _set_up_library(origin: Origin) -> None:
    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "on", "true", "yes"):
        raise _failure(origin, "HF_HUB_OFFLINE is set", "Unset it for one run")
    os.environ.setdefault("HF_HUB_DOWNLOAD_TIMEOUT", "30")
    try:
        # The library reads its variables as it loads.
        from huggingface_hub import constants, set_client_factory
        from huggingface_hub.utils import httpx  # type: ignore[attr-defined]
    except ValueError as error:
        cause = "HF_HUB_DOWNLOAD_TIMEOUT or HF_HUB_ETAG_TIMEOUT is not a whole number"
        raise _failure(origin, cause, "Correct it") from error
    try:
        # The library's own client knows nothing of REQUESTS_CA_BUNDLE and CURL_CA_BUNDLE.
        client = httpx.Client(follow_redirects=True, verify=trusted_authorities())
    except (ValueError, ImportError, httpx.InvalidURL) as error:
        # The error's own words may hold a proxy's password.
        fix = "Check HTTPS_PROXY and ALL_PROXY"
        raise _failure(origin, "a proxy variable cannot be used", fix) from error
    set_client_factory(lambda: client)
    constants.DOWNLOAD_CHUNK_SIZE = _CHUNK_BYTES


def _failure(origin: Origin, cause: str, fix: str) -> CalibtuiError:
    return CalibtuiError(f"Could not download {origin.name} ({cause}). {fix}, {_OTHER_WAY}.")
