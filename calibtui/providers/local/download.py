"""Fetches a model's files from the hub. It resumes where it stopped, and checks every byte."""

import os
import ssl
import time
from collections.abc import Callable
from pathlib import Path

import httpx

from calibtui.errors import CalibtuiError
from calibtui.providers.interface import Progress
from calibtui.providers.local.cache import sha256_of, size_of
from calibtui.providers.local.known_models import PUBLISHER, HubFile, Origin

_PAUSES = (0.25, 1.0)
"""Seconds before each further attempt. An attempt that gets further starts the count again."""
_REPORT_SECONDS = 0.1
_OTHER_WAY = "or fetch the model's folder another way and use local:FOLDER"


class _Setback(Exception):
    """This attempt failed, and the next may not."""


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
    # What an earlier run left may be damaged, so a mismatch earns one fresh start.
    for _ in range(2):
        if size_of(path) < file.size:
            _fetch(origin, file, path, on_bytes)
        if sha256_of(path) == file.sha256:
            return
        path.unlink()
    raise _failure(
        origin.name,
        f"{file.name} arrived with other contents than expected",
        "Check any proxy or mirror",
    )


def _fetch(origin: Origin, file: HubFile, path: Path, on_bytes: Callable[[int], None]) -> None:
    model = origin.name
    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "on", "true", "yes"):
        raise _failure(model, "HF_HUB_OFFLINE is set", "Unset it for one run")
    hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    url = f"{hub}/{PUBLISHER}/{model}/resolve/{origin.commit}/{file.name}"
    furthest, setbacks = size_of(path), 0
    with _client(model) as client:
        while size_of(path) < file.size:
            try:
                _attempt(client, url, file, path, on_bytes)
            except (httpx.InvalidURL, httpx.UnsupportedProtocol) as error:
                raise _failure(model, "HF_ENDPOINT is not a web address", "Correct it") from error
            except (httpx.HTTPError, _Setback) as error:
                if size_of(path) > furthest:
                    furthest, setbacks = size_of(path), 0
                if setbacks == len(_PAUSES):
                    cause = f"{httpx.URL(url).host}: {str(error) or 'no answer'}"
                    fix = "Check the network and try again (what has arrived is kept)"
                    raise _failure(model, cause, fix) from error
                time.sleep(_PAUSES[setbacks])
                setbacks += 1


def _attempt(
    client: httpx.Client, url: str, file: HubFile, path: Path, on_bytes: Callable[[int], None]
) -> None:
    held = size_of(path)
    on_bytes(held)
    with client.stream("GET", url, headers={"Range": f"bytes={held}-"} if held else {}) as response:
        if response.status_code not in (200, 206):
            raise _Setback(f"it answered {response.status_code} for {file.name}")
        if response.status_code == 200:
            held = 0
        reported = time.monotonic()
        with path.open("ab" if held else "wb", buffering=0) as output:
            for chunk in response.iter_bytes():
                held += len(chunk)
                while chunk:
                    chunk = chunk[output.write(chunk) :]
                if held > file.size:
                    return
                if time.monotonic() - reported > _REPORT_SECONDS:
                    reported = time.monotonic()
                    on_bytes(held)
    if held < file.size:
        if response.status_code == 200 and "content-length" in response.headers:
            # Whole but short, like a network's sign-in page: nothing to resume from.
            path.unlink()
        raise _Setback(f"it sent too little for {file.name}")
    on_bytes(held)


def _client(model: str) -> httpx.Client:
    try:
        timeout = float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT") or 30)
        return httpx.Client(
            follow_redirects=True,
            headers={"Accept-Encoding": "identity"},
            timeout=httpx.Timeout(timeout, connect=10),
            verify=_trust(),
        )
    except (OSError, ValueError, ImportError, httpx.InvalidURL) as error:
        # The error's own words may hold a proxy's password.
        cause = "a proxy, certificate or timeout variable cannot be used"
        fix = "Check HTTPS_PROXY, ALL_PROXY, SSL_CERT_FILE and HF_HUB_DOWNLOAD_TIMEOUT"
        raise _failure(model, cause, fix) from error


def _trust() -> ssl.SSLContext:
    # httpx reads SSL_CERT_FILE and SSL_CERT_DIR itself. Company networks often set only these.
    context = httpx.create_ssl_context()
    for variable in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        if Path(bundle := os.environ.get(variable, "")).is_file():
            context.load_verify_locations(bundle)
    return context


def _failure(model: str, cause: str, fix: str) -> CalibtuiError:
    return CalibtuiError(f"Could not download {model} ({cause}). {fix}, {_OTHER_WAY}.")
