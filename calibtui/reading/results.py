"""What was read in one reply, and a ruling on whether two answers are the same."""

from dataclasses import dataclass
from enum import StrEnum

from calibtui.method.kinds import Answer, Kind
from calibtui.method.phrases import answer_words, rounded_words


class Bound(StrEnum):
    LOWER = "lower"
    UPPER = "upper"


@dataclass(frozen=True)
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
    rest: str = ""
    """All that the answer says besides its value and its unit."""
    written: str | None = None
    """An answer with a value, as it was written."""
    step: float | None = None
    """What the value's last stated digit is worth, in `unit`."""
    is_converted: bool = False
    """It was written in another unit."""

    @property
    def answer(self) -> Answer | None:
        return self.text if self.value is None else self.value

    @property
    def width(self) -> float:
        return 0.0 if self.low is None or self.high is None else abs(self.high - self.low)

    @property
    def words(self) -> str:
        """The whole answer as text. Empty where there is none."""
        if self.text or self.value is None:
            return self.text or ""
        return self.written or answer_words(self.value, Kind.EXACT, self.unit)

    @property
    def shown(self) -> str | None:
        """As written; and if converted, to the digits that it had. None for a file's number."""
        if self.written is None or self.value is None:
            return self.text
        if not self.is_converted:
            return self.written
        return f"{rounded_words(self.value, self.step, self.unit)} ({self.written})"


@dataclass(frozen=True)
class Judgement:
    """A model's or the user's ruling on whether two answers mean the same."""

    a: str
    b: str
    same: bool
    by_user: bool
