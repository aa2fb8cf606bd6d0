"""One process at a time works on a session. The system frees the lock of one that dies."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from calibtui.errors import CalibtuiError


@contextmanager
def session_lock(folder: Path, session_id: str) -> Iterator[None]:
    path = folder / f"{session_id}.lock"
    try:
        handle = _acquire(path, session_id)
    except OSError:
        # Where no lock can be written no reply can be either, and the store says so.
        handle = None
    try:
        yield
    finally:
        if handle is not None:
            with suppress(OSError):
                path.unlink()
            os.close(handle)


def _acquire(path: Path, session_id: str) -> int:
    # The very first session is locked before the database has made the home.
    path.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.parent.mkdir(mode=0o700, exist_ok=True)
    while True:
        handle = os.open(path, os.O_CREAT | os.O_RDWR, 0o600)
        if not _try_lock(handle):
            os.close(handle)
            raise CalibtuiError(
                f"Session {session_id} is running in another calibtui. "
                "Let that one finish, or stop it."
            )
        # The last holder may have removed the file between our opening and locking it.
        with suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(handle), path.stat()):
                return handle
        os.close(handle)


def _try_lock(handle: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
