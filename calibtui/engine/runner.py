"""Makes a session's missing calls, all at once, and saves each reply as it arrives."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import AsyncExitStack, nullcontext, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from calibtui.engine import costs
from calibtui.engine.budget import Budget, OverBudgetError
from calibtui.engine.events import Arrived, Listener, Preparing, ignore
from calibtui.engine.models import connect, own_model
from calibtui.engine.recorder import Recorder
from calibtui.engine.rehearsal import Rehearser, rehearse
from calibtui.engine.retrying import Line, Patience
from calibtui.errors import CalibtuiError
from calibtui.providers.gemini_terms import RETENTION_DAYS
from calibtui.providers.interface import Provider, Request
from calibtui.session.model import PASTE, Model
from calibtui.session.plan import Call
from calibtui.session.reply import Reply
from calibtui.session.session import Session
from calibtui.store.locations import calibrations_folder
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import Settings

_SENDING_SECONDS = 0.3
"""Until the calls are away, loading anything else would only hold them up."""


class Runner:
    """Keeps its connections until it is closed, so that many sessions can share them."""

    def __init__(
        self,
        settings: Settings,
        store: SessionStore | None,
        *,
        patience: Patience | None = None,
        connect: Callable[[Model, Settings], Provider] = connect,
        rehearser: Rehearser | None = None,
    ) -> None:
        self._settings = settings
        self.store = store
        self._patience = patience or Patience()
        self._connect = connect
        self._rehearser, self._has_rehearsed = rehearser, False
        self._lines: dict[Model, Line] = {}
        self._opening = asyncio.Lock()
        self._closing = AsyncExitStack()

    async def __aenter__(self) -> "Runner":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._closing.aclose()

    async def run(
        self, session: Session, listener: Listener = ignore, budget: Budget | None = None
    ) -> Session:
        """The session with its verdict; or without, where pasted replies are still to come.

        Cancelling keeps what has arrived, and so does any error. `budget` is for a limit that
        several sessions share, in place of the plan's own.
        """
        with self.store.lock(session.id) if self.store else nullcontext():
            stored = (
                self.store.load(session.id) if self.store and self.store.has(session.id) else None
            )
            recorder = Recorder(_with_stored_replies(session, stored), self.store, listener)
            if recorder.session.finished and not recorder.session.missing_calls:
                return recorder.session
            _check_own_calibrations(session)
            try:
                await self._make_calls(recorder, listener, budget or _own_budget(recorder.session))
            except (CalibtuiError, asyncio.CancelledError):
                # A mistyped second model must not cost a session its verdict for good.
                if stored and stored.finished and recorder.session.replies == stored.replies:
                    recorder.keep(stored)
                raise
            session = recorder.session
            if len(session.replies) < len(session.calls):
                return session
            _check_any_succeeded(session)
            from calibtui.engine.assessing import conclude

            recorder.keep(await asyncio.to_thread(conclude, session))
            return recorder.session

    async def ask(self, model: Model, prompt: str, listener: Listener = ignore) -> Reply:
        """One call outside any session's repeats and probes, with search off."""
        model = own_model(model, self._settings)
        line = await self._line(model, listener)
        return self._priced(model, await line.call(Request(prompt), 0, listener))

    async def _make_calls(
        self, recorder: Recorder, listener: Listener, budget: Budget | None
    ) -> None:
        session = recorder.session
        calls = [
            each for each in session.missing_calls if session.model(each.model).provider != PASTE
        ]
        models = [session.model(label) for label in dict.fromkeys(call.model for call in calls)]
        lines = {model.label: await self._line(model, listener) for model in models}
        recorder.begin()

        async def make(call: Call) -> None:
            model = own_model(session.model(call.model), self._settings)
            reply = await self._call(lines[call.model], model, call, listener, budget)
            recorder.add_reply(call.position, _with_expiry(model, reply))
            listener(Arrived(call.position, recorder.session))

        rehearsal = asyncio.ensure_future(self._rehearse(session))
        try:
            await _together(map(make, calls))
        finally:
            rehearsal.cancel()

    async def _call(
        self, line: Line, model: Model, call: Call, listener: Listener, budget: Budget | None
    ) -> Reply:
        request = Request(call.prompt, call.search, self._settings.max_searches)
        if budget is None:
            return self._priced(model, await line.call(request, call.position, listener))
        sort = (call.model, call.probe is None)
        estimate = await asyncio.to_thread(
            costs.estimate, model, call.prompt, call.search, self._settings
        )
        async with budget.admit(sort, estimate):
            reply = self._priced(model, await line.call(request, call.position, listener))
            if reply.cost is not None or reply.was_billed:
                budget.charge(sort, reply.cost)
            return reply

    def _priced(self, model: Model, reply: Reply) -> Reply:
        # No waiting here: a cancel between a reply's arrival and its saving would lose it.
        return replace(reply, cost=costs.cost_of(model, reply, self._settings))

    async def _line(self, model: Model, listener: Listener) -> Line:
        async with self._opening:
            if model not in self._lines:
                provider = await asyncio.to_thread(self._connect, model, self._settings)
                self._closing.push_async_callback(provider.aclose)
                await provider.prepare(lambda progress: listener(Preparing(model.label, progress)))
                self._lines[model] = Line(provider, self._patience)
            return self._lines[model]

    async def _rehearse(self, session: Session) -> None:
        await asyncio.sleep(_SENDING_SECONDS)
        if not self._has_rehearsed:
            self._has_rehearsed = True
            await asyncio.to_thread(rehearse, session, self._settings, self._rehearser)


def _with_stored_replies(session: Session, stored: Session | None) -> Session:
    """Another process may have bought some since this one loaded the session."""
    if stored is None:
        return session
    if stored.calls[: len(session.calls)] != session.calls[: len(stored.calls)]:
        raise CalibtuiError(
            f"Another calibtui has added to session {session.id}. Open it again, and retry."
        )
    if len(stored.missing_calls) > len(session.missing_calls) and session.calls == stored.calls:
        # An earlier run could not save all that it got.
        return session
    if len(stored.calls) < len(session.calls):
        return replace(stored, plan=session.plan, calls=session.calls, finished=False)
    return replace(stored, plan=session.plan) if stored.calls == session.calls else stored


def _with_expiry(model: Model, reply: Reply) -> Reply:
    if model.provider != "gemini" or not reply.searched:
        return reply
    # The day of arrival is the first of those allowed.
    last_day = datetime.now(UTC).date() + timedelta(days=RETENTION_DAYS - 1)
    return replace(reply, keep_until=last_day)


def _own_budget(session: Session) -> Budget | None:
    if session.plan.max_cost is None:
        return None
    return Budget(session.plan.max_cost, session.known_cost)


def _check_own_calibrations(session: Session) -> None:
    """A damaged one stops the run before anything is paid for. Most users have none to load."""
    with suppress(OSError):
        if not calibrations_folder().exists():
            return
    from calibtui.store.calibrations import calibration_for

    for model in session.plan.models:
        calibration_for(model.label)


def _check_any_succeeded(session: Session) -> None:
    failures = [reply.failure for reply in session.replies.values()]
    if all(failures):
        raise CalibtuiError(f"No call succeeded. {failures[0]}")


async def _together(jobs: Iterable[Awaitable[None]]) -> None:
    """The first error stops the rest, but for the budget's: calls under way are paid for."""
    tasks = [asyncio.ensure_future(job) for job in jobs]
    over_budget = None
    try:
        for next_done in asyncio.as_completed(tasks):
            try:
                await next_done
            except OverBudgetError as error:
                over_budget = error
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    if over_budget:
        raise over_budget
