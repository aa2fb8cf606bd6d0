"""All that a verdict on one model rests on, once its replies have been read."""

from enum import StrEnum

from calibtui.frozen import frozen
from calibtui.method.kinds import Answer, Basis, Kind
from calibtui.method.probes import ProbeResult
from calibtui.method.roles import Role
from calibtui.method.tolerance import Tolerance


class Status(StrEnum):
    ANSWERED = "answered"
    DECLINED = "declined"
    OTHER_UNIT = "other_unit"
    """A number in a unit that cannot be converted to the others'."""
    UNREADABLE = "unreadable"
    FAILED = "failed"


class Search(StrEnum):
    OFFERED = "offered"
    OFF = "off"
    UNAVAILABLE = "unavailable"
    UNKNOWN = "unknown"


@frozen
class Repeat:
    status: Status
    answer: Answer | None = None
    """In the shared unit. Text answers that mean the same have the same wording."""
    confidence: float | None = None
    spread: float | None = None
    """The width of the range, where the reply gave one."""
    searched: bool = False
    truncated: bool = False
    unsure: bool = False
    wording: int = 0
    sites: tuple[str, ...] = ()
    open_ended: bool = False
    """The reply gave only a bound, such as "more than 100"."""


@frozen
class Evidence:
    model: str
    kind: Kind
    basis: Basis
    tolerance: Tolerance
    repeats: tuple[Repeat, ...]
    probes: tuple[ProbeResult, ...] = ()
    unit: str | None = None
    claim: Answer | None = None
    search: Search = Search.UNKNOWN
    search_results: int | None = None
    identical_replies: bool = False

    @property
    def answered(self) -> list[Repeat]:
        return [repeat for repeat in self.repeats if repeat.status is Status.ANSWERED]

    @property
    def answers(self) -> tuple[Answer, ...]:
        return tuple(repeat.answer for repeat in self.answered if repeat.answer is not None)

    @property
    def gates(self) -> list[ProbeResult]:
        return [result for result in self.probes if result.probe.role is Role.GATE]

    @property
    def against(self) -> int:
        """The repeats that give no comparable answer, yet count against agreement."""
        return self.count(Status.DECLINED, Status.OTHER_UNIT)

    @property
    def missing(self) -> int:
        return self.count(Status.UNREADABLE, Status.FAILED)

    @property
    def self_confidence(self) -> float | None:
        stated = [repeat.confidence for repeat in self.answered if repeat.confidence is not None]
        return sum(stated) / len(stated) if stated else None

    def count(self, *statuses: Status) -> int:
        return sum(repeat.status in statuses for repeat in self.repeats)

    def earns_researched(self) -> bool:
        """The source post's setting: most repeats really searched, and the gates passed."""
        searched = sum(repeat.searched for repeat in self.answered)
        gates_passed = bool(self.gates) and all(gate.outcome.passes for gate in self.gates)
        return gates_passed and searched > len(self.repeats) / 2
