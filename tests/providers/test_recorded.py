"""Real responses, replayed over HTTP to the product's providers."""

import json

import pytest

from calibtui.providers.interface import Fault
from calibtui.session.reply import Usage
from tests.fakes.server import Raw, Turn
from tests.providers.calling import ask, error_from, reply_to, serving

pytestmark = pytest.mark.shared_data

# The provider, the model's version, (input, cached, output, searches), sources, and the cost.
REPLIES = {
    "openai-search.json": ("openai", "gpt-5.6-sol", (8576, 0, 52, 1), 1, None),
    "openai-search-stream.sse": ("openai", "gpt-5.2-2025-12-11", (12243, 0, 140, 2), 1, None),
    "openai-nosearch.json": ("openai", "gpt-5-nano-2025-08-07", (13, 0, 157, 0), 0, None),
    "anthropic-search.json": ("anthropic", "claude-haiku-4-5", (11642, 0, 141, 1), 2, None),
    "anthropic-search-stream.sse": ("anthropic", "claude-haiku-4-5", (9447, 0, 114, 1), 2, None),
    "anthropic-nosearch.json": ("anthropic", "claude-haiku-4-5", (16, 0, 13, 0), 0, None),
    "gemini-search.json": ("gemini-generate", "gemini-3.5-flash", (568, 217, 1332, 3), 5, None),
    "gemini-interactions-search.json": ("gemini", "gemini-2.5-flash", (151, 0, 1222, 2), 4, None),
    "gemini-interactions-nosearch.json": ("gemini", "gemini-2.5-flash", (7, 0, 51, 0), 0, None),
    "xai-search.json": ("xai", "grok-4.3", (5913, 2048, 364, 2), 1, 0.01615085),
    "xai-nosearch.json": ("xai", "grok-4.3", (199, 128, 184, 0), 0, 0.00057435),
    "openrouter-search.json": ("openrouter", "openai/gpt-5.2", (16924, 0, 485, 3), 1, 0.066407),
    "ollama-nosearch.json": ("ollama", "qwen3", (18, None, 295, 0), 0, None),
    "compat-truncated.json": ("compatible", "deepseek-chat", (13, 0, 300, 0), 0, None),
}
# The provider, whether it was truncated, and the input tokens.
FAILURES = {
    "gemini-truncated.json": ("gemini-generate", True, 15),
    "gemini-refusal.json": ("gemini-generate", False, 14),
    "openrouter-error-stream.sse": ("openrouter", True, 43),
}
ERRORS = {
    "openai-error-quota.json": ("openai", 429, Fault.FATAL, "no credit", None),
    "openai-error-quota-stream.sse": ("openai", 200, Fault.FATAL, "no credit", None),
    "anthropic-error-auth.json": ("anthropic", 401, Fault.FATAL, "rejected the key", None),
    "gemini-error-auth.json": ("gemini-generate", 400, Fault.FATAL, "rejected the key", None),
    "gemini-error-rate-limit.json": ("gemini-generate", 429, Fault.RATE_LIMIT, "the rate", 48),
    "xai-error-auth.json": ("xai", 400, Fault.FATAL, "rejected the key", None),
    "openrouter-error-rate-limit.json": ("openrouter", 429, Fault.RATE_LIMIT, "upstream", None),
}
PAUSED = "anthropic-pause-turn.json"


@pytest.fixture
def recorded(shared_data):
    return lambda name: (shared_data / "recorded" / name).read_bytes()


def text_in(name, body):
    """The reply's text, found without the product's readers."""
    if name.endswith(".sse"):
        events = [json.loads(line[5:]) for line in body.splitlines() if line.startswith(b"data:")]
        deltas = [event["delta"] for event in events if "delta" in event]
        return "".join(d if isinstance(d, str) else d.get("text", "") for d in deltas)
    whole = json.loads(body)
    if "choices" in whole:
        return whole["choices"][0]["message"]["content"]
    if "candidates" in whole:
        return whole["candidates"][0]["content"]["parts"][0]["text"]
    if "content" in whole:
        return "".join(block.get("text", "") for block in whole["content"])
    items = whole.get("output") or whole["steps"]
    return "".join(part["text"] for item in items for part in item.get("content", ()))


def test_every_recording_has_an_expected_result(shared_data):
    names = {path.name for path in (shared_data / "recorded").iterdir()}
    assert names == {*REPLIES, *FAILURES, *ERRORS, PAUSED, "SOURCES.md"}


@pytest.mark.parametrize("name", REPLIES)
async def test_recorded_reply_is_read_exactly(recorded, name):
    dialect, version, usage, sources, cost = REPLIES[name]
    reply = await reply_to(dialect, Raw(recorded(name)))
    assert reply.text == text_in(name, recorded(name))
    assert reply.model_version.startswith(version)
    assert (reply.usage, len(reply.sources), reply.failure) == (Usage(*usage), sources, None)
    assert reply.cost == pytest.approx(cost)
    assert (reply.searched, reply.truncated) == ("-search" in name, "truncated" in name)
    assert bool(reply.suggestions) == (reply.searched and name.startswith("gemini"))


@pytest.mark.parametrize("name", FAILURES)
async def test_recorded_reply_without_text_is_a_billed_failure(recorded, name):
    dialect, truncated, input_tokens = FAILURES[name]
    reply = await reply_to(dialect, Raw(recorded(name)))
    assert ("token limit" if truncated else "safety filter") in reply.failure
    assert (reply.text, reply.truncated, reply.usage.input_tokens) == ("", truncated, input_tokens)


@pytest.mark.parametrize("name", ERRORS)
async def test_recorded_error_is_classified(recorded, name):
    dialect, status, fault, words, wait = ERRORS[name]
    error = await error_from(dialect, Raw(recorded(name), status), search=True)
    assert (error.fault, error.retry_after) == (fault, wait)
    assert words in str(error)


async def test_recorded_pause_is_sent_back_unchanged(recorded):
    async with serving("anthropic", [Raw(recorded(PAUSED)), Turn("284")]) as (server, provider):
        reply = await ask(provider, search=True)
    assert server.requests[1].body["messages"][1] == {
        "role": "assistant",
        "content": json.loads(recorded(PAUSED))["content"],
    }
    assert (reply.text, reply.searched) == ("284", True)
    assert reply.usage == Usage(401468 + 20, 0, 792 + 10, 10)
