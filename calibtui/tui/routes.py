"""The messages with which a screen asks the app to show another."""

from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

from textual.message import Message

from calibtui.errors import CalibtuiError

if TYPE_CHECKING:
    from calibtui.session.session import Session


class Step(Enum):
    QUESTION = "Question"
    PROBES = "Probes"
    REVIEW = "Review"
    RUN = "Run"
    VERDICT = "Verdict"


@dataclass(eq=False, repr=False)
class ToQuestion(Message):
    problem: CalibtuiError | None = None


class ToProbes(Message):
    pass


@dataclass(eq=False, repr=False)
class ToReview(Message):
    session: "Session"
    before: "Session | None" = None
    """The session as it stands, where this run would add to one."""


@dataclass(eq=False, repr=False)
class ToRun(Message):
    session: "Session"
    before: "Session | None" = None


@dataclass(eq=False, repr=False)
class ToPaste(Message):
    session: "Session"


@dataclass(eq=False, repr=False)
class ToVerdict(Message):
    session: "Session"
    problem: CalibtuiError | None = None
    over_history: bool = False


class Back(Message):
    """Leave this screen for the one beneath it, or else for the question."""
