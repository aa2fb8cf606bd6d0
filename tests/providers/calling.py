"""Calls a fake through the product's own provider."""

import time
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace

import httpx
import pytest

from calibtui.providers.catalog import PROVIDERS
from calibtui.providers.http_provider import HttpProvider
from calibtui.providers.interface import ProviderError, Request
from calibtui.providers.keys import Key
from calibtui.session.model import Model
from tests.fakes.dialect import encode
from tests.fakes.server import DIALECTS, FakeServer, Raw

SECRET = "sk-proj-Zq8vLm2Xw9RtY4uKp7Nd3HsB6JfC1aGe"
KEY = Key(secret=SECRET, origin="the TEST_KEY variable", replace_hint="Export a new one.")
SEARCHING = [name for name in DIALECTS if name not in ("ollama", "compatible")]


def provider_at(base_url, dialect="compatible", *, key=KEY, name="m-1", silence=10, **settings):
    provider = dialect.partition("-")[0]
    model = Model(provider, name, provider, base_url, **settings)
    return aclosing(HttpProvider(model, key, silence=silence))


@asynccontextmanager
async def serving(dialect, script, *, is_vendor=False, **options):
    """A fake and a provider for it. The script may be one answer, or a list of them in turn.

    With `is_vendor`, the fake stands at the provider's own address, and so is no gateway.
    """
    if not callable(script):
        answers = iter(script) if isinstance(script, list) else None
        fixed, script = script, lambda request: next(answers) if answers else fixed
    with FakeServer(dialect, script) as server, pytest.MonkeyPatch.context() as patch:
        if is_vendor:
            name = dialect.partition("-")[0]
            patch.setitem(PROVIDERS, name, replace(PROVIDERS[name], base_url=server.base_url))
        async with provider_at(server.base_url, dialect, **options) as provider:
            yield server, provider


async def ask(provider, prompt="How many?", *, search=False, on_text=lambda piece: None):
    return await provider.complete(Request(prompt, search), on_text)


async def reply_to(dialect, script, *, search=False, **options):
    async with serving(dialect, script, **options) as (_, provider):
        return await ask(provider, search=search)


async def error_from(dialect, script, **options):
    with pytest.raises(ProviderError) as raised:
        await reply_to(dialect, script, **options)
    return raised.value


def sse(*events):
    """A stream of exactly these events."""
    lines = (event.encode() if isinstance(event, str) else encode(event) for event in events)
    body = b"".join(b"data: " + line + b"\n\n" for line in lines)
    return Raw(body, headers={"Content-Type": "text/event-stream"})


def wait_until_ready(process, url):
    """For a real server that the test has started."""
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        try:
            if httpx.get(url, trust_env=False).is_success:
                return
        except httpx.TransportError:
            pass
        time.sleep(0.1)
    pytest.fail(f"{process.args[0]} did not start.")
