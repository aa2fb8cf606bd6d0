"""Each vendor's own SDK judges our requests and our fakes.

xAI's SDK speaks gRPC only. Its REST API follows OpenAI's, so OpenAI's SDK stands in for it.
"""

from collections.abc import Iterator
from dataclasses import replace

import anthropic
import ollama
import openai
import openrouter
import pytest
from anthropic.types.message_create_params import MessageCreateParamsStreaming
from google import genai
from google.genai._gaos.types import interactions
from openai.types.chat.completion_create_params import CompletionCreateParamsStreaming
from openai.types.responses.response_create_params import ResponseCreateParamsStreaming
from openrouter.components import ChatRequest
from pydantic import TypeAdapter, ValidationError

from tests.fakes.server import DIALECTS, FakeServer, Turn
from tests.providers.calling import SECRET, ask, serving

TURN = Turn("284 hours", searched=True, sources=("https://example.org/a",))
TURNS = [TURN, replace(TURN, truncated=True), Turn(fault="blocked")]
SAME_HEADERS = ("Authorization", "x-api-key", "x-goog-api-key", "anthropic-version", "Content-Type")
STRICT = {"api_key": SECRET, "max_retries": 0, "_strict_response_validation": True}


def through_openai(url, body):
    known = {name: value for name, value in body.items() if name != "max_turns"}
    extra = {name: body[name] for name in body.keys() - known.keys()}
    with openai.OpenAI(base_url=url, **STRICT) as client:
        events = list(client.responses.create(**known, extra_body=extra))
    return events[-1].response.output_text


def through_chat(url, body):
    with openai.OpenAI(base_url=url, **STRICT) as client:
        return chat_text(client.chat.completions.create(**body))


def through_openrouter(url, body):
    with openrouter.OpenRouter(api_key=SECRET, server_url=url) as client:
        return chat_text(client.chat.send(**body))


def chat_text(chunks):
    return "".join(choice.delta.content or "" for chunk in chunks for choice in chunk.choices)


def through_anthropic(url, body):
    with anthropic.Anthropic(base_url=url, **STRICT) as client:
        deltas = [e.delta for e in client.messages.create(**body) if e.type.endswith("block_delta")]
    return "".join(delta.text for delta in deltas if delta.type == "text_delta")


def known_to_sdk(body):
    """Ollama's server has these two fields (api/types.go), and its Python client lacks them."""
    return {name: value for name, value in body.items() if name not in ("truncate", "shift")}


def through_ollama(url, body):
    client = ollama.Client(url, headers={"Authorization": f"Bearer {SECRET}"})
    return "".join(line.message.content for line in client.chat(**known_to_sdk(body)))


def through_interactions(url, body):
    with genai.Client(api_key=SECRET, http_options={"base_url": url}) as client:
        events = list(client.interactions.create(**body))
    # This SDK turns what it cannot validate into an "Unknown" object instead of raising.
    assert "Unknown" not in repr(events)
    deltas = [event.delta for event in events if event.event_type == "step.delta"]
    return "".join(delta.text for delta in deltas if delta.type == "text")


def through_generate(url, body):
    config = {name: value for name, value in body.items() if name != "contents"}
    config |= config.pop("generationConfig", {})
    with genai.Client(api_key=SECRET, http_options={"base_url": url}) as client:
        chunks = client.models.generate_content_stream(
            model="m-1", contents=body["contents"], config=config
        )
        return "".join(chunk.text or "" for chunk in chunks)


SDKS = {
    "openai": through_openai,
    "xai": through_openai,
    "compatible": through_chat,
    "openrouter": through_openrouter,
    "anthropic": through_anthropic,
    "ollama": through_ollama,
    "gemini": through_interactions,
    "gemini-generate": through_generate,
}
REQUEST_TYPES = {
    "openai": ResponseCreateParamsStreaming,
    "compatible": CompletionCreateParamsStreaming,
    "anthropic": MessageCreateParamsStreaming,
    "openrouter": ChatRequest,
    "gemini": interactions.CreateModelInteraction,
    "ollama": ollama._types.ChatRequest,
}
REPLY_TYPES = {
    "openai": openai.types.responses.Response,
    "xai": openai.types.responses.Response,
    "compatible": openai.types.chat.ChatCompletion,
    "anthropic": anthropic.types.Message,
    "openrouter": openrouter.components.ChatResult,
    "gemini": interactions.Interaction,
    "gemini-generate": genai.types.GenerateContentResponse,
    "ollama": ollama.ChatResponse,
}


async def our_request(dialect, search):
    async with serving(dialect, TURN, is_vendor=True, max_tokens=900) as (server, provider):
        await ask(provider, search=search)
    return server.requests[0]


def without_blanks(body):
    return {name: value for name, value in body.items() if value not in ([], {}, None)}


def validate_strictly(kind, body):
    def exhaust(value):
        # Pydantic checks the items of an `Iterable` only as they are read.
        if isinstance(value, dict | list | Iterator):
            for item in value.values() if isinstance(value, dict) else value:
                exhaust(item)

    adapter = TypeAdapter(kind)
    exhaust(adapter.validate_python(body, extra="forbid"))


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("search", [True, False])
async def test_sdk_sends_the_same_request_as_we_do(dialect, search):
    ours = await our_request(dialect, search)
    with FakeServer(dialect, lambda request: TURN) as server:
        SDKS[dialect](server.base_url, ours.body)
    (theirs,) = server.requests
    assert (ours.path, known_to_sdk(ours.body)) == (theirs.path, without_blanks(theirs.body))
    assert [ours.headers[name] for name in SAME_HEADERS] == [
        theirs.headers[name] for name in SAME_HEADERS
    ]


@pytest.mark.parametrize("dialect", REQUEST_TYPES)
async def test_sdk_types_know_every_field_that_we_send(dialect):
    body = known_to_sdk((await our_request(dialect, search=True)).body)
    validate_strictly(REQUEST_TYPES[dialect], body)
    with pytest.raises(ValidationError):
        validate_strictly(REQUEST_TYPES[dialect], body | {"invented": 1})


@pytest.mark.parametrize("dialect", DIALECTS)
async def test_sdk_accepts_the_replies_of_our_fake(dialect):
    ours = await our_request(dialect, search=True)
    for turn in TURNS:
        REPLY_TYPES[dialect].model_validate(DIALECTS[dialect].whole(turn, ours))
        with FakeServer(dialect, lambda request, turn=turn: turn) as server:
            assert SDKS[dialect](server.base_url, ours.body) == turn.text


@pytest.mark.parametrize("dialect", ["gemini", "gemini-generate"])
async def test_sdk_continues_a_reply_as_we_do(dialect):
    turns = [Turn("28", paused=True), Turn("4")]
    async with serving(dialect, turns * 2, is_vendor=True) as (server, provider):
        reply = await ask(provider)
        assert SDKS[dialect](server.base_url, server.requests[0].body) == reply.text
    _, ours, _, theirs = server.requests
    assert ours.body == without_blanks(theirs.body)


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("fault", ["bad_key", "unknown_model"])
async def test_sdk_reads_the_errors_of_our_fake(dialect, fault):
    ours = await our_request(dialect, search=False)
    status, _ = DIALECTS[dialect].error(fault, SECRET, "m-1")
    with (
        FakeServer(dialect, lambda request: Turn(fault=fault)) as server,
        pytest.raises(Exception) as raised,
    ):
        SDKS[dialect](server.base_url, ours.body)
    assert (getattr(raised.value, "status_code", None) or raised.value.code) == status
