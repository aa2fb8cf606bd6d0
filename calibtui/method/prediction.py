"""What a calibration is asked, and what it answers."""

from dataclasses import dataclass
from typing import NamedTuple

from calibtui.method.kinds import Answer, Basis, Kind
from calibtui.method.tolerance import Tolerance


class Sort(NamedTuple):
    """Runs of one sort share a record."""

    basis: Basis
    kind: Kind
    two_sided: bool = False
    panel: bool = False
    """Several vendors answered."""

    def __str__(self) -> str:
        kind = "yes-or-no" if self.two_sided else self.kind
        return f"{self.basis} {kind}{' panel' if self.panel else ''}"


@dataclass(frozen=True)
class Run:
    """The repeats of one question, by one model or by several."""

    kind: Kind
    basis: Basis
    tolerance: Tolerance
    answers: tuple[Answer, ...]
    against: int = 0
    """Repeats that count against agreement: refusals, and answers in another dimension."""
    missing: int = 0
    """Repeats that failed or could not be read."""
    vendors: tuple[str, ...] = ()
    """Of each answer, then each repeat against, then each missing. Empty for one model."""
    two_sided: bool = False

    @property
    def counted_vendors(self) -> tuple[str, ...]:
        """Of each answer, and then each repeat against."""
        counted = len(self.answers) + self.against
        return self.vendors[:counted] or ("",) * counted

    @property
    def sort(self) -> Sort:
        return Sort(self.basis, self.kind, self.two_sided, len(set(self.counted_vendors)) > 1)


@dataclass(frozen=True)
class Line:
    """Mean accuracy on stability, each clipped to 0 to 1."""

    intercept: float
    slope: float

    def at(self, stability: float) -> float:
        return min(1.0, max(0.0, self.intercept + self.slope * min(1.0, max(0.0, stability))))


@dataclass(frozen=True)
class Prediction:
    """0 ≤ floor ≤ predicted_accuracy ≤ ceiling, or all three are None."""

    chance: float
    predicted_accuracy: float | None
    floor: float | None
    ceiling: float | None
    line: Line
    cases: int
    """How many recorded cases are comparable: same sort of run, and band of agreement."""
    notes: tuple[str, ...] = ()
    """Sentences on what was borrowed or capped for this run."""
    with_next_vendor: float | None = None
    """The chance if one more vendor were asked and agreed, where that would be higher."""
