"""Turns a mention into a reading, in the scale and the unit that the question asks for."""

import math
import re
from dataclasses import replace

from calibtui.reading.questions.number_question import Asked, concept
from calibtui.reading.results import Reading
from calibtui.reading.values.implied_units import FRACTION, LOOSE_UNITS
from calibtui.reading.values.mention import Form, Mention
from calibtui.reading.values.quantities import quantities
from calibtui.reading.values.unit_parser import parse_unit
from calibtui.reading.values.units import convert, is_same_size, qualified_like

# Whoever converts a unit also rounds. A number that is only copied must be exact.
_ROUNDED = 2e-3
_RESTATED = 0.025
_EXACT = 1e-9
_ONE_NUMBER = re.compile(
    r"\D*?(\d[\d,. ']*)(?:(?:e|[×x*·] ?10\^)\(?[-+]?\d+\)?)?(?:\D|(?<=[a-z^-])\d)*"
)
# The zeros of "4,700" may be rounding, but "100" is not taken for "50 to 150".
_FEWEST_DIGITS = 3


def reading_of(
    mention: Mention, asked: Asked, written: str = "", *, is_hedged: bool = False
) -> Reading:
    if mention.value is None or mention.form in (Form.DATE, Form.CODE):
        return Reading(mention.value, text=mention.text, doubt=mention.doubt)
    unit = mention.unit or asked.unit
    is_whole = mention.form is not Form.SCORE and written != ""
    if unit and unit != FRACTION and not any(each.unit for each in quantities(written, False)):
        written += unit if unit == "%" else f" {unit}"
    reading = Reading(
        mention.value,
        unit,
        mention.low,
        mention.high,
        doubt=mention.doubt,
        written=written if is_whole else None,
        step=step_of(written, mention.value, is_hedged=is_hedged),
    )
    if asked.scale > mention.scale == 1:
        reading = _scaled(reading, mention.value, asked.scale)
    reading = _converted(reading, asked)
    if all(math.isfinite(number or 0) for number in (reading.value, reading.low, reading.high)):
        return reading
    return Reading(doubt="The reply's number is too large to work with.")


def step_of(written: str, value: float, *, is_hedged: bool = False) -> float | None:
    """What the last stated digit is worth. None for a fraction, a range or a number in words."""
    number = _ONE_NUMBER.fullmatch(written)
    if number is None:
        return None
    digits = re.sub(r"\D", "", number[1]).lstrip("0")
    if not value or not digits:
        return 10.0 ** -len(number[1].strip().partition(".")[2])
    count = len(digits)
    if "." not in number[1] and (is_hedged or digits.endswith("00")):
        count = max(len(digits.rstrip("0")), 1 if is_hedged else min(count, _FEWEST_DIGITS))
    return 10.0 ** (math.floor(math.log10(abs(value)) + 1e-12) - count + 1)


def in_unit(reading: Reading, unit: str | None, *, difference: bool = False) -> Reading | None:
    """The reading with its numbers in `unit`, or None where they cannot be converted."""
    own, value = reading.unit, reading.value
    if value is None or not own or not unit or own == unit:
        return reading
    nudged = None if reading.step is None else value + reading.step
    value, low, high, nudged = (
        None if number is None else convert(number, own, unit, difference=difference)
        for number in (value, reading.low, reading.high, nudged)
    )
    if value is None:
        return None
    if is_same_size(own, unit):
        return reading
    return replace(
        reading,
        value=value,
        low=low,
        high=high,
        unit=qualified_like(unit, own),
        step=None if nudged is None else abs(nudged - value),
        is_converted=reading.is_converted or value != reading.value,
    )


def says(mention: Mention, reading: Reading, asked: Asked) -> bool:
    """Whether the mention gives the reading's answer, in whatever unit."""
    if reading.value is None:
        return mention.text == reading.text
    stated = reading_of(mention, asked)
    value = stated.value
    if value is not None and stated.unit and reading.unit:
        value = convert(value, stated.unit, reading.unit, difference=asked.temperature_difference)
    slack = _EXACT if mention.unit in (None, reading.unit or stated.unit) else _ROUNDED
    return value is not None and math.isclose(value, reading.value, rel_tol=slack)


def restates(other: Mention, mention: Mention, asked: Asked, written: str) -> bool:
    """Whether `other`, as `written`, is the same value in another unit or another form."""
    if other.value is None or mention.value is None or (other.low is None) != (mention.low is None):
        return False
    units = [each.unit or FRACTION for each in (other, mention)]
    step = step_of(written, other.value, is_hedged=True)
    if units[0] == units[1] or (None in (other.unit, mention.unit) and "%" not in units):
        is_recast = other.fraction != mention.fraction or written[0].isalpha()
        slack = (step or _ROUNDED * abs(other.value)) / 2 * is_recast
        return abs(other.value - mention.value) <= slack and (is_recast or other.scale > 1)
    stated = Reading(other.value, units[0], step=step)
    converted = in_unit(stated, units[1], difference=asked.temperature_difference)
    if converted is None or converted.value is None or None in map(parse_unit, units):
        return False
    slack = max(
        _RESTATED * abs(mention.value),
        min((converted.step or 0) / 2, 0.1 * abs(mention.value) + 0.5),
    )
    return abs(converted.value - mention.value) <= slack


def _scaled(reading: Reading, value: float, scale: int) -> Reading:
    """Asked "in millions", 19.1 is 19.1 million, while 19,100,000 is already multiplied out."""
    if abs(value) >= scale:
        doubt = "The answer may or may not be in thousands; it was read as it stands."
        return replace(reading, doubt=doubt) if scale == 1000 else reading
    scaled, low, high, step = (
        number and float(f"{number * scale:.15g}")
        for number in (value, reading.low, reading.high, reading.step)
    )
    return replace(reading, value=scaled, low=low, high=high, step=step, written=None)


def _converted(reading: Reading, asked: Asked) -> Reading:
    unit, wanted = reading.unit, asked.unit
    if unit is None or unit == wanted or unit in LOOSE_UNITS.get(wanted or "", ()):
        return reading
    if wanted is None:
        if asked.counted and parse_unit(unit) and concept(unit) not in asked.counted:
            return replace(reading, doubt=f"A count was asked for, but the answer is in {unit}.")
        return reading
    converted = in_unit(reading, wanted, difference=asked.temperature_difference)
    if converted is None:
        doubt = f"The answer is in {unit}, which cannot be converted to {wanted}."
        return replace(reading, doubt=doubt)
    if unit == "tons":
        return replace(converted, doubt="The reply does not say which ton; the US one was used.")
    return converted
