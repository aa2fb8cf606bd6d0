"""Whatever happens to a response on its way, it never becomes another answer or a traceback."""

import json
import random

import httpx
import pytest

from calibtui.providers.interface import Fault, ProviderError
from calibtui.providers.transport import exchange
from tests.fakes.dialect import encode
from tests.fakes.server import DIALECTS, Received, Turn
from tests.providers.calling import ask, provider_at

TURN = Turn("2840 é🏈 hours", searched=True, sources=("https://example.org/a",))
REQUEST = Received("", True, "m-1", {"stream_options": {"include_usage": True}}, {}, "")
ODD_VALUES = [None, True, -1, 1e308, 10**400, float("nan"), "", "\ud800", [], [None], {}, [[{}]]]


@pytest.fixture(params=DIALECTS)
async def rig(request, monkeypatch):
    """A dialect, and a function from chunks to the outcome. Sockets would be too slow here."""
    response = {}

    async def body():
        for chunk in response["chunks"]:
            yield chunk

    transport = httpx.MockTransport(lambda _: httpx.Response(response["status"], content=body()))
    monkeypatch.setattr(exchange, "open_client", lambda *_: httpx.AsyncClient(transport=transport))
    async with provider_at("http://127.0.0.1", request.param) as provider:

        async def outcome(*chunks, status=200):
            response.update(chunks=chunks, status=status)
            try:
                return await ask(provider, search=True)
            except ProviderError as error:
                return error

        yield DIALECTS[request.param], outcome


@pytest.mark.parametrize("streamed", [True, False])
async def test_any_cut_gives_the_whole_text_or_a_passing_fault(rig, streamed):
    dialect, outcome = rig
    frames = dialect.frames(TURN, REQUEST) if streamed else [encode(dialect.whole(TURN, REQUEST))]
    body = b"".join(frames)
    line_ends = {at + step for at, byte in enumerate(body) if byte == 10 for step in (-1, 0, 1)}
    cuts = line_ends | {0, len(body)} | set(random.Random(1).sample(range(len(body)), 60))
    results = [await outcome(body[:cut]) for cut in cuts]
    assert {getattr(result, "fault", None) or result.text for result in results} == {
        Fault.PASSING,
        TURN.text,
    }


@pytest.mark.parametrize("newline", [b"\n", b"\r\n", b"\r"])
async def test_packet_boundaries_and_line_endings_change_nothing(rig, newline):
    dialect, outcome = rig
    body = b"".join(dialect.frames(TURN, REQUEST))
    expected = await outcome(body)
    assert expected.text == TURN.text
    body, rng = b"\xef\xbb\xbf" + body.replace(b"\n", newline), random.Random(2)
    for _ in range(10):
        edges = [0, *sorted(rng.sample(range(len(body)), 150)), len(body)]
        assert await outcome(*map(body.__getitem__, map(slice, edges, edges[1:]))) == expected


def spoiled(value, rng):
    """A copy with one part, at any depth, replaced by a value of another type."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.1:
        return rng.choice(ODD_VALUES)
    copy = value.copy()
    at = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    copy[at] = spoiled(copy[at], rng)
    return copy


async def test_values_of_the_wrong_type_give_a_storable_reply_or_a_clear_error(rig):
    dialect, outcome = rig
    rng = random.Random(3)
    events = dialect.events(TURN, REQUEST)
    for _ in range(60):
        status, error = dialect.error(rng.choice(["rate_limit", "bad_key"]), "key", "m-1")
        stream = [json.dumps(e).encode() for e in events]
        at = rng.randrange(len(events))
        stream[at] = json.dumps(spoiled(events[at], rng)).encode()
        for result in (
            await outcome(*(b"data: %b\n\n" % line for line in stream), dialect.last_frame),
            await outcome(encode(spoiled(dialect.whole(TURN, REQUEST), rng))),
            await outcome(encode(spoiled(error, rng)), status=status),
        ):
            if isinstance(result, ProviderError):
                assert str(result).isprintable()
            else:
                assert bool(result.text.encode()) != bool(result.failure)
                assert all(0 <= (count or 0) < 2**63 for count in vars(result.usage).values())
