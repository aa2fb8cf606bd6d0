"""A verdict as it was given."""

from datetime import datetime

from calibtui.frozen import frozen
from calibtui.method.assessment import Assessment
from calibtui.reading.reading import Reading


@frozen
class Result:
    given_at: datetime
    assessment: Assessment
    readings: dict[int, Reading]
    """The reader's own, by call position, before any correction."""
