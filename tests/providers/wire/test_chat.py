import asyncio

import pytest

from calibtui.providers.interface import Fault, ProviderError
from calibtui.providers.wire.ollama import OllamaWire
from calibtui.session.model import Model
from calibtui.session.reply import Source
from tests.fakes.server import Raw
from tests.providers.calling import SECRET, ask, error_from, reply_to, serving, sse


def chunk(finish=None, **delta):
    return {"choices": [{"delta": delta, "finish_reason": finish}]}


@pytest.mark.parametrize(
    "complaint",
    [
        Raw({"error": {"message": "Unrecognized request argument: stream_options"}}, 400),
        Raw({"detail": [{"loc": ["body", "stream_options"], "msg": "Not allowed"}]}, 422),
        Raw({"message": {"detail": [{"loc": ["body", "stream_options"]}]}}, 422),
        Raw(b"unknown field", 400),
    ],
)
async def test_server_that_rejects_stream_options_is_asked_without_them(complaint):
    def script(request):
        return complaint if "stream_options" in request.body else "284"

    async with serving("compatible", script) as (server, provider):
        replies = [await ask(provider), await ask(provider)]
    assert [(reply.text, reply.usage.input_tokens) for reply in replies] == [("284", None)] * 2
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    "complaint",
    [
        Raw({"error": {"message": "Unsupported value.", "param": "temperature"}}, 400),
        Raw({"detail": [{"loc": ["body", "temperature"], "msg": "Not allowed"}]}, 422),
        Raw({"error": "`temperature` is deprecated for this model."}, 500),
        sse({"error": {"message": "Temperature must be under 1"}}),
    ],
)
async def test_server_that_rejects_our_temperature_is_asked_without_it_from_then_on(complaint):
    def script(request):
        return complaint if "temperature" in request.body else "284"

    async with serving("compatible", script) as (server, provider):
        replies = [await ask(provider), await ask(provider)]
    assert [(reply.text, reply.usage.input_tokens) for reply in replies] == [("284", 20)] * 2
    assert [request.body.get("temperature") for request in server.requests] == [1, None, None]


@pytest.mark.parametrize("unknown", [{"stream_options"}, {"stream_options", "temperature"}])
async def test_calls_made_together_give_up_the_temperature_last(unknown):
    def script(request):
        if unknown & request.body.keys():
            return Raw(b"unknown field", 400)
        return str(request.body.get("temperature"))

    async with serving("compatible", script) as (_, provider):
        replies = await asyncio.gather(*(ask(provider) for _ in range(5)))
    assert {reply.text for reply in replies} == {"None" if "temperature" in unknown else "1.0"}


async def test_temperature_stays_when_dropping_it_did_not_help():
    def script(request):
        complaint = Raw({"error": f"Cannot take {request.prompt}"}, 400)
        return complaint if "temperature" in request.prompt else "284"

    async with serving("compatible", script) as (server, provider):
        with pytest.raises(ProviderError):
            await ask(provider, "At what temperature?")
        await ask(provider)
    assert server.requests[-1].body["temperature"] == 1


async def test_finish_reason_ends_a_stream_except_where_more_may_follow():
    stream = sse(chunk(content="284"), chunk("stop"))
    assert (await reply_to("compatible", stream)).text == "284"
    assert (await error_from("openrouter", stream)).fault is Fault.PASSING


@pytest.mark.parametrize("ending", [chunk("error"), chunk("abort"), {"error": {"code": 502}}])
async def test_late_error_spoils_the_reply(ending):
    stream = sse(chunk("stop", content="28"), ending, "[DONE]")
    assert (await error_from("openrouter", stream)).fault is Fault.PASSING


@pytest.mark.parametrize("ending", [chunk("stop", refusal=f"No, {SECRET}"), chunk("tool_calls")])
async def test_refusal_field_or_tool_call_is_a_failure(ending):
    reply = await reply_to("compatible", sse(chunk(content="Let me see"), ending, "[DONE]"))
    assert (reply.text, bool(reply.failure)) == ("", True)
    assert SECRET not in reply.failure


async def test_only_text_parts_are_the_reply():
    parts = [{"type": "thinking", "text": "999"}, {"type": "text", "text": "284"}]
    assert (await reply_to("compatible", sse(chunk("stop", content=parts)))).text == "284"


async def test_emoji_split_between_events_is_joined():
    stream = sse(chunk(content="\ud83c"), chunk("stop", content="\udfc8"))
    assert (await reply_to("compatible", stream)).text == "🏈"


async def test_citations_without_a_count_mean_an_unknown_number_of_searches():
    cited = chunk("stop", content="284") | {"citations": ["https://example.org/"]}
    reply = await reply_to("compatible", sse(cited))
    assert (reply.searched, reply.usage.searches) == (True, None)
    assert reply.sources == (Source("https://example.org/"),)


async def test_openrouter_turns_off_its_default_search_and_its_cache():
    async with serving("openrouter", "284") as (server, provider):
        await ask(provider)
        await ask(provider, search=True)
    probe, repeat = server.requests
    assert probe.body["plugins"] == [{"id": "web", "enabled": False}]
    assert probe.headers["X-OpenRouter-Cache"] == "false"
    assert repeat.body["tools"][0]["parameters"] == {"engine": "native", "max_uses": 5}


@pytest.mark.parametrize(("upstream", "cost"), [(2, 2.5), (None, None)])
async def test_openrouter_cost_includes_the_users_own_upstream_bill(upstream, cost):
    usage = {"cost": 0.5, "is_byok": True, "cost_details": {"upstream_inference_cost": upstream}}
    stream = sse(chunk("stop", content="284") | {"usage": usage}, "[DONE]")
    assert (await reply_to("openrouter", stream)).cost == cost


async def test_done_marker_does_not_finish_an_ollama_reply():
    stream = sse({"message": {"content": "28"}, "done": False}, "[DONE]")
    assert (await error_from("ollama", stream)).fault is Fault.PASSING


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("box", "http://box:11434"),
        ("box:81/llm", "http://box:81/llm"),
        (":81", "http://127.0.0.1:81"),
        ("::1", "http://[::1]:11434"),
        ("[::1]", "http://[::1]:11434"),
        ("https://box", "https://box"),
    ],
)
def test_ollama_host_needs_no_scheme_or_port(host, url):
    assert OllamaWire(Model("ollama", "m", "ollama", host)).base_url() == url
