"""Tells a bound, such as "more than 100", from a value: it is a range with one end open."""

import re

from calibtui.reading.results import Bound

# "Just over 100" is a value, rounded.
_ROUNDED = re.compile(
    r"\b(?:just|slightly|barely|marginally|a (?:little|bit|shade|touch)) \w+(?: than)? \Z", re.I
)
_BEFORE = {
    Bound.UPPER: re.compile(
        r"(?:\b(?:not? (?:more|greater|higher|larger|longer) than|at most|up to|under|below"
        r"|(?<!no )(?<!not )(?:less|fewer|lower|smaller|shorter) than) |(?<![-=<])[<≤]=? ?)\Z",
        re.I,
    ),
    Bound.LOWER: re.compile(
        r"(?:\b(?:at least|over|above|upwards? of|in excess of|exceed(?:s|ed|ing)?"
        r"|(?:more|greater|higher|larger|longer|not? (?:less|fewer)) than) "
        r"|(?:(?<=[:\w]) >|≥)=? ?)\Z",
        re.I,
    ),
}
_AFTER = {
    Bound.UPPER: re.compile(r" (?:[a-z]+ )?or (?:less|fewer|lower|below|under)\W*\Z"),
    Bound.LOWER: re.compile(r" (?:[a-z]+ )?or (?:more|higher|greater|above|over)\W*\Z"),
}
_PLUS = re.compile(r"\d\+(?![\d/])(?! ?[\d(])")
# Here "over" spans the whole amount.
_SPANS = re.compile(
    r"\b(?:spread|held|played|built|paid|repaid|run|runs|ran|took place|takes place|distributed"
    r"|split|divided|occur\w*|aired) (?:out )?over \Z",
    re.I,
)
_ASKS_FOR_A_LIMIT = re.compile(
    r"\b(?:m(?:ax|in)(?:imum|imal)?|at (?:least|most)|up to|(?:more|less|fewer) than|limit\w*|bound"
    r"|threshold|cap|capacity|ceiling|rat(?:ed|ing)|peak|top|highest|lowest|largest|smallest"
    r"|longest|shortest|can|may|must|should|needs?|needed|required?|allow\w*|support\w*|safe\w*)\b",
    re.I,
)


def bound_of(before: str, written: str, after: str, question: str) -> Bound | None:
    """None too where the question asks for a limit, which "up to 168 MHz" gives exactly."""
    before = before[-40:]
    if _ROUNDED.search(before) or _SPANS.search(before) or _ASKS_FOR_A_LIMIT.search(question):
        return None
    for bound in (Bound.UPPER, Bound.LOWER):
        if _BEFORE[bound].search(before) or _AFTER[bound].match(after[:40]):
            return bound
    return Bound.LOWER if _PLUS.search(written + after[:3]) else None
