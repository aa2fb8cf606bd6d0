"""What `ask` and `resume` share: run the missing calls, and report however that ends."""

import argparse
import asyncio
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from calibtui.cli.output import notice
from calibtui.cli.progress import RunProgress
from calibtui.engine.plan.preview import mark_notices_given, notices
from calibtui.engine.revise.second_reading import Forced, most_calls, run_and_reread
from calibtui.engine.run.budget import OverBudgetError
from calibtui.engine.run.runner import Runner, drop_advice
from calibtui.errors import CalibtuiError
from calibtui.method.phrases import counted
from calibtui.session.session import Session
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import Settings

_Result = TypeVar("_Result")


def run_session(
    session: Session, settings: Settings, store: SessionStore, args: argparse.Namespace
) -> int:
    _announce(session, settings)
    progress = RunProgress(session)
    try:
        session = until_stopped(_run(session, settings, store, progress, args))
    except (CalibtuiError, KeyboardInterrupt) as stop:
        if isinstance(stop, OverBudgetError):
            _print(progress.session, args)
        # A closed terminal may be the very reason for the stop.
        with suppress(OSError):
            _say_what_is_kept(progress, store)
        raise
    code = _print(session, args)
    if progress.is_unsaved:
        _rescue(session)
    if not session.finished:
        notice(f"To paste the other replies, run calibtui and open {session.id} in History.")
        return code
    for label in session.silent_models:
        notice(f"{label} has given no usable reply. {drop_advice(session, label)}")
    return code


def until_stopped(work: Coroutine[Any, Any, _Result]) -> _Result:
    """Runs it, taking a closed terminal or a request to end as it takes Ctrl+C."""

    async def stoppable() -> _Result:
        task = asyncio.ensure_future(work)
        if sys.platform != "win32":
            for number in (signal.SIGHUP, signal.SIGTERM):
                # Under nohup, a closed terminal is meant to change nothing.
                if signal.getsignal(number) is not signal.SIG_IGN:
                    asyncio.get_running_loop().add_signal_handler(number, task.cancel)
        return await task

    try:
        return asyncio.run(stoppable())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None


async def _run(
    session: Session,
    settings: Settings,
    store: SessionStore,
    progress: RunProgress,
    args: argparse.Namespace,
) -> Session:
    async with Runner(settings, store) as runner:
        return await run_and_reread(runner, session, progress, Forced(args.extract, args.judge))


def _announce(session: Session, settings: Settings) -> None:
    calls = session.missing_calls
    if not calls:
        return
    for text in notices(session, settings):
        notice(text)
    mark_notices_given(session, settings)
    models = ", ".join(dict.fromkeys(call.model for call in calls))
    more = f", and up to {most} more if a reply is unclear" if (most := most_calls(session)) else ""
    notice(f"Session {session.id}: {counted(len(calls), 'call')} to {models}{more}.")


def _print(session: Session, args: argparse.Namespace) -> int:
    from calibtui.cli.results import print_session

    return print_session(session, as_json=args.json)


def _say_what_is_kept(progress: RunProgress, store: SessionStore) -> None:
    session = progress.session
    kept = len(session.calls) - len(session.missing_calls)
    if kept and progress.is_unsaved:
        _rescue(session)
    elif kept and store.has(session.id) and store.load(session.id).finished:
        notice(f"Session {session.id} keeps its verdict.")
    elif kept:
        notice(
            f"Kept {kept} of {len(session.calls)} replies. To go on: calibtui resume {session.id}"
        )


def _rescue(session: Session) -> None:
    from calibtui.store.exports import rescue

    try:
        path = rescue(session)
    except CalibtuiError as error:
        notice(f"No copy could be kept elsewhere. {error}")
    else:
        notice(f"The session is exported to {path}. To keep it, run: calibtui import {path}")
