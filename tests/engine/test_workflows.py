import asyncio
import itertools
import tempfile
import threading

import pytest

from calibtui.engine import workflows
from calibtui.engine.revise import widening
from calibtui.engine.revise.second_reading import Forced
from calibtui.engine.run.events import Arrived
from calibtui.errors import UnwritableError
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import Settings
from tests.commands import TYPICAL, WAIT
from tests.fakes.server import FakeServer, Turn
from tests.replied import planned


@pytest.fixture
def store():
    with SessionStore() as opened:
        yield opened


def session_at(server):
    return planned(models=("compatible:fake",), base_url=server.base_url)


async def cancelled_after(count, store):
    """The outcome of a run that is cancelled once that many replies have come."""
    order, release, arrivals = itertools.count(), threading.Event(), asyncio.Semaphore(0)

    def script(_):
        if next(order) >= count:
            release.wait(WAIT)
        return TYPICAL

    def listen(event):
        if isinstance(event, Arrived):
            arrivals.release()

    with FakeServer("compatible", script) as server:
        task = asyncio.create_task(workflows.run(session_at(server), Settings(), store, listen))
        for _ in range(count):
            await arrivals.acquire()
        task.cancel()
        outcome = await task
        release.set()
    return outcome


async def test_whole_run_has_a_verdict_and_nothing_to_add(store):
    with FakeServer("compatible", lambda _: TYPICAL) as server:
        outcome = await workflows.run(session_at(server), Settings(), store)
    assert outcome == workflows.Outcome(store.load(outcome.session.id))
    assert outcome.session.finished


async def test_cancelled_run_says_how_to_go_on_and_is_not_undone(store):
    outcome = await cancelled_after(2, store)
    session = outcome.session
    assert outcome.was_cancelled
    assert outcome.kept == f"Kept 2 of 5 replies. To go on: calibtui resume {session.id}"
    assert not workflows.undo_if_nothing_gained(outcome, None, store)
    assert store.load(session.id).usable_replies == 2


async def test_replies_that_the_history_refuses_are_exported(store, monkeypatch, tmp_path):
    def refuse(*_):
        raise UnwritableError("The disk is full.")

    monkeypatch.setattr(SessionStore, "save", refuse)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    outcome = await cancelled_after(2, store)
    (copy,) = tmp_path.glob("calibtui-*.json")
    assert outcome.unsaved == "The disk is full."
    assert outcome.kept.endswith(f"calibtui import {copy}")
    assert copy.read_text().count("Answer: 284") == 2


async def test_run_that_gained_nothing_can_be_undone(store):
    with FakeServer("compatible", lambda _: TYPICAL) as server:
        before = (await workflows.run(session_at(server), Settings(), store)).session
    with FakeServer("compatible", lambda _: Turn(fault="bad_key")) as server:
        widened = widening.with_model(before, "compatible:other", Settings(), server.base_url)
        addition = await workflows.run(widened, Settings(), store)
        fresh = await workflows.run(session_at(server), Settings(), store)
    assert addition.problem and fresh.problem and fresh.kept is None
    assert workflows.undo_if_nothing_gained(addition, before, store)
    assert workflows.undo_if_nothing_gained(fresh, None, store)
    assert store.load(before.id) == before and not store.has(fresh.session.id)


async def test_judge_sees_an_answer_that_was_just_extracted(store):
    order = itertools.count()

    def script(request):
        if "<reply>" in request.prompt:
            return "284 hours on the clock"
        if "<a>" in request.prompt:
            return "SAME"
        return TYPICAL if next(order) else "It is either 284 hours on the clock or 301 hours."

    with FakeServer("compatible", script) as server:
        forced = Forced.EXTRACT | Forced.JUDGE
        outcome = await workflows.run(session_at(server), Settings(), store, forced=forced)
    assert [aside.purpose for aside in outcome.session.asides] == ["extract", "judge"]
    assert store.load(outcome.session.id).assessment.models[0].consensus.agreement == 1
