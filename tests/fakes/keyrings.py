"""Keyring back ends that stand in for the OS's, in each state that it can be in."""

import threading

import keyring.core
import pytest
from keyring.backend import KeyringBackend
from keyring.errors import KeyringLocked

from calibtui.providers import keys, vault


class MemoryKeyring(KeyringBackend):
    priority = 1
    viable = False  # Never found by keyring's own search.

    def __init__(self):
        super().__init__()
        self.entries = {}
        self.reads = 0

    def get_password(self, service, username):
        self.reads += 1
        return self.entries.get((service, username))

    def set_password(self, service, username, password):
        self.entries[service, username] = password

    def delete_password(self, service, username):
        del self.entries[service, username]


class LockedKeyring(MemoryKeyring):
    def get_password(self, service, username):
        raise KeyringLocked("Failed to unlock the collection!")

    def set_password(self, service, username, password):
        raise KeyringLocked(f"Failed to store {password}")


class HangingKeyring(MemoryKeyring):
    def __init__(self):
        super().__init__()
        self.unlocked = threading.Event()

    def get_password(self, service, username):
        found = super().get_password(service, username)
        self.unlocked.wait()
        return found


class PlaintextKeyring(MemoryKeyring):
    pass


@pytest.fixture
def use_keyring(monkeypatch):
    """Installs a back end, or the environment's for None, as a new process would find it."""

    def use(backend):
        monkeypatch.setattr(keyring.core, "_keyring_backend", backend)
        monkeypatch.setattr(keys, "_held", {})
        monkeypatch.setattr(vault, "_stuck", None)
        return backend

    use(None)
    return use
