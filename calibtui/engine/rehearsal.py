"""Goes through a verdict's steps while the models think, so that the real one loads nothing."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from calibtui.engine import costs
from calibtui.errors import CalibtuiError
from calibtui.session.reply import Reply
from calibtui.session.session import Session
from calibtui.store.settings import Settings

Rehearser = Callable[[Session], object]
"""Takes a finished session of dummy replies, which it must neither show nor keep."""

_DUMMY_REPEAT = Reply("It is about **1,200**, or 2 × 600.\n\nAnswer: 1200\nConfidence: 90%")
_DUMMY_PROBE = Reply("It was 12.")


def rehearse(session: Session, settings: Settings, rehearser: Rehearser | None) -> None:
    from calibtui.engine.assessing import conclude

    dummies = {
        call.position: _DUMMY_REPEAT if call.probe is None else _DUMMY_PROBE
        for call in session.calls
    }
    # The real verdict will meet any such error again, and report it.
    with suppress(CalibtuiError):
        finished = conclude(replace(session, replies=dummies))
        for model in session.plan.models:
            costs.preload(model, settings)
        if rehearser:
            rehearser(finished)
