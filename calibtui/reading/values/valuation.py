"""Turns a mention into a reading, in the scale and the unit that the question asks for."""

import math
from dataclasses import replace

from calibtui.reading.questions.asked import Asked, stem
from calibtui.reading.reading import Reading
from calibtui.reading.values.implied_units import LOOSE_UNITS
from calibtui.reading.values.mention import Form, Mention
from calibtui.reading.values.unit_parser import parse_unit
from calibtui.reading.values.units import convert

# Whoever converts a unit also rounds. A number that is only copied must be exact.
_ROUNDED = 2e-3
_EXACT = 1e-9


def reading_of(mention: Mention, asked: Asked) -> Reading:
    if mention.value is None or mention.form in (Form.DATE, Form.CODE):
        return Reading(value=mention.value, text=mention.text)
    reading = Reading(mention.value, mention.unit or asked.unit, mention.low, mention.high)
    if asked.scale > mention.scale == 1:
        reading = _scaled(reading, mention.value, asked.scale)
    reading = _converted(reading, asked)
    if all(math.isfinite(number or 0) for number in (reading.value, reading.low, reading.high)):
        return reading
    return Reading(doubt="The reply's number is too large to work with.")


def says(mention: Mention, reading: Reading, asked: Asked) -> bool:
    """Whether the mention gives the reading's answer, in whatever unit."""
    if reading.value is None:
        return mention.text == reading.text
    stated = reading_of(mention, asked)
    value = stated.value
    if value is not None and stated.unit and reading.unit:
        value = convert(value, stated.unit, reading.unit, difference=asked.difference)
    slack = _EXACT if mention.unit in (None, reading.unit or stated.unit) else _ROUNDED
    return value is not None and math.isclose(value, reading.value, rel_tol=slack)


def _scaled(reading: Reading, value: float, scale: int) -> Reading:
    """Asked "in millions", 19.1 is 19.1 million, while 19,100,000 is already multiplied out."""
    if abs(value) >= scale:
        doubt = "The answer may or may not be in thousands; it was read as it stands."
        return replace(reading, doubt=doubt) if scale == 1000 else reading
    scaled, low, high = (
        number and float(f"{number * scale:.15g}") for number in (value, reading.low, reading.high)
    )
    return replace(reading, value=scaled, low=low, high=high)


def _converted(reading: Reading, asked: Asked) -> Reading:
    unit, wanted = reading.unit, asked.unit
    if unit is None or unit == wanted or unit in LOOSE_UNITS.get(wanted or "", ()):
        return reading
    if wanted is None:
        if asked.counted and parse_unit(unit) and stem(unit) not in asked.counted:
            return replace(reading, doubt=f"A count was asked for, but the answer is in {unit}.")
        return reading
    value, low, high = (
        None if number is None else convert(number, unit, wanted, difference=asked.difference)
        for number in (reading.value, reading.low, reading.high)
    )
    if value is None:
        doubt = f"The answer is in {unit}, which cannot be converted to {wanted}."
        return replace(reading, doubt=doubt)
    if unit == "tons":
        reading = replace(reading, doubt="The reply does not say which ton; the US one was used.")
    return replace(reading, value=value, unit=wanted, low=low, high=high)
