"""The proxy and certificate variables that calls obey, described without their secrets."""

import os
import re
import ssl
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

_PROXIES = ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY")
_BUNDLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")


@dataclass(frozen=True)
class Variable:
    detail: str
    fix: str | None = None
    """None where nothing is wrong with it."""


def in_effect() -> list[Variable]:
    found = []
    bundle = next((name for name in _BUNDLES if os.environ.get(name)), None)
    for name, value in sorted(os.environ.items()):
        if not value:
            continue
        if name.upper() in _PROXIES:
            found.append(Variable(f"{name}={_hidden(value)}", _proxy_fix(name, value)))
        elif name.upper() == "NO_PROXY":
            found.append(Variable(f"{name}={_hidden(value)}"))
        elif name == bundle:
            fix = f"Set {name} to a readable file of PEM certificates, or unset it."
            found.append(Variable(f"{name}={value}", None if _holds_certificates(value) else fix))
        elif name == "SSL_CERT_DIR":
            is_there = any(Path(folder).is_dir() for folder in value.split(os.pathsep))
            fix = f"Set {name} to a folder of certificates, or unset it."
            found.append(Variable(f"{name}={value}", None if is_there else fix))
    return found


def _hidden(url: str) -> str:
    # Up to the last @, since a password may itself hold one, or a slash.
    without_login = re.sub(r"^(\w+://)?.*@", r"\1***@", url, flags=re.S)
    return re.sub(r"\?.*", "?***", without_login, flags=re.S)


def _proxy_fix(name: str, url: str) -> str | None:
    fix = f"Set {name} to a URL such as http://proxy:3128, or unset it."
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        if not parts.hostname or parts.port == 0:
            return fix
    except ValueError:
        return fix
    if parts.scheme in ("socks5", "socks5h"):
        return None if find_spec("socksio") else "A SOCKS proxy needs: pip install socksio"
    return None if parts.scheme in ("http", "https") else fix


def _holds_certificates(file: str) -> bool:
    try:
        ssl.create_default_context(cafile=file)
    except OSError:
        return False
    return True
