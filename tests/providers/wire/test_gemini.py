from copy import copy

import pytest

from calibtui.errors import InputError
from calibtui.providers.interface import Fault
from calibtui.session.reply import Source
from tests.fakes.gemini import TOKEN
from tests.fakes.server import Raw, Turn
from tests.providers.calling import ask, error_from, reply_to, serving, sse

BOTH = ["gemini", "gemini-generate"]


def output(text):
    return {"type": "model_output", "content": [{"type": "text", "text": text}]}


@pytest.mark.parametrize(
    ("dialect", "field"),
    [("gemini", "continuation_token"), ("gemini-generate", "continuationToken")],
)
async def test_long_reply_is_continued(dialect, field):
    turns = [Turn("28", searched=True, paused=True), "4"]
    async with serving(dialect, turns) as (server, provider):
        reply = await ask(provider, search=True)
    assert server.requests[1].body == server.requests[0].body | {field: TOKEN}
    assert (reply.text, reply.searched, reply.usage.output_tokens) == ("284", True, 20)


@pytest.mark.parametrize("dialect", BOTH)
async def test_search_suggestions_come_with_the_reply(dialect):
    reply = await reply_to(dialect, Turn("284", searched=True), search=True)
    assert reply.suggestions == (Source("https://search.example/?q=a&b=1", "a query"),)


@pytest.mark.parametrize("dialect", BOTH)
async def test_latest_alias_uses_the_beta_version(dialect):
    async with serving(dialect, "284", name="models/flash-latest") as (server, provider):
        await ask(provider)
    assert server.requests[0].path.startswith("/v1beta/")
    assert server.requests[0].model == "flash-latest"


async def test_failed_search_is_not_a_search():
    call = {"type": "google_search_call", "arguments": {"queries": ["a"]}}
    steps = [call, {"type": "google_search_result", "is_error": True}, output("284")]
    reply = await reply_to("gemini", Raw({"status": "completed", "steps": steps}), search=True)
    assert (reply.searched, reply.usage.searches) == (False, 0)


async def test_separate_outputs_do_not_join_into_one_number():
    whole = Raw({"status": "completed", "steps": [output("28"), output("4")]})
    assert (await reply_to("gemini", whole)).text == "28\n\n4"


async def test_steps_listed_again_at_the_end_are_not_doubled():
    stream = sse(
        {"event_type": "step.start", "index": 0, "step": output("28")},
        {"event_type": "step.delta", "index": 0, "delta": {"type": "text", "text": "4"}},
        {"event_type": "interaction.completed", "interaction": {"steps": [output("284")]}},
    )
    assert (await reply_to("gemini", stream)).text == "284"


async def test_status_update_may_ask_for_the_continuation():
    update = {"status": "requires_continuation", "continuation_token": TOKEN}
    stream = sse(
        {"event_type": "step.start", "index": 0, "step": output("28")},
        {"event_type": "interaction.status_update", **update},
    )
    assert (await reply_to("gemini", [stream, "4"])).text == "284"


async def test_failed_interaction_is_no_reply():
    whole = Raw({"status": "failed", "steps": [output("28")]})
    assert (await error_from("gemini", whole)).fault is Fault.PASSING


@pytest.mark.parametrize(
    "body",
    [
        {"promptFeedback": {"blockReason": "OTHER"}},
        [{"candidates": [{"content": {"parts": [{"text": "28"}]}, "finishReason": "OTHER"}]}],
    ],
)
async def test_blocked_prompt_or_odd_stop_is_a_failure(body):
    reply = await reply_to("gemini-generate", Raw(body))
    assert reply.text == ""
    assert "OTHER" in reply.failure


@pytest.mark.parametrize(
    ("chosen", "name", "version"),
    [("v1beta", "m", "v1beta"), ("beta", "m", "v1beta"), ("v1", "m-latest", "v1"), ("", "m", "v1")],
)
async def test_api_version_comes_from_the_sdks_variable(monkeypatch, chosen, name, version):
    monkeypatch.setenv("GOOGLE_GENAI_API_VERSION", chosen)
    async with serving("gemini", "284", name=name) as (server, provider):
        server.dialect = copy(server.dialect)
        server.dialect.models_path = f"/{version}/models"
        await ask(provider)
        assert await provider.list_models() == ["fake-model"]
    assert server.requests[0].path == f"/{version}/interactions"


async def test_api_version_cannot_change_the_rest_of_the_address(monkeypatch):
    monkeypatch.setenv("GOOGLE_GENAI_API_VERSION", "../v1?x=")
    with pytest.raises(InputError, match="GOOGLE_GENAI_API_VERSION"):
        await reply_to("gemini", "284")
