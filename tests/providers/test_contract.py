"""What every hosted provider must do, over real HTTP."""

import asyncio
import threading
import traceback
from dataclasses import replace

import pytest

from calibtui.providers.interface import Fault, ProviderError
from calibtui.session.reply import Source
from tests.fakes.server import BREAKS, DIALECTS, FakeServer, Raw, Turn
from tests.fakes.turn import COST, INPUT_TOKENS, OUTPUT_TOKENS
from tests.providers.calling import (
    KEY,
    SEARCHING,
    SECRET,
    ask,
    error_from,
    provider_at,
    reply_to,
    serving,
)

TEXT = "It was 284 h — “déjà” 🏈\u2028and\n\ndata: [DONE]"
PAGE = Source("https://example.org/a", "Page A")


@pytest.fixture(params=DIALECTS)
def dialect(request):
    return request.param


@pytest.mark.parametrize("delivery", [None, "whole", "trickle"])
async def test_reply_arrives_whole_with_usage_and_without_reasoning(dialect, delivery):
    pieces = []
    async with serving(dialect, Turn(TEXT, fault=delivery)) as (_, provider):
        reply = await ask(provider, on_text=pieces.append)
    assert reply.text == "".join(pieces) == TEXT
    assert (reply.failure, reply.truncated, reply.searched) == (None, False, False)
    assert (reply.usage.input_tokens, reply.usage.output_tokens) == (INPUT_TOKENS, OUTPUT_TOKENS)
    assert reply.model_version == "m-1"
    assert reply.cost == (COST if dialect in ("xai", "openrouter") else None)


async def test_text_is_passed_on_before_the_reply_ends(dialect):
    hold = threading.Event()
    reply = await asyncio.wait_for(_ask_and_release(dialect, hold), 10)
    assert reply.text == "284 in all"


async def _ask_and_release(dialect, hold):
    async with serving(dialect, Turn("284 in all", hold=hold)) as (_, provider):
        return await ask(provider, on_text=lambda piece: hold.set())


async def test_each_call_is_fresh(dialect):
    def script(request):
        whole = DIALECTS[dialect].whole(Turn(str(len(server.requests))), request)
        return Raw(whole, headers={"Set-Cookie": "memory=1; Path=/"})

    async with serving(dialect, script, is_vendor=True) as (server, provider):
        texts = [(await ask(provider, "Wie groß?")).text for _ in range(3)]
    first, _, last = server.requests
    assert texts == ["1", "2", "3"]
    assert first.body == last.body
    assert last.prompt == "Wie groß?"
    assert last.headers["Cookie"] is None
    assert "seed" not in str(last.body)
    assert ("temperature" in str(last.body)) == (dialect == "compatible")
    if dialect.startswith(("openai", "xai", "gemini")):
        assert last.body["store"] is False


async def test_temperature_is_sent_once_the_user_sets_one(dialect):
    async with serving(dialect, "284", temperature=0.0) as (server, provider):
        await ask(provider)
    assert "'temperature': 0.0" in str(server.requests[0].body)


LIMIT_FIELDS = {
    "openai": "max_output_tokens",
    "xai": "max_output_tokens",
    "anthropic": "max_tokens",
    "gemini": "max_output_tokens",
    "gemini-generate": "maxOutputTokens",
    "openrouter": "max_completion_tokens",
    "ollama": "num_predict",
    "compatible": "max_tokens",
}


async def test_output_limit_is_sent_once_the_user_sets_one(dialect):
    for limit in (None, 64_000):
        async with serving(dialect, "284", max_tokens=limit) as (server, provider):
            await ask(provider)
        body = str(server.requests[0].body)
        assert (f"'{LIMIT_FIELDS[dialect]}': 64000" in body) == bool(limit)
        assert (LIMIT_FIELDS[dialect] in body) == (bool(limit) or dialect == "anthropic")


async def test_rejected_output_limit_is_named(dialect):
    complaint = Raw({"error": {"message": f"{LIMIT_FIELDS[dialect]} is too large"}}, 400)
    error = await error_from(dialect, complaint, max_tokens=64_000)
    assert (error.fault, "--max-tokens" in str(error)) == (Fault.FATAL, True)


async def test_reply_cut_off_before_any_text_names_the_option(dialect):
    assert "--max-tokens" in (await reply_to(dialect, Turn(truncated=True))).failure


async def test_search_is_offered_only_when_asked_for(dialect):
    async with serving(dialect, "284") as (server, provider):
        unused = await ask(provider, search=True)
        await ask(provider, search=False)
    assert [request.search for request in server.requests] == [dialect in SEARCHING, False]
    assert (unused.searched, unused.usage.searches) == (False, 0)


@pytest.mark.parametrize("dialect", [*SEARCHING, "compatible"])
@pytest.mark.parametrize("delivery", [None, "whole"])
@pytest.mark.parametrize("sources", [(), (PAGE, PAGE, Source("javascript:go()", "Trap"))])
async def test_search_is_recorded_even_unasked(dialect, delivery, sources):
    reply = await reply_to(dialect, Turn("284", searched=True, sources=sources, fault=delivery))
    assert (reply.searched, reply.usage.searches, reply.sources) == (True, 1, sources[:1])


