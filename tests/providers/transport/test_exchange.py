import itertools
import threading

import pytest

from calibtui.providers.interface import Fault
from calibtui.providers.transport import exchange
from tests.fakes.server import Raw
from tests.providers.calling import error_from, reply_to, sse


def chunk(text):
    return {"choices": [{"delta": {"content": text}}]}


def paced(chunks, seconds):
    """A slow server."""
    for piece in chunks:
        yield piece
        threading.Event().wait(seconds)


async def test_slow_reply_outlasts_every_timeout_while_text_arrives(monkeypatch):
    monkeypatch.setattr(exchange, "KEEP_ALIVE_SILENCES", 1)
    chunks = [sse(chunk("1")).body] * 30 + [sse("[DONE]").body]
    reply = await reply_to("compatible", Raw(paced(chunks, 0.05)), silence=1)
    assert reply.text == "1" * 30


@pytest.mark.parametrize(
    "keep_alive", [b": waiting\n\n", b" ", b"event: ping\ndata: ping\n\n", sse(chunk("")).body]
)
async def test_endless_keep_alives_are_given_up(keep_alive, monkeypatch):
    monkeypatch.setattr(exchange, "KEEP_ALIVE_SILENCES", 0.02)
    error = await error_from("compatible", Raw(paced(itertools.repeat(keep_alive), 0.01)))
    assert error.fault is Fault.PASSING
    assert "kept the line open" in str(error)


@pytest.mark.parametrize(
    ("piece", "words"),
    [(b"x" * 2**16, "over 1 MB"), (sse(chunk("x " * 2**14)).body, "in a loop")],
    ids=["one line", "text"],
)
async def test_endless_reply_is_given_up(piece, words, monkeypatch):
    monkeypatch.setattr(exchange, "STREAM_BYTES", 2**20)
    error = await error_from("compatible", Raw(itertools.repeat(piece)))
    assert error.fault is Fault.FINAL
    assert words in str(error)


@pytest.mark.parametrize("piece", [b"x" * 2**16, b"x"], ids=["flood", "drip"])
async def test_endless_error_body_keeps_its_status(piece, monkeypatch):
    monkeypatch.setattr(exchange, "ERROR_SECONDS", 0.2)
    error = await error_from("compatible", Raw(paced(itertools.repeat(piece), 0.01), 429))
    assert error.fault is Fault.RATE_LIMIT
    assert len(str(error)) < 400


async def test_reply_does_not_wait_for_the_connection_to_close():
    chunks = itertools.chain([sse(chunk("284"), "[DONE]").body], itertools.repeat(b"junk"))
    assert (await reply_to("compatible", Raw(paced(chunks, 0.01)))).text == "284"


@pytest.mark.parametrize(
    "body",
    [
        b'data:{"choices":[{"delta":{"content":"284"}}]}\ndata:[DONE]',
        b'id: 1\ndata: {"choices":\ndata: [{"delta":{"content":"284"}}]}\n\ndata:\n\ndata: [DONE]',
        b'\n  \n{\n "choices": [\n  {"message": {"content": "284"}}\n ]\n}',
    ],
)
async def test_framing_is_read_from_the_body_not_its_label(body):
    reply = await reply_to("compatible", Raw(body, headers={"Content-Type": "text/plain"}))
    assert reply.text == "284"


@pytest.mark.parametrize(
    "ending",
    [
        b"event: error\ndata: boom\n\n",
        b'error: {"message": "boom"}\n\n',
        b'{"error": "boom"}\n',
        b'data: {"choices": [{"error": {"message": "boom"}}]}\n\n',
    ],
)
async def test_error_in_any_framing_spoils_the_reply(ending):
    error = await error_from("compatible", Raw(sse(chunk("28")).body + ending + b"data: [DONE]"))
    assert error.fault is Fault.PASSING
    assert "boom" in str(error)


@pytest.mark.parametrize("body", [b"", b"284", b"{}", b"[" * 100_000, b"\xff\xfe\x00"], ids=len)
async def test_body_that_is_no_reply_says_to_check_the_base_url(body):
    assert "check the base URL" in str(await error_from("compatible", Raw(body)))


@pytest.mark.parametrize(
    "header", ["X-OpenRouter-Cache-Status", "Helicone-Cache", "x-portkey-cache-status", "X-Cache"]
)
async def test_cache_hit_is_not_a_fresh_reply(header):
    body = sse(chunk("284"), "[DONE]").body
    assert "cache" in str(await error_from("openrouter", Raw(body, headers={header: "HIT"})))
    assert (await reply_to("openrouter", Raw(body, headers={header: "MISS"}))).text == "284"
