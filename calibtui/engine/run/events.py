"""What a run tells whoever is watching it, and the state of each call that follows from that."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from calibtui.providers.interface import Progress
from calibtui.session.session import Session


@dataclass(frozen=True)
class Preparing:
    model: str
    progress: Progress


@dataclass(frozen=True)
class Started:
    """An attempt begins. Text from an earlier one is void."""

    position: int


@dataclass(frozen=True)
class Streamed:
    position: int
    text: str


@dataclass(frozen=True)
class Retrying:
    position: int
    seconds: float
    cause: str


@dataclass(frozen=True)
class Arrived:
    """Sent only after the reply has been saved."""

    position: int
    session: Session


@dataclass(frozen=True)
class Unsaved:
    """The session could not be saved, and the run goes on."""

    cause: str


@dataclass(frozen=True)
class Rereading:
    """News of the second reading, with the session as it then stands."""

    session: Session
    news: str


Event = Preparing | Started | Streamed | Retrying | Arrived | Unsaved | Rereading
Listener = Callable[[Event], None]


def ignore(_: Event) -> None:
    pass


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


class RunState:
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
