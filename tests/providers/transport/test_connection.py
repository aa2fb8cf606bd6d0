import asyncio
import socket
import ssl
import threading

import httpx
import pytest
import trustme

from calibtui.errors import InputError
from calibtui.providers.interface import Fault, ProviderError
from calibtui.providers.transport.address import proxy_for
from calibtui.providers.transport.connection import CONCURRENT_CALLS
from tests.fakes.server import FakeServer, Raw
from tests.providers.calling import ask, error_from, provider_at, reply_to, serving


@pytest.fixture(autouse=True)
def no_authorities(monkeypatch):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


@pytest.fixture
def secure_server(tmp_path):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    with FakeServer("compatible", lambda request: "284", tls=tls) as server:
        yield server


async def text_at(url, dialect="compatible"):
    async with provider_at(url, dialect) as provider:
        return (await ask(provider)).text


async def error_at(url, dialect="compatible"):
    with pytest.raises(ProviderError) as raised:
        await text_at(url, dialect)
    return raised.value


async def test_server_that_is_down_is_named_without_its_password(closed_port):
    error = await error_at(f"http://me:hunter2@127.0.0.1:{closed_port}/v1?token=hunter2")
    assert error.fault is Fault.UNREACHABLE
    assert f"http://127.0.0.1:{closed_port}/v1: the connection was refused" in str(error)
    assert "hunter2" not in str(error)
    assert "ollama serve" in str(await error_at(f"http://127.0.0.1:{closed_port}", "ollama"))


async def test_unknown_host_is_unreachable(monkeypatch):
    def no_such_host(*_, **__):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", no_such_host)
    error = await error_at("http://model.invalid/v1")
    assert error.fault is Fault.UNREACHABLE
    assert "http://model.invalid/v1" in str(error)


@pytest.mark.parametrize(
    "url", ["", "localhost:8080", "ftp://a", "http://", "http://a:99999", "http://[", "http://a\0"]
)
def test_bad_base_url_is_an_input_error(url):
    with pytest.raises(InputError, match="base URL"):
        provider_at(url)


@pytest.mark.parametrize(
    ("suffix", "query"), [("/", ""), ("/chat/completions", ""), ("?version=1", "?version=1")]
)
async def test_base_url_is_taken_as_people_paste_it(suffix, query):
    with FakeServer("compatible", lambda request: "284") as server:
        await text_at(server.base_url + suffix)
    assert server.requests[0].path == f"/v1/chat/completions{query}"


async def test_wrong_path_says_to_check_the_base_url():
    with FakeServer("compatible", None) as server:
        error = await error_at(server.base_url + "/v1")
    assert error.fault is Fault.FATAL
    assert f"Check the base URL, {server.base_url}/v1" in str(error)


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
async def test_key_never_follows_a_redirect(status):
    with FakeServer("compatible", lambda request: "284") as elsewhere:
        moved = Raw(status=status, headers={"Location": f"{elsewhere.base_url}/chat/completions"})
        error = await error_from("compatible", moved)
    assert (error.fault, elsewhere.requests, elsewhere.listings) == (Fault.FATAL, [], [])
    assert elsewhere.base_url in str(error)


async def test_unknown_authority_is_fatal_and_gets_no_request(secure_server):
    error = await error_at(secure_server.base_url)
    assert (error.fault, secure_server.requests) == (Fault.FATAL, [])
    assert "SSL_CERT_FILE" in str(error)


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"])
async def test_own_authority_is_trusted(secure_server, variable, tmp_path, monkeypatch):
    monkeypatch.setenv(variable, str(tmp_path / "authority.pem"))
    assert await text_at(secure_server.base_url) == "284"


@pytest.mark.parametrize(
    ("variable", "name"),
    [("SSL_CERT_FILE", "missing"), ("SSL_CERT_FILE", "junk"), ("SSL_CERT_DIR", "missing")],
)
async def test_bad_certificate_setting_matters_only_to_https(
    secure_server, variable, name, tmp_path, monkeypatch
):
    (tmp_path / "junk").write_text("not a certificate")
    monkeypatch.setenv(variable, str(tmp_path / name))
    error = await error_at(secure_server.base_url)
    assert error.fault is Fault.FATAL
    assert str(error).startswith(f"{variable} names")
    assert (await reply_to("compatible", "284")).text == "284"


@pytest.mark.parametrize("variable", ["HTTP_PROXY", "http_proxy", "ALL_PROXY"])
async def test_remote_server_is_reached_through_the_proxy(variable, monkeypatch):
    with FakeServer("compatible", lambda request: "284") as proxy:
        monkeypatch.setenv(variable, f"me:pw@127.0.0.1:{proxy.port}")
        assert await text_at("http://model.invalid/v1") == "284"
    assert proxy.requests[0].path == "http://model.invalid/v1/chat/completions"
    assert proxy.requests[0].headers["Proxy-Authorization"] == "Basic bWU6cHc="


async def test_proxy_that_refuses_a_tunnel_is_named(monkeypatch):
    with FakeServer("compatible", None) as proxy:
        monkeypatch.setenv("HTTPS_PROXY", f"http://127.0.0.1:{proxy.port}")
        error = await error_at("https://model.invalid/v1")
    assert error.fault is Fault.FATAL
    assert "HTTPS_PROXY" in str(error)


async def test_proxy_that_is_down_is_named_and_loopback_goes_around_it(closed_port, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", f"http://me:hunter2@127.0.0.1:{closed_port}")
    error = await error_at("http://model.invalid/v1")
    assert error.fault is Fault.UNREACHABLE
    assert f"proxy http://127.0.0.1:{closed_port}:" in str(error)
    assert (await reply_to("compatible", "284")).text == "284"


@pytest.mark.parametrize("value", ["ftp://me:hunter2@a", "http://me:hunter2@a:port", "http://"])
async def test_bad_proxy_setting_is_named_but_not_repeated(value, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", value)
    error = await error_at("http://model.invalid/v1")
    assert error.fault is Fault.FATAL
    assert str(error).startswith("HTTP_PROXY is not")
    assert "hunter2" not in str(error)


@pytest.mark.parametrize(
    ("host", "no_proxy", "proxied"),
    [
        ("localhost", "", False),
        ("[::1]", "", False),
        ("llm.corp.invalid", "a.invalid, .corp.invalid", False),
        ("llm.corp.invalid:81", "llm.corp.invalid:81", False),
        ("llm.corp.invalid", "a.invalid,*", False),
        ("192.0.2.7", "192.0.2.0/24", False),
        ("notcorp.invalid", "corp.invalid,[::1", True),
        ("notlocalhost", "", True),
    ],
)
def test_no_proxy_exempts_hosts_and_networks(host, no_proxy, proxied, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", "proxy.invalid:3128")
    monkeypatch.setenv("NO_PROXY", no_proxy)
    assert bool(proxy_for(httpx.URL(f"http://{host}"))) == proxied


async def test_a_hundred_calls_are_in_flight_at_once():
    everyone = threading.Barrier(CONCURRENT_CALLS)

    def script(request):
        everyone.wait(30)
        return request.prompt

    prompts = [str(number) for number in range(100)]
    async with serving("compatible", script, silence=60) as (_, provider):
        replies = await asyncio.gather(*(ask(provider, prompt) for prompt in prompts))
    assert [reply.text for reply in replies] == prompts