async def test_truncated_reply_keeps_its_text(dialect):
    reply = await reply_to(dialect, Turn("First, 32 teams", truncated=True))
    assert (reply.text, reply.truncated, reply.failure) == ("First, 32 teams", True, None)


@pytest.mark.parametrize(
    "turn", [Turn("28", fault="blocked"), Turn(fault="empty"), Turn(" \n"), Turn(truncated=True)]
)
async def test_no_usable_text_is_a_failure(dialect, turn):
    reply = await reply_to(dialect, turn)
    assert reply.failure
    assert (reply.text, reply.truncated) == ("", turn.truncated)


@pytest.mark.parametrize("fault", [*BREAKS, "server_error", "html"])
async def test_passing_fault_is_never_a_shorter_reply(dialect, fault):
    silence = 0.1 if fault == "stall" else 10
    error = await error_from(dialect, Turn("284 hours", fault=fault), silence=silence)
    assert error.fault is Fault.PASSING


async def test_rate_limit_carries_the_wait(dialect):
    error = await error_from(dialect, Turn(fault="rate_limit", retry_after=7))
    assert (error.fault, error.retry_after) == (Fault.RATE_LIMIT, 7)


@pytest.mark.parametrize("fault", ["bad_key", "no_credit"])
async def test_account_fault_names_the_origin_of_the_key_but_no_part_of_it(dialect, fault):
    error = await error_from(dialect, Turn(fault=fault))
    assert error.fault is Fault.FATAL
    assert KEY.origin in str(error)
    assert KEY.replace_hint in str(error)
    assert ("credit" in str(error)) == (fault == "no_credit")
    shown = "".join(traceback.format_exception(error))
    assert SECRET[:8] not in shown
    assert SECRET[-4:] not in shown


async def test_key_is_sent_as_the_vendor_wants_it(dialect):
    with FakeServer(dialect, lambda request: "284", key=SECRET) as server:
        async with provider_at(server.base_url, dialect) as provider:
            assert (await ask(provider)).text == "284"
        async with provider_at(server.base_url, dialect, key=None) as provider:
            with pytest.raises(ProviderError, match=r"wants a key.*calibtui key set"):
                await ask(provider)
    assert SECRET not in server.requests[0].path


async def test_echoed_key_is_hidden_even_when_split_between_pieces(dialect):
    pieces = []
    turn = Turn(f"Use {SECRET}.", searched=True, sources=(f"https://example.org/?k={SECRET}",))
    async with serving(dialect, turn) as (_, provider):
        reply = await ask(provider, on_text=pieces.append)
    assert reply.text == "".join(pieces) == "Use [key hidden]."
    assert SECRET not in repr(reply)


async def test_unknown_model_points_to_the_list(dialect):
    error = await error_from(dialect, Turn(fault="unknown_model"), search=True)
    assert error.fault is Fault.FATAL
    assert f"calibtui models {dialect.partition('-')[0]}" in str(error)


@pytest.mark.parametrize("dialect", SEARCHING)
async def test_rejected_search_suggests_going_without(dialect):
    error = await error_from(dialect, Turn(fault="no_search"), search=True)
    assert error.fault is Fault.FATAL
    assert "--no-search" in str(error)


@pytest.mark.parametrize(
    ("fault", "kind"),
    [("redirect", Fault.FATAL), ("cached", Fault.FINAL), ("bad_request", Fault.FINAL)],
)
async def test_lasting_fault_takes_one_request(dialect, fault, kind):
    async with serving(dialect, Turn("284", fault=fault)) as (server, provider):
        with pytest.raises(ProviderError) as raised:
            await ask(provider)
    assert (raised.value.fault, len(server.requests)) == (kind, 1)


async def test_lone_surrogates_can_be_sent_and_stored(dialect):
    async with serving(dialect, lambda request: request.prompt) as (_, provider):
        assert (await ask(provider, "a\ud83db")).text == "a\ufffdb"


async def test_cancelled_call_leaves_the_provider_usable(dialect):
    started = asyncio.Event()
    async with serving(dialect, [Turn("284", hold=threading.Event()), "285"]) as (_, provider):
        call = asyncio.create_task(ask(provider, on_text=lambda piece: started.set()))
        await started.wait()
        call.cancel()
        with pytest.raises(asyncio.CancelledError):
            await call
        assert (await ask(provider)).text == "285"


async def test_models_are_listed_over_every_page(dialect):
    names = ["a", "b", "c/d", "e:f", "g"]
    with FakeServer(dialect, None, key=SECRET, models=names) as server:
        async with provider_at(server.base_url, dialect, name="") as provider:
            assert await provider.list_models() == names
        wrong = replace(KEY, secret="another-secret")
        async with provider_at(server.base_url, dialect, name="", key=wrong) as provider:
            with pytest.raises(ProviderError, match="rejected the key"):
                await provider.list_models()
