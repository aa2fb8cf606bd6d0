"""Gets a model from wherever it is to a ready folder. It may be killed at any moment."""

import errno
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from calibtui.errors import CalibtuiError
from calibtui.providers.interface import Progress
from calibtui.providers.local.cache import Cache, size_of
from calibtui.providers.local.checkpoint import read_checkpoint
from calibtui.providers.local.known_models import Origin

_CONVERTED_SHARE = 0.52
"""int8 halves 16-bit weights; the scales and the vocabulary add a little."""
_ELSEWHERE = "or set CALIBTUI_MODELS to another folder"


def install(origin: Origin, models: Path, report: Callable[[Progress], None]) -> Path:
    """The folder with the converted model. A ready model needs no network and no writing."""
    cache = Cache(models, origin)
    if not cache.is_intact():
        try:
            _build_once(origin, cache, report)
        except OSError as error:
            full = error.errno == errno.ENOSPC
            fix = "Free some space" if full else "Check the folder and its permissions"
            raise CalibtuiError(
                f"Could not set up the embedded model in {models} ({error.strerror or error}). "
                f"{fix}, {_ELSEWHERE}."
            ) from error
    _remove(cache.raw)
    return cache.ready


def _build_once(origin: Origin, cache: Cache, report: Callable[[Progress], None]) -> None:
    cache.lock.parent.mkdir(parents=True, exist_ok=True)
    # The system releases the lock when its process dies, so none is ever left behind.
    lock = FileLock(cache.lock)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        report(Progress("Waiting for another calibtui to set up the model"))
        lock.acquire()
    try:
        if not cache.is_intact():
            _build(origin, cache, report)
    finally:
        _remove(cache.draft)
        lock.release()


def _build(origin: Origin, cache: Cache, report: Callable[[Progress], None]) -> None:
    from calibtui.providers.local.convert import convert
    from calibtui.providers.local.download import download

    _remove(cache.ready)
    _remove(cache.draft)
    if origin.downloads:
        _require_space(origin, cache)
        cache.raw.mkdir(exist_ok=True)
        download(origin, cache.raw, report)
    checkpoint = read_checkpoint(cache.raw if origin.downloads else Path(origin.name))
    size = sum(size_of(path) for path in checkpoint.weight_files)

    def on_layer(done: int, total: int) -> None:
        report(Progress("Converting the model", size * done // total, size))

    on_layer(0, 1)
    cache.draft.mkdir()
    convert(checkpoint, cache.draft, on_layer)
    cache.publish_draft()


def _require_space(origin: Origin, cache: Cache) -> None:
    models = cache.ready.parent
    converted = sum(file.size for file in origin.downloads) * _CONVERTED_SHARE
    needed, free = cache.bytes_to_download() + converted, shutil.disk_usage(models).free
    if needed > free:
        raise CalibtuiError(
            f"Setting up {origin.name} needs {needed / 1e6:,.0f} MB in {models}, and "
            f"{free / 1e6:,.0f} MB are free. Free some space, {_ELSEWHERE}."
        )


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()
