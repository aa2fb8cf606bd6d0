"""Turns a provider's or a named endpoint's name into where to call, and with whose key."""

import ipaddress
import os
from collections.abc import Iterable
from difflib import get_close_matches
from urllib.parse import urlsplit

from calibtui.errors import InputError
from calibtui.plaintext import one_line
from calibtui.providers.catalog import PROVIDERS, ProviderInfo
from calibtui.session.model import Model
from calibtui.store.locations import settings_file
from calibtui.store.settings import EndpointSettings, Settings


def endpoint_names(settings: Settings) -> list[str]:
    return list(dict.fromkeys([*PROVIDERS, *settings.endpoints]))


def is_hosted(name: str, settings: Settings) -> bool:
    provider = settings.endpoints.get(name, EndpointSettings()).provider or name
    return provider not in PROVIDERS or PROVIDERS[provider].is_hosted


def find_endpoint(name: str, settings: Settings, base_url: str | None = None) -> Model:
    """The endpoint, with its default model's name or "". A bare `compatible` has no base URL."""
    name = name.strip().lower()
    if name not in endpoint_names(settings):
        raise InputError(_unknown(name, endpoint_names(settings)), field="model")
    named = settings.endpoints.get(name, EndpointSettings())
    info = _provider(name, named)
    key_variable = named.key_variable
    # A key goes to its provider alone, so an endpoint somewhere else has a key of its own.
    if named.base_url and not key_variable and name != "compatible":
        key_variable = _own_variable(name, settings)
    return Model(
        endpoint=name,
        name=named.model or info.default_model or "",
        provider=info.name,
        base_url=_base_url(info, name, named, base_url) if info.is_hosted else None,
        key_variable=key_variable,
        temperature=named.temperature,
        max_tokens=named.max_tokens or settings.max_tokens,
        follows_settings=info.is_hosted and not (base_url or "").strip(),
    )


def require_base_url(model: Model) -> Model:
    if PROVIDERS[model.provider].is_hosted and not model.base_url:
        raise InputError(
            f"{model.endpoint} needs its server's address. Add --base-url "
            f"http://localhost:8080/v1, or set base_url under [endpoints.{model.endpoint}] "
            f"in {settings_file()}.",
            field="model",
        )
    return model


def _own_variable(name: str, settings: Settings) -> str:
    spelt = name.replace("-", "_")
    for other, named in settings.endpoints.items():
        is_twin = other != name and other.replace("-", "_") == spelt
        if is_twin and named.base_url and not named.key_variable:
            raise InputError(
                f"The endpoints {name} and {other} in {settings_file()} would get each other's "
                "key. Rename one, or give it a key_variable.",
                field="model",
            )
    return f"CALIBTUI_{spelt.upper()}_API_KEY"


def _provider(name: str, named: EndpointSettings) -> ProviderInfo:
    provider = named.provider or (name if name in PROVIDERS else "compatible")
    if provider not in PROVIDERS:
        fault = _unknown(provider, PROVIDERS)
    elif name in PROVIDERS and provider != name:
        fault = f"{name} is another provider's name. Rename the endpoint."
    elif name in PROVIDERS and PROVIDERS[name].needs_key and named.base_url:
        # It would share the provider's entry in the keyring.
        fault = f'To give it a base_url, rename it and add provider = "{name}".'
    else:
        return PROVIDERS[provider]
    raise InputError(f"Cannot use [endpoints.{name}] in {settings_file()}. {fault}", field="model")


def _base_url(
    info: ProviderInfo, name: str, named: EndpointSettings, given: str | None
) -> str | None:
    variable = info.base_url_variable
    for url, origin in (
        (given, "what you entered"),
        (named.base_url, f"[endpoints.{name}] in {settings_file()}"),
        (os.environ.get(variable) if variable else None, f"the {variable} variable"),
    ):
        if url and url.strip():
            return _checked_url(info.complete_url(url), origin)
    return info.base_url


def _checked_url(url: str, origin: str) -> str:
    """Sessions store it, so it may hold no secret. An error names only its `origin`."""
    url = url.strip()
    if fault := _url_fault(url):
        raise InputError(f"The base URL from {origin} {fault}.", field="base_url")
    scheme, _, rest = url.partition("://")
    return f"{scheme.lower()}://{rest.rstrip('/')}"


def is_loopback(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
        if host == "localhost":
            return True
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    # People give 0.0.0.0, which a server listens on and a client reads as "here".
    return address.is_loopback or address.is_unspecified


def _url_fault(url: str) -> str | None:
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


_LONGEST_NAME = 30


def _unknown(name: str, known: Iterable[str]) -> str:
    names = list(known)
    family, dash, _ = name.partition("-")
    provider, slash, model = name.partition("/")
    if meant := next((info.name for info in PROVIDERS.values() if family in info.aliases), None):
        guess = [f"{meant}:{name}" if dash else meant]
    elif slash and provider in names:
        guess = [f"{provider}:{model}"]
    else:
        guess = get_close_matches(name[:_LONGEST_NAME], names, n=1)
    # Anything long may be a key, typed where the provider's name belongs.
    shown = "of that name" if len(name) > _LONGEST_NAME else f'"{one_line(name)}"'
    hint = f" Did you mean {one_line(guess[0], 80)}?" if guess else ""
    return f"There is no provider {shown}.{hint} The choices are {', '.join(names)}."
