"""A gateway's cache is bypassed, and a strict server is none the worse for it."""

import itertools

import pytest

from calibtui.providers.interface import Fault, ProviderError
from tests.fakes.server import DIALECTS, Raw, Turn
from tests.providers.calling import ask, error_from, serving

LITELLM = {"x-litellm-version": "1.108.22"}
HIT = LITELLM | {"x-litellm-cache-key": "0af3"}
OWN_FIELDS = {"cache", "litellm_metadata"}


@pytest.fixture(params=[name for name in DIALECTS if name != "ollama"])
def dialect(request):
    return request.param


def answer(dialect, text, request, headers):
    return Raw(DIALECTS[dialect].whole(Turn(text), request), headers=headers)


async def test_cache_that_marks_no_hit_is_bypassed_from_the_first_call(dialect):
    numbers = itertools.count(1)
    kept = {None: "0"}

    def litellm(request):
        fresh = str(next(numbers))
        if dialect == "gemini-generate":
            namespace = request.body.get("litellm_metadata", {}).get("redis_namespace")
            return answer(dialect, kept.setdefault(namespace, fresh), request, LITELLM)
        is_bypassed = request.body.get("cache", {}).get("no-cache")
        return answer(dialect, fresh if is_bypassed else kept[None], request, LITELLM)

    async with serving(dialect, litellm) as (_, provider):
        assert [(await ask(provider)).text for _ in range(3)] == ["1", "2", "3"]


@pytest.mark.parametrize("dialect", DIALECTS)
async def test_marked_hit_is_never_a_reply(dialect):
    error = await error_from(dialect, lambda request: answer(dialect, "284", request, HIT))
    assert (error.fault, "cache replayed" in str(error)) == (Fault.FINAL, True)


@pytest.mark.parametrize(
    "complaint",
    [
        Raw({"error": {"message": "Unknown parameter: 'cache'.", "param": "cache"}}, 400),
        Raw({"error": {"message": "cache: Extra inputs are not permitted"}}, 400, LITELLM),
        Raw({"detail": [{"loc": ["body", "cache"], "msg": "Not allowed"}]}, 422),
        Raw(b"json: unknown field", 500),
        Raw(b"Bad Request", 400),
    ],
)
async def test_strict_server_is_asked_without_the_bypass_from_then_on(dialect, complaint):
    def strict(request):
        return complaint if OWN_FIELDS & request.body.keys() else "284"

    async with serving(dialect, strict) as (server, provider):
        assert [(await ask(provider)).text for _ in range(2)] == ["284"] * 2
    first, second, third = (request.body for request in server.requests)
    assert {name: first[name] for name in first.keys() - OWN_FIELDS} == second == third


@pytest.mark.parametrize(
    "complaint",
    [
        Raw(b"Bad Request", 400, LITELLM),
        Raw(b"unknown field", 400, LITELLM),
        Raw(b"The KV cache is full", 500),
        Turn(fault="bad_request"),
    ],
)
async def test_bypass_stays_when_it_is_not_the_cause(complaint):
    async with serving("compatible", complaint) as (server, provider):
        with pytest.raises(ProviderError):
            await ask(provider)
    assert all("cache" in request.body for request in server.requests)


async def test_vendors_own_address_gets_no_bypass(dialect):
    async with serving(dialect, "284", is_vendor=True) as (server, provider):
        await ask(provider)
    assert not OWN_FIELDS & server.requests[0].body.keys()
