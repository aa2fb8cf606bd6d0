"""What a run tells whoever is watching it."""

from collections.abc import Callable
from dataclasses import dataclass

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


Event = Preparing | Started | Streamed | Retrying | Arrived | Unsaved
Listener = Callable[[Event], None]


def ignore(_: Event) -> None:
    pass
