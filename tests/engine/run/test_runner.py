import asyncio
import threading
from dataclasses import replace

import pytest

from calibtui.engine.revise import widening
from calibtui.engine.run.events import Arrived, Phase, Retrying, RunState, Started, Streamed, ignore
from calibtui.engine.run.retrying import RetryPolicy
from calibtui.engine.run.runner import Runner
from calibtui.errors import CalibtuiError
from calibtui.session.reply import Reply
from calibtui.store.calibrations import calibration_file
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import Settings
from tests.commands import QUICK, TYPICAL, WAIT, scripted
from tests.fakes.server import BREAKS, FakeServer, Turn
from tests.replied import PROBE, planned


def session_at(server, **fields):
    return planned(models=("compatible:fake",), base_url=server.base_url, **fields)


async def run(session, listener=ignore, retry_policy=QUICK, settings=None):
    with SessionStore() as store:
        async with Runner(settings or Settings(), store, retry_policy=retry_policy) as runner:
            return await runner.run(session, listener)


def stored(session):
    with SessionStore() as store:
        return store.load(session.id)


async def test_every_call_is_under_way_at_once():
    everyone = threading.Barrier(10, timeout=WAIT)
    with FakeServer("compatible", lambda request: f"{everyone.wait() + 1} hours") as server:
        session = await run(session_at(server, probes=("In {2021..2025}?",)))
    assert len({reply.text for reply in session.replies.values()}) == 10


async def test_each_reply_is_saved_before_it_is_shown():
    was_saved = []

    def listen(event):
        if isinstance(event, Arrived):
            was_saved.append(event.position in stored(event.session).replies)

    with FakeServer("compatible", scripted()) as server:
        session = await run(session_at(server), listen)
    assert was_saved == [True] * 5
    assert stored(session) == session


@pytest.mark.parametrize("fault", [*BREAKS, "server_error", "rate_limit"])
async def test_passing_fault_is_retried_and_half_a_stream_is_never_read(fault):
    script = scripted(Turn("284,000,000 hours", fault=fault), TYPICAL)
    settings = Settings(silence=0.3) if fault == "stall" else None
    with FakeServer("compatible", script) as server:
        session = await run(session_at(server), settings=settings)
    assert [reply.text for reply in session.replies.values()] == [TYPICAL] * 5
    assert len(server.requests) >= 6


@pytest.mark.parametrize(
    ("turn", "tries"),
    [
        (Turn(fault="server_error"), 5),
        (Turn(fault="bad_request"), 1),
        (Turn(fault="blocked"), 1),
        (Turn(fault="empty"), 1),
        (Turn(fault="rate_limit", retry_after=3600), 1),
    ],
)
async def test_gate_that_cannot_be_asked_is_failed_and_never_refused(turn, tries):
    with FakeServer("compatible", scripted(probe=turn)) as server:
        session = await run(session_at(server, probes=(PROBE,)))
    assert session.assessment.flags[0] == "probe_void"
    assert len(server.requests) == 5 + tries


async def waits_after(turn, count, retry_policy):
    """The first waits that a run announces. It is cancelled before any of them ends."""
    waits = []

    def listen(event):
        if isinstance(event, Retrying):
            waits.append(event.seconds)
            if len(waits) == count:
                task.cancel()

    everyone = threading.Barrier(5, timeout=WAIT)
    with FakeServer("compatible", lambda request: (everyone.wait(), turn)[1]) as server:
        task = asyncio.create_task(run(session_at(server), listen, retry_policy))
        with pytest.raises(asyncio.CancelledError):
            await task
    return waits


async def test_retry_after_is_honoured_with_jitter():
    waits = await waits_after(Turn(fault="server_error", retry_after=90), 5, RetryPolicy())
    assert all(89.9 < wait < 90.6 for wait in waits)
    assert len({round(wait, 3) for wait in waits}) > 1


async def test_calls_start_one_by_one_after_a_429():
    retry_policy = RetryPolicy(first_wait=100)
    limited = await waits_after(Turn(fault="rate_limit"), 5, retry_policy)
    broken = await waits_after(Turn(fault="server_error"), 5, retry_policy)
    assert max(broken) <= 150 < 190 < max(limited)


async def test_cancelling_keeps_what_has_arrived_and_resuming_buys_the_rest():
    script = scripted(TYPICAL, TYPICAL, *[Turn(TYPICAL, hold=threading.Event())] * 3, TYPICAL)
    with FakeServer("compatible", script) as server:
        board = RunState(session_at(server))

        def listen(event):
            board(event)
            phases = [state.phase for state in board.calls.values()]
            if (phases.count(Phase.DONE), phases.count(Phase.STREAMING)) == (2, 3):
                task.cancel()

        task = asyncio.create_task(run(board.session, listen))
        with pytest.raises(asyncio.CancelledError):
            await task
        assert len(stored(board.session).replies) == 2
        # From a copy that is out of date, as a second process would hold.
        finished = await run(replace(board.session, replies={}))
    assert (finished.finished, len(server.requests)) == (True, 8)


async def test_two_different_additions_to_one_session_do_not_mix():
    with FakeServer("compatible", scripted()) as server:
        session = await run(session_at(server))
        await run(widening.with_more_repeats(session, 1))
        with pytest.raises(CalibtuiError, match="Another calibtui"):
            await run(widening.with_probe(session, PROBE))


def test_board_follows_a_call_through_a_retry():
    session = planned().with_reply(1, Reply("284", seconds=2))
    board, seen = RunState(session), []
    failed = session.with_reply(0, Reply(failure="Down."))
    for event in (
        Started(0),
        Streamed(0, "28"),
        Retrying(0, 60, "Reset."),
        Started(0),
        Arrived(0, failed),
    ):
        board(event)
        seen.append((board.calls[0].phase, board.calls[0].text))
    assert seen == [
        ("waiting", ""),
        ("streaming", "28"),
        ("retrying", "Reset."),
        ("waiting", ""),
        ("failed", "Down."),
    ]
    assert (board.ended, board.calls[1].seconds()) == (2, 2)


async def test_damaged_calibration_stops_the_run_before_any_call():
    path = calibration_file("compatible:fake")
    path.parent.mkdir(parents=True)
    path.write_text("{")
    with (
        FakeServer("compatible", scripted()) as server,
        pytest.raises(CalibtuiError, match=r"calibration .* is damaged"),
    ):
        await run(session_at(server))
    assert not server.requests
