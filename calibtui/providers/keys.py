"""Finds and keeps API keys: in the environment, in this process, or in the OS keyring."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from calibtui.errors import InputError
from calibtui.providers import vault

MAX_KEY_LENGTH = 8192
_HEADER_SAFE = re.compile(r"[\x21-\x7e]+")


@dataclass(frozen=True)
class Key:
    secret: str = field(repr=False)
    origin: str
    """Such as "the OPENAI_API_KEY variable" or "the keyring"."""
    replace_hint: str
    """A sentence on how to replace it."""


_held: dict[str, Key] = {}


def given_key(secret: str) -> Key:
    """A key that the user has just typed or pasted."""
    origin = "what you entered"
    return Key(_checked(secret, origin, "Copy it again."), origin, "Copy it and enter it again.")


def environment_variable(variables: Sequence[str]) -> str | None:
    """The first of these variables that holds anything."""
    return next((name for name in variables if os.environ.get(name, "").strip()), None)


def is_held(endpoint: str) -> bool:
    return endpoint in _held


def find_key(endpoint: str, variables: Sequence[str], *, ask_keyring: bool = True) -> Key | None:
    """The environment's key, else one given earlier in this process, else the keyring's.

    Raises `vault.VaultError` if it comes to the keyring, and that cannot be read.
    """
    if variable := environment_variable(variables):
        origin, hint = f"the {variable} variable", f"Set {variable} to a valid key."
        return Key(_checked(os.environ[variable], origin, hint), origin, hint)
    if endpoint in _held:
        return _held[endpoint]
    if ask_keyring and (secret := vault.read(endpoint)):
        return _keyring_key(endpoint, secret)
    return None


def keep_key(endpoint: str, secret: str) -> None:
    """Put the key in the keyring. Even if that raises `vault.VaultError`, it works until exit."""
    key = _held[endpoint] = given_key(secret)
    vault.write(endpoint, key.secret)
    _held[endpoint] = _keyring_key(endpoint, key.secret)


def forget_key(endpoint: str) -> bool:
    """Whether the keyring held a key to remove."""
    _held.pop(endpoint, None)
    return vault.delete(endpoint)


def _keyring_key(endpoint: str, secret: str) -> Key:
    origin, hint = "the keyring", f"Set a new one: calibtui key set {endpoint}"
    return Key(_checked(secret, origin, hint), origin, hint)


def _checked(secret: str, origin: str, hint: str) -> str:
    # An HTTP library that is handed a bad header quotes it in its error, key and all.
    secret = secret.strip().removeprefix("\ufeff")
    if not secret:
        raise InputError(f"The key is empty. {hint}", field="key")
    if len(secret) > MAX_KEY_LENGTH:
        fault = f"it is over {MAX_KEY_LENGTH:,} characters long"
    elif not _HEADER_SAFE.fullmatch(secret):
        fault = "it holds a space, a line break or a character outside ASCII"
    else:
        return secret
    raise InputError(f"The key from {origin} cannot be sent: {fault}. {hint}", field="key")
