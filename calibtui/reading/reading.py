"""What the reader saw in one reply."""

from enum import StrEnum

from calibtui.frozen import frozen
from calibtui.method.kinds import Answer


class Bound(StrEnum):
    LOWER = "lower"
    UPPER = "upper"


@frozen
class Reading:
    """With no value, no text and no refusal, the reply is unreadable."""

    value: float | None = None
    """In the unit asked for where it converts, else as stated. A range gives its midpoint."""
    unit: str | None = None
    low: float | None = None
    high: float | None = None
    text: str | None = None
    """An answer that is no number: an ISO date, a part number, or a short phrase."""
    confidence: float | None = None
    declined: bool = False
    span: tuple[int, int] | None = None
    """Where the answer or the refusal stands in the raw reply."""
    doubt: str | None = None
    """One sentence on why the reader is unsure, or why it read nothing."""
    bound: Bound | None = None
    """Set where the reply gives the value only as a limit, as in "more than 100"."""

    @property
    def answer(self) -> Answer | None:
        return self.text if self.value is None else self.value
