"""A place where a reply names a number, a date or a code, and what can make it ambiguous.

A reply that offers "60 or 600" has pinned down neither, and some punctuation changes a number in
one trade's notation only.
"""

import math
import re
from dataclasses import dataclass, replace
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


_OR = re.compile(
    r"(?: (?!or )[a-z]+)? or "
    r"(?:(?:about|around|roughly|maybe|perhaps|possibly|even|else) |~)*",
    re.I,
)
_UNSURE_OR = re.compile(r",? or (?:maybe|perhaps|possibly) (?:(?:about|around|even) )?", re.I)
_SLASHED = re.compile(r"(\d+)/(\d\d+)")
# These are often written as fractions that are left unreduced.
_DIVIDED_UNITS = (None, "%", "inches", "hours", "minutes", "days", "years")


def with_alternatives(answer: Mention, mentions: list[Mention], text: str) -> Mention:
    """The answer, with a range that spans the values offered in its place."""
    if pair := _slashed_pair(answer, text):
        return pair
    offered = [
        other
        for other in mentions
        if _are_alternatives(answer, other, text) or _are_alternatives(other, answer, text)
    ]
    if not offered:
        return answer
    ends = [end for m in (answer, *offered) for end in (m.value, m.low, m.high) if end is not None]
    written = text[offered[0].start : offered[0].end]
    return replace(
        answer,
        unit=answer.unit or offered[-1].unit,
        low=min(ends),
        high=max(ends),
        doubt=f"The reply also offers {written}, which may be its answer.",
    )


def _slashed_pair(answer: Mention, text: str) -> Mention | None:
    """Nobody gives half a volt as "120/240 V": a fraction would be reduced, and shorter."""
    slashed = _SLASHED.match(text, answer.start)
    if not (slashed and answer.fraction) or answer.unit in _DIVIDED_UNITS:
        return None
    low, high = sorted(int(number) for number in slashed.groups())
    if math.gcd(low, high) == 1 and low < 100:
        return None
    doubt = f"{slashed[0]} was read as two values, and not as a fraction."
    return replace(answer, value=(low + high) / 2, low=low, high=high, fraction=False, doubt=doubt)


def _are_alternatives(first: Mention, second: Mention, text: str) -> bool:
    if not any(link.fullmatch(text, first.end, second.start) for link in (_OR, _UNSURE_OR)):
        return False
    if {first.form, second.form} != {Form.NUMBER} or first.value is None or second.value is None:
        return False
    # One size in another form is only restated: "0.25 or 25%", "1/3 or 0.33", "2 hours or 120 min".
    if first.fraction != second.fraction or _is_percentage_of(first, second):
        return False
    shares_unit = first.unit == second.unit or None in (first.unit, second.unit)
    return shares_unit and abs(first.value - second.value) > abs(second.value) / 20


def _is_percentage_of(first: Mention, second: Mention) -> bool:
    share, percentage = (second, first) if first.unit == "%" else (first, second)
    return percentage.unit == "%" and share.unit is None and abs(share.value or 0) <= 1


_MAY_BE_NEGATIVE = re.compile(
    r"\b(?:income|profit\w*|earnings|eps|ebit\w*|cash flows?|equity|npv|working capital"
    r"|net (?:assets|worth|present value)|(?:revenue|sales) growth|(?:operating|gross|net) margin"
    r"|(?:account|bank|trade) balance|budget variance)\b",
    re.I,
)
# After a noun or another number, a bracket only holds an aside.
_OPENS_AS_VALUE = re.compile(r"(?:^ *|[:=≈] *|\b(?:is|was|are|were|of) |[$€£¥] ?)\( ?\Z", re.M)
_CLOSES = re.compile(r" ?\)")
_COUNTS_ORDERS = re.compile(
    r"\b(?:ways|arrang\w+|permut\w+|order\w*|factorial|shuffl\w+|seat(?:ed|ings?)|anagrams?"
    r"|routes|tours|bijections?)\b|\d!",
    re.I,
)
_FACTORIAL = re.compile(r"(?:[3-9]|[1-9]\d{1,2})!(?!=)")


def as_notated(mention: Mention, text: str, question: str) -> Mention:
    """With a doubt where ($1,200) may be an accountant's loss, or 10! a factorial."""
    if mention.form is not Form.NUMBER or mention.value is None or mention.low is not None:
        return mention
    if mention.value > 0 and _MAY_BE_NEGATIVE.search(question) and _is_bracketed(mention, text):
        doubt = "The amount stands in brackets, which in accounts make it negative."
        return replace(mention, value=-mention.value, doubt=doubt)
    factorial = _FACTORIAL.match(text, mention.start)
    if factorial and _COUNTS_ORDERS.search(question):
        return replace(mention, doubt=f"{factorial[0]} may be a factorial. It was not worked out.")
    return mention


def _is_bracketed(mention: Mention, text: str) -> bool:
    opens = _OPENS_AS_VALUE.search(text, max(0, mention.start - 12), mention.start)
    return bool(opens and _CLOSES.match(text, mention.end) and not mention.yearlike)
