"""A place where a reply names a number, a date or a code. One of them may be its answer."""

from dataclasses import dataclass
from enum import Enum, auto


class Form(Enum):
    NUMBER = auto()
    ORDINAL = auto()
    SCORE = auto()
    """Two numbers that are no range, such as 38–35. The value is the first."""
    DATE = auto()
    """The value is its year, if it has one."""
    CODE = auto()


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    value: float | None
    form: Form = Form.NUMBER
    unit: str | None = None
    low: float | None = None
    high: float | None = None
    text: str | None = None
    scale: int = 1
    fraction: bool = False
    yearlike: bool = False
    """Four bare digits that could be a year, or a span of such."""
    doubt: str | None = None
