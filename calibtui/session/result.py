"""A verdict as it was given."""

from dataclasses import dataclass
from datetime import datetime

from calibtui.method.assessment import Assessment
from calibtui.reading.reading import Reading


@dataclass(frozen=True)
class Result:
    given_at: datetime
    assessment: Assessment
    readings: dict[int, Reading]
    """The reader's own, by call position, before any correction."""
