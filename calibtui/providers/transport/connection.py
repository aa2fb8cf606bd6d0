"""Reaches one endpoint, through the user's proxy and certificate settings."""

import os
import ssl
from collections.abc import Iterator
from pathlib import Path

import httpx

from calibtui.errors import InputError
from calibtui.plaintext import one_line
from calibtui.providers.catalog import provider_of
from calibtui.providers.interface import Fault, ProviderError
from calibtui.providers.transport.address import parse_base_url, proxy_for, shown
from calibtui.providers.transport.diagnosis import Diagnosis

CONCURRENT_CALLS = 100
CONNECT_SECONDS = 15.0
_BUNDLE_VARIABLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")


def open_client(base: httpx.URL, silence: float) -> httpx.AsyncClient:
    variable, proxy_url = _proxy(base) or (None, None)
    secure_proxy = proxy_url is not None and proxy_url.scheme == "https"
    # Loading certificates is the slow part of starting, so plain HTTP goes without.
    secure = base.scheme == "https" or secure_proxy
    trust = trusted_authorities() if secure else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        transport = httpx.AsyncHTTPTransport(
            verify=trust,
            proxy=proxy_url and httpx.Proxy(proxy_url, ssl_context=trust if secure_proxy else None),
            # A call lasts seconds, so reuse would save little and meet closed connections.
            limits=httpx.Limits(max_connections=CONCURRENT_CALLS, max_keepalive_connections=0),
        )
    except ImportError:
        raise ProviderError(
            f"{variable} names a SOCKS proxy, which needs one more package. "
            "Install socksio beside calibtui, or use an http:// proxy.",
            Fault.FATAL,
        ) from None
    timeout = httpx.Timeout(silence, connect=CONNECT_SECONDS, pool=None)
    return httpx.AsyncClient(
        transport=transport, timeout=timeout, trust_env=False, follow_redirects=False
    )


def explain_break(
    error: Exception, base: httpx.URL, diagnosis: Diagnosis, silence: float
) -> ProviderError:
    """What a failure below HTTP means for the run."""
    vendor, address = diagnosis.vendor, diagnosis.address
    reason = diagnosis.quote(_reason(error))
    if isinstance(error, httpx.ProxyError):
        passing = reason.startswith(("502", "503", "504"))
        return ProviderError(
            f"The proxy would not connect to {address}: {reason}. "
            "Check HTTPS_PROXY and its login, or list the host in NO_PROXY.",
            Fault.UNREACHABLE if passing else Fault.FATAL,
        )
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
        return _explain_no_connection(error, base, diagnosis, reason)
    if isinstance(error, httpx.TimeoutException):
        message = f"{vendor} was silent for {silence:g} seconds. Try again later."
        return ProviderError(message, Fault.PASSING)
    message = f"The connection to {address} broke before the reply was whole: {reason}."
    return ProviderError(f"{message} Try again.", Fault.PASSING)


def _explain_no_connection(
    error: Exception, base: httpx.URL, diagnosis: Diagnosis, reason: str
) -> ProviderError:
    address = diagnosis.address
    if any(_is_tls_failure(cause) for cause in _causes(error)):
        return ProviderError(
            f"No secure connection to {address} could be made: {reason}. If your network or "
            "server has its own certificate authority, set SSL_CERT_FILE to its certificate. "
            "If the server speaks plain HTTP, use http://.",
            Fault.FATAL,
        )
    if proxy := _proxy(base):
        address += f" through the proxy {shown(proxy[1])}"
        fix = f"Check {proxy[0]}, or list the host in NO_PROXY."
    else:
        fix = provider_of(diagnosis.model).unreachable_fix
    return ProviderError(f"Cannot reach {address}: {reason}. {fix}", Fault.UNREACHABLE)


def _is_tls_failure(error: BaseException) -> bool:
    """A handshake that was refused, and not merely cut off."""
    cut_off = ssl.SSLEOFError | ssl.SSLZeroReturnError | ssl.SSLSyscallError
    waiting = ssl.SSLWantReadError | ssl.SSLWantWriteError
    return isinstance(error, ssl.SSLError) and not isinstance(error, cut_off | waiting)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__


def _reason(error: Exception) -> str:
    if isinstance(error, httpx.TimeoutException):
        return "no answer in time"
    for cause in _causes(error):
        if isinstance(cause, ssl.SSLCertVerificationError):
            return cause.verify_message.rstrip(".")
        if isinstance(cause, ConnectionRefusedError):
            return "the connection was refused"
    return str(error).rstrip(".") or "the other end closed it"


def _proxy(base: httpx.URL) -> tuple[str, httpx.URL] | None:
    setting = proxy_for(base)
    if setting is None:
        return None
    variable, value = setting
    scheme, _, rest = value.partition("://")
    try:
        if scheme.lower() in ("socks5", "socks5h"):
            return variable, parse_base_url(f"http://{rest}").copy_with(scheme=scheme.lower())
        return variable, parse_base_url(value)
    except InputError:
        # Not repeated, since it may hold a password.
        raise ProviderError(
            f"{variable} is not a proxy's address. "
            "Set it to one such as http://proxy.example:3128, or unset it.",
            Fault.FATAL,
        ) from None


def trusted_authorities() -> ssl.SSLContext:
    variable = next((name for name in _BUNDLE_VARIABLES if os.environ.get(name)), None)
    bundle = os.environ[variable] if variable else None
    folders = os.environ.get("SSL_CERT_DIR") or None
    if bundle and Path(bundle).is_dir():
        bundle, folders = None, bundle
    if not bundle and not folders:
        trust = httpx.create_ssl_context(trust_env=False)
        # A company's own authority is usually in the system's store.
        trust.load_default_certs()
        return trust
    try:
        if bundle or any(Path(folder).is_dir() for folder in str(folders).split(os.pathsep)):
            return ssl.create_default_context(cafile=bundle, capath=folders)
    except OSError:
        pass
    raise ProviderError(
        f"{variable or 'SSL_CERT_DIR'} names {one_line(str(bundle or folders))}, where no "
        "certificate can be read. Point it at certificates in PEM format, or unset it.",
        Fault.FATAL,
    )
