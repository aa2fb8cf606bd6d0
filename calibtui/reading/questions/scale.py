"""What sort of number a question's answers are, and so how closely they must agree."""

import re
from collections.abc import Sequence

from calibtui.method.digits import Scale, default_tolerance
from calibtui.method.kinds import Kind
from calibtui.method.tolerance import DEFAULT_TOLERANCE, Tolerance
from calibtui.reading.questions.demand import demand
from calibtui.reading.questions.number_question import asked_by
from calibtui.reading.questions.worked import is_mathematics
from calibtui.reading.values.implied_units import FRACTION
from calibtui.reading.values.units import comparable, convert, is_count_noun

_LOGARITHM = re.compile(r"\b(?:ph|poh|pk[abw]?|pi|magnitude|log ?[pdk]|richter|optical density)\b")
_COORDINATE = re.compile(r"\b(?:lat|long)itude\b")


def tolerance_for(question: str, unit: str | None, values: Sequence[float]) -> Tolerance:
    """The default for these answers, in their unit."""
    if not values:
        return DEFAULT_TOLERANCE
    typical = sorted(values)[(len(values) - 1) // 2]
    are_whole = 2 * sum(float(value).is_integer() for value in values) > len(values)
    scale = _scale(question, unit, are_whole)
    if scale is not Scale.TEMPERATURE or unit is None:
        return default_tolerance(scale, typical)
    kelvins = default_tolerance(scale, convert(typical, unit, "K") or 0.0).amount
    margin = convert(float(f"{kelvins:.2g}"), "K", unit, difference=True)
    return Tolerance(margin or 0.0, relative=False)


def _scale(question: str, unit: str | None, are_whole: bool) -> Scale:
    asked, focus = asked_by(question, Kind.QUANTITY, None), " ".join(demand(question).focus)
    if unit is None or is_count_noun(unit):
        if are_whole and is_mathematics(question):
            return Scale.WHOLE_RESULT
        if are_whole and (asked.counted or unit):
            return Scale.COUNT
        if _LOGARITHM.search(focus) and focus != "pi":
            return Scale.LOGARITHM
    if unit in (None, "degrees") and _COORDINATE.search(focus):
        return Scale.COORDINATE
    if unit == FRACTION or (unit is None and asked.share):
        return Scale.FRACTION
    if unit and comparable(unit, "K") and not asked.temperature_difference:
        return Scale.TEMPERATURE
    if unit and re.fullmatch(r"dB\w*(?:/Hz)?", unit):
        return Scale.DECIBELS
    return Scale.PERCENTAGE if unit == "%" else Scale.AMOUNT
