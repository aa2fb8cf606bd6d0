"""Reads measures that have a unit inside their digits: 1h2m3s, 5ft11, 1m85, 3V3 and 4k7."""

import re

from calibtui.reading.values.mention import Mention
from calibtui.reading.values.units import unit_name

_END = r"(?!\w|[.,]\d)"
_DURATION = re.compile(
    r"(?:(?P<days>\d{1,4})d)?(?:(?P<hours>\d{1,4})h(?:rs?)?)?"
    rf"(?:(?P<minutes>\d{{1,4}})m(?:ins?)?)?(?:(?P<seconds>\d{{1,2}}(?:\.\d{{1,9}})?)s(?:ecs?)?)?{_END}"
)
_SECONDS = {"days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}
# Each with the unit of its first part, and how many of the second make one.
_WITH_REMAINDER = [
    (re.compile(rf"(\d{{1,4}}){rest}{_END}"), unit, parts)
    for rest, unit, parts in (
        (r"h([0-5]\d)", "hours", 60),
        (r"min([0-5]\d)", "minutes", 60),
        (r"ft(1[01]|\d)(?:in)?", "feet", 12),
        (r"lbs?(1[0-5]|\d)(?:oz)?", "pounds", 16),
        (r"st(1[0-3]|\d)(?:lbs?)?", "stone", 14),
        (r"m(\d\d)", "metres", 100),
        (r"€(\d\d)", "EUR", 100),
    )
]
# IEC 60062: the letter stands for the decimal point. 4K60 and 720p60 are video modes.
_LETTER_POINT = re.compile(rf"(\d\d?)([VAWRpnuµμ]|[kKM](?!\d0))(\d\d?)(?: ?(Ω|ohms?|F|H))?{_END}")
_LETTER_UNITS = {"V": "V", "A": "A", "W": "W", "R": "Ω", "k": "kΩ", "K": "kΩ", "M": "MΩ"}
_SQUARE_OR_CUBE = ("ft2", "ft3")


def compact_measure(text: str, start: int) -> Mention | None:
    return _duration(text, start) or _with_remainder(text, start) or _letter_point(text, start)


def _duration(text: str, start: int) -> Mention | None:
    match = _DURATION.match(text, start)
    parts = {unit: float(match[unit]) for unit in _SECONDS if match[unit]} if match else {}
    if match is None or len(parts) < 2:
        return None
    unit = next((unit for unit, count in parts.items() if count), "seconds")
    seconds = sum(count * _SECONDS[each] for each, count in parts.items())
    return Mention(start, match.end(), seconds / _SECONDS[unit], unit=unit)


def _with_remainder(text: str, start: int) -> Mention | None:
    for pattern, unit, parts in _WITH_REMAINDER:
        match = pattern.match(text, start)
        if match and not match[0].endswith(_SQUARE_OR_CUBE):
            return Mention(start, match.end(), int(match[1]) + int(match[2]) / parts, unit=unit)
    return None


def _letter_point(text: str, start: int) -> Mention | None:
    match = _LETTER_POINT.match(text, start)
    if match is None:
        return None
    whole, letter, decimals, stated = match.groups()
    small = ("µ" if letter in "uμ" else letter) + ("H" if stated == "H" else "F")
    unit = unit_name(_LETTER_UNITS.get(letter, small))
    return Mention(start, match.end(), float(f"{whole}.{decimals}"), unit=unit)
