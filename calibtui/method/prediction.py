"""What a calibration is asked, and what it answers."""

from dataclasses import dataclass

from calibtui.method.kinds import Answer, Basis, Kind
from calibtui.method.tolerance import Tolerance


@dataclass(frozen=True)
class Run:
    """One model's repeats of one question, of which at least three could be read."""

    kind: Kind
    basis: Basis
    tolerance: Tolerance
    answers: tuple[Answer, ...]
    against: int = 0
    """Repeats that count against agreement: refusals, and answers in another dimension."""
    missing: int = 0
    """Repeats that failed or could not be read."""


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
    """How many recorded cases are comparable: same basis, kind and band of agreement."""
    notes: tuple[str, ...] = ()
    """Sentences on what was borrowed or capped for this run."""
