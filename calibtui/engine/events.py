"""What a run tells whoever is watching it."""

from collections.abc import Callable

from calibtui.frozen import frozen
from calibtui.providers.interface import Progress
from calibtui.session.session import Session


@frozen
class Preparing:
    model: str
    progress: Progress


@frozen
class Started:
    """An attempt begins. Text from an earlier one is void."""

    position: int


@frozen
class Streamed:
    position: int
    text: str


@frozen
class Retrying:
    position: int
    seconds: float
    cause: str


@frozen
class Arrived:
    """Sent only after the reply has been saved."""

    position: int
    session: Session


@frozen
class Unsaved:
    """The session could not be saved, and the run goes on."""

    cause: str


@frozen
class Rereading:
    """News of the second reading, with the session as it then stands."""

    session: Session
    news: str


Event = Preparing | Started | Streamed | Retrying | Arrived | Unsaved | Rereading
Listener = Callable[[Event], None]


def ignore(_: Event) -> None:
    pass
