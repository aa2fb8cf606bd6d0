"""The state of each call of a run, kept up from its events."""

import time
from dataclasses import dataclass
from enum import StrEnum

from calibtui.engine.events import (
    Arrived,
    Event,
    Preparing,
    Rereading,
    Retrying,
    Started,
    Streamed,
    Unsaved,
)
from calibtui.providers.interface import Progress
from calibtui.session.session import Session

_TAIL = 400


class Phase(StrEnum):
    WAITING = "waiting"
    STREAMING = "streaming"
    RETRYING = "retrying"
    DONE = "done"
    FAILED = "failed"


@dataclass
class CallState:
    phase: Phase = Phase.WAITING
    text: str = ""
    """The end of what has streamed so far, or the cause of a fault."""
    began: float | None = None
    took: float | None = None
    retry_at: float = 0.0

    def seconds(self) -> float | None:
        """How long it has taken so far; or, while retrying, how long there is to wait."""
        if self.phase is Phase.RETRYING:
            return max(0.0, self.retry_at - time.monotonic())
        if self.phase in (Phase.DONE, Phase.FAILED) or self.began is None:
            return self.took
        return time.monotonic() - self.began


class Board:
    def __init__(self, session: Session) -> None:
        self.session = session
        """With every reply that has arrived."""
        self.preparing: Progress | None = None
        self.unsaved: str | None = None
        self.calls = {call.position: CallState() for call in session.calls}
        for position, reply in session.replies.items():
            if not reply.failure:
                self.calls[position] = CallState(Phase.DONE, took=reply.seconds)

    @property
    def ended(self) -> int:
        return sum(state.phase in (Phase.DONE, Phase.FAILED) for state in self.calls.values())

    def __call__(self, event: Event) -> None:
        if isinstance(event, Unsaved):
            self.unsaved = event.cause
        elif isinstance(event, Rereading):
            self.session, self.preparing = event.session, Progress(event.news)
        elif isinstance(event, Preparing):
            self.preparing = event.progress
        else:
            self.preparing = None
            self._update(self.calls.setdefault(event.position, CallState()), event)

    def _update(self, state: CallState, event: Started | Streamed | Retrying | Arrived) -> None:
        if isinstance(event, Started):
            state.phase, state.text = Phase.WAITING, ""
            state.began = time.monotonic() if state.began is None else state.began
        elif isinstance(event, Streamed):
            state.phase, state.text = Phase.STREAMING, (state.text + event.text)[-_TAIL:]
        elif isinstance(event, Retrying):
            state.phase, state.text = Phase.RETRYING, event.cause
            state.retry_at = time.monotonic() + event.seconds
        else:
            self.session = event.session
            reply = event.session.replies[event.position]
            state.phase = Phase.FAILED if reply.failure else Phase.DONE
            state.text, state.took = reply.failure or "", reply.seconds
