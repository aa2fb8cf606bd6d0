from calibtui.providers.http_provider import CONTINUATIONS
from tests.fakes.server import DIALECTS, Raw, Turn
from tests.providers.calling import ask, error_from, reply_to, serving

USE = {"type": "server_tool_use", "name": "web_search", "input": {}}
FOUND = {"type": "web_search_tool_result", "content": []}


def text(words, **fields):
    return {"type": "text", "text": words, **fields}


def message(*content):
    return Raw({"content": list(content), "stop_reason": "end_turn"})


async def test_narration_before_a_search_is_not_the_reply():
    cited = text("A source says 284.", citations=[{"url": "https://example.org/"}])
    whole = message(text("I recall 300."), USE, FOUND, cited, USE, FOUND, text("28"), text("4"))
    assert (await reply_to("anthropic", whole)).text == "A source says 284.\n\n284"


async def test_failed_search_is_not_a_search():
    failed = FOUND | {"content": {"error_code": "unavailable"}}
    reply = await reply_to("anthropic", message(USE, failed, text("284")), search=True)
    assert (reply.text, reply.searched, reply.usage.searches) == ("284", False, 0)


async def test_cached_tokens_are_part_of_the_input():
    usage = {"input_tokens": 1, "cache_read_input_tokens": 20, "cache_creation_input_tokens": 300}
    reply = await reply_to("anthropic", Raw({"content": [text("284")], "usage": usage}))
    assert (reply.usage.input_tokens, reply.usage.cached_tokens) == (321, 20)


async def test_streamed_pause_is_sent_back_unchanged_and_billed():
    paused = Turn("Half. ", searched=True, sources=("https://example.org/",), paused=True)
    async with serving("anthropic", [paused, paused, "284"]) as (server, provider):
        reply = await ask(provider, search=True)
    first, _, last = server.requests
    content = DIALECTS["anthropic"].whole(paused, first)["content"]
    turns = [*first.body["messages"], {"role": "assistant", "content": content * 2}]
    assert last.body == first.body | {"messages": turns}
    assert first.body["tools"][0]["max_uses"] == 5
    assert reply.text.endswith("Half. 284")
    assert (reply.searched, reply.usage.searches, reply.usage.input_tokens) == (True, 2, 60)


async def test_endless_pauses_are_a_billed_failure():
    reply = await reply_to("anthropic", Turn("28", paused=True))
    assert (reply.text, reply.truncated) == ("", True)
    assert reply.usage.input_tokens == 20 * (CONTINUATIONS + 1)


async def test_model_with_a_lower_output_limit_is_asked_within_it():
    too_many = Raw({"error": {"message": "max_tokens: 32000 > 8192, the maximum"}}, 400)
    async with serving("anthropic", [too_many, "284"]) as (server, provider):
        assert (await ask(provider)).text == "284"
    assert server.requests[1].body["max_tokens"] == 8192


async def test_rejected_temperature_is_blamed_on_the_api_and_not_the_model():
    complaint = Raw({"type": "error", "error": {"message": "temperature: not permitted"}}, 400)
    error = await error_from("anthropic", complaint, temperature=0.5)
    assert "whatever the model" in str(error) and "m-1" not in str(error)
