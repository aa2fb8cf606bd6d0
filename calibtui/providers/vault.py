"""The OS keyring, which may be missing, locked or stuck. No call here waits for long."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, TypeVar

from calibtui.errors import CalibtuiError

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

SERVICE = "calibtui"
PATIENCE = 5.0
"""Seconds."""

# These keep nothing, keep a plain file, or ask for a password on the terminal that we draw on.
_UNFIT = (
    "keyring.backends.fail.",
    "keyring.backends.null.",
    "keyrings.alt.",
    "keyrings.cryptfile.",
    "plaintext",
)
_SILENT = "the keyring did not answer, and may be waiting to be unlocked"

_T = TypeVar("_T")
_stuck: threading.Thread | None = None


class VaultError(CalibtuiError):
    """The message is a clause, such as "the keyring is locked"."""


class NoVaultError(VaultError):
    """The usual case over SSH and in containers."""


def name() -> str:
    """What the keyring calls itself, once it has shown that it can be read."""

    def try_reading(backend: "KeyringBackend") -> str:
        backend.get_password(SERVICE, "(check)")
        return str(backend.name)

    return _ask(try_reading)


def read(endpoint: str) -> str | None:
    return _ask(lambda backend: backend.get_password(SERVICE, endpoint))


def write(endpoint: str, secret: str) -> None:
    _ask(lambda backend: backend.set_password(SERVICE, endpoint, secret))
    if read(endpoint) != secret:
        raise VaultError("the keyring did not keep it")


def delete(endpoint: str) -> bool:
    """Whether there was anything to delete."""
    if read(endpoint) is None:
        return False
    _ask(lambda backend: backend.delete_password(SERVICE, endpoint))
    return True


def _ask(action: Callable[["KeyringBackend"], _T]) -> _T:
    global _stuck
    if _stuck and _stuck.is_alive():
        raise VaultError(_SILENT)
    outcome: Future[_T] = Future()

    def work() -> None:
        try:
            outcome.set_result(action(_backend()))
        except Exception as error:
            outcome.set_exception(_explained(error))

    # A daemon, so that a keyring that never answers cannot hold up the exit.
    thread = threading.Thread(target=work, name="keyring", daemon=True)
    thread.start()
    try:
        return outcome.result(PATIENCE)
    except TimeoutError:
        _stuck = thread
        raise VaultError(_SILENT) from None


def _backend() -> "KeyringBackend":
    import keyring
    from keyring.backends.chainer import ChainerBackend

    chosen = keyring.get_keyring()
    # A chain would pass a key that the real keyring refuses on to the next, fit or not.
    backends: list[KeyringBackend] = (
        chosen.backends if isinstance(chosen, ChainerBackend) else [chosen]
    )
    for backend in backends:
        path = f"{type(backend).__module__}.{type(backend).__name__}".lower()
        if not any(mark in path for mark in _UNFIT):
            return backend
    raise NoVaultError("this system has no secure keyring")


def _explained(error: Exception) -> VaultError:
    if isinstance(error, VaultError):
        return error
    # A backend's own message could quote the key, so only the kind of error is passed on.
    kind = type(error).__name__
    if "Locked" in kind:
        return VaultError("the keyring is locked")
    return VaultError(f"the keyring failed with {kind}")
