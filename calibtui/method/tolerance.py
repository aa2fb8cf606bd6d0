"""How close two quantities must be to agree."""

import math
import re
from dataclasses import dataclass

from calibtui.errors import InputError

# Without slack, 102 would miss 100 ± 2% at some scales and not at others.
_ROUNDING = 1e-9
_WRITTEN = re.compile(
    r"(?:±|\+/?-)?\s*+((?:\d*+\.)?\d++(?:e[-+]?\d++)?|\d++,\d{1,2})\s*+(%?)", re.I
)


@dataclass(frozen=True)
class Tolerance:
    amount: float = 0.02
    relative: bool = True

    def margin(self, reference: float) -> float:
        """How far from `reference` a value may lie, in its own unit."""
        return self.amount * abs(reference) if self.relative else self.amount

    def admits(self, value: float, reference: float) -> bool:
        margin = self.margin(reference)
        return abs(value - reference) <= margin * (1 + _ROUNDING) + 4 * math.ulp(reference)

    def share_of(self, reference: float) -> float:
        """The tolerance as a fraction of `reference`; the strictest, 0, where that is zero."""
        if self.relative:
            return self.amount
        return self.amount / abs(reference) if reference else 0.0

    def __str__(self) -> str:
        return f"{self.amount * 100:g}%" if self.relative else f"{self.amount:g}"


DEFAULT_TOLERANCE = Tolerance()


def parse_tolerance(text: str) -> Tolerance:
    """`2%` is relative, and `0.5` is in the answer's unit."""
    match = _WRITTEN.fullmatch(text.strip())
    amount = float(match[1].replace(",", ".")) if match else math.nan
    if not match or not math.isfinite(amount):
        raise InputError(
            f"The tolerance {text.strip()[:40]!r} is not a size. "
            "Write a share such as 2%, or an amount in the answer's unit such as 0.5.",
            "tolerance",
        )
    if not match[2]:
        return Tolerance(amount, relative=False)
    if amount >= 100:
        raise InputError(
            "A tolerance of 100% or more lets even zero agree. Give a smaller one, such as 10%.",
            "tolerance",
        )
    return Tolerance(amount / 100)
