import pytest

from calibtui.providers.interface import Fault
from tests.fakes.server import Raw
from tests.providers.calling import ask, error_from, reply_to, serving, sse


def message(text, **fields):
    return {"type": "message", "content": [{"type": "output_text", "text": text}], **fields}


def delta(text):
    return {"type": "response.output_text.delta", "delta": text}


def completed(*output, **fields):
    return {"type": "response.completed", "response": {"output": list(output), **fields}}


async def test_commentary_is_not_the_reply():
    aside, pieces = message("Maybe 300", phase="commentary"), []
    opened = [{"type": "response.output_item.added", "item": i} for i in (aside, message(""))]
    events = [opened[0], delta("Maybe 300"), opened[1], delta("284")]
    async with serving("openai", sse(*events, completed(aside, message("284")))) as (_, provider):
        reply = await ask(provider, on_text=pieces.append)
    assert (reply.text, pieces) == ("284", ["284"])


async def test_streamed_text_stands_where_the_last_event_omits_it():
    assert (await reply_to("openai", sse(delta("28"), delta("4"), completed()))).text == "284"


@pytest.mark.parametrize(
    ("call", "searched"),
    [
        ({"status": "completed"}, True),
        ({"status": "failed", "action": {"type": "search"}}, False),
        ({"status": "completed", "action": {"type": "open_page"}}, False),
    ],
)
async def test_only_a_search_that_succeeded_counts(call, searched):
    stream = sse(completed({"type": "web_search_call", **call}, message("284")))
    reply = await reply_to("xai", stream, search=True)
    assert (reply.searched, reply.usage.searches) == (searched, int(searched))


@pytest.mark.parametrize("status", ["failed", "cancelled", "in_progress"])
async def test_unfinished_response_in_a_200_is_no_reply(status):
    error = await error_from("openai", Raw({"status": status, "output": [message("28")]}))
    assert error.fault is Fault.PASSING


@pytest.mark.parametrize(
    "ending",
    [
        {"status": "incomplete", "incomplete_details": {"reason": "content_filter"}},
        {"status": "failed", "error": {"code": "bio_policy", "message": "Stopped."}},
    ],
)
async def test_blocked_response_keeps_its_bill(ending):
    stream = sse(completed(message("28"), usage={"input_tokens": 9}, **ending))
    reply = await reply_to("openai", stream)
    assert (reply.text, reply.truncated, reply.usage.input_tokens) == ("", False, 9)
    assert "safety filter" in reply.failure


async def test_done_marker_does_not_finish_a_response():
    assert (await error_from("openai", sse(delta("28"), "[DONE]"))).fault is Fault.PASSING


@pytest.mark.parametrize(("dialect", "cap"), [("openai", "max_tool_calls"), ("xai", "max_turns")])
async def test_searches_are_capped(dialect, cap):
    async with serving(dialect, "284") as (server, provider):
        await ask(provider, search=True)
    assert server.requests[0].body[cap] == 5


@pytest.mark.parametrize(("dialect", "field"), [("openai", "stream"), ("xai", "max_turns")])
async def test_optional_field_is_dropped_once_rejected(dialect, field):
    rejected = Raw({"error": {"message": "Not for you.", "param": field}}, 400)
    reply = await reply_to(dialect, lambda r: rejected if r.body.get(field) else "284", search=True)
    assert reply.text == "284"


PAGE = {"url": "https://example.org/a", "title": "A"}


@pytest.mark.parametrize(
    ("items", "tools", "searches"),
    [
        ([{"type": "search_results", "results": [PAGE]}], {"search_web": {"invocation": 2}}, 2),
        ([{"type": "search_results", "results": [PAGE]}], None, 1),
        (
            [{"type": "fetch_url_results", "contents": [PAGE]}],
            {"fetch_url": {"invocation": 1}},
            None,
        ),
        ([], {"web_search": {"invocation": 2}}, 2),
    ],
)
async def test_perplexitys_searches_and_price_are_read(items, tools, searches):
    answer = {"type": "message", "content": [{"type": "output_text", "text": "284"}]}
    usage = {"tool_calls_details": tools, "cost": {"currency": "USD", "total_cost": 0.02}}
    reply = await reply_to("openai", Raw({"output": [*items, answer], "usage": usage}))
    assert (reply.searched, reply.usage.searches, reply.cost) == (True, searches, 0.02)
    assert [source.url for source in reply.sources] == [PAGE["url"]] * len(items)
