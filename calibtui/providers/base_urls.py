"""Checks base URLs. They are stored with sessions, so none may carry a secret."""

import ipaddress
from urllib.parse import urlsplit

from calibtui.errors import InputError

_OLLAMA_PORT = 11434


def checked_base_url(url: str, origin: str) -> str:
    """The URL without a final slash. An error names the `origin`, and never quotes the URL."""
    url = url.strip()
    if fault := _fault(url):
        raise InputError(f"The base URL from {origin} {fault}.", field="base_url")
    scheme, _, rest = url.partition("://")
    return f"{scheme.lower()}://{rest.rstrip('/')}"


def ollama_url(host: str) -> str:
    """Ollama's own tools take a host with no scheme, and then supply the port too."""
    host = host.strip()
    if "://" in host:
        return host
    address, slash, path = host.partition("/")
    if address.startswith(":"):
        address = "127.0.0.1" + address
    if ":" not in address.rpartition("]")[2]:
        address += f":{_OLLAMA_PORT}"
    return f"http://{address}{slash}{path}"


def is_loopback(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
        if host == "localhost":
            return True
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    # OLLAMA_HOST is often 0.0.0.0, which the server listens on and a client reads as "here".
    return address.is_loopback or address.is_unspecified


def _fault(url: str) -> str | None:
    if not url.lower().startswith(("http://", "https://")):
        return "must start with http:// or https://, as in http://localhost:8080/v1"
    if any(mark in url for mark in "@?#"):
        return (
            "must hold no user name, password, query or fragment, since it is stored with each "
            "session. Give a key with `calibtui key set`"
        )
    if not url.isprintable() or " " in url or "\\" in url or len(url) > 2000:
        return "must be under 2,000 characters, with no space, backslash or control code"
    try:
        parts = urlsplit(url)
        if parts.hostname and parts.hostname.encode("idna") and parts.port != 0:
            return None
    except ValueError:
        pass
    return "has no valid host and port. Write it as in http://localhost:8080/v1"
