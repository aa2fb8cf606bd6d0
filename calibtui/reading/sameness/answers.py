"""Whether two readings are the same answer, once their values and units are known."""

import math

from calibtui.method.digits import EXACT
from calibtui.method.kinds import Kind, Match
from calibtui.method.tolerance import Tolerance
from calibtui.reading.english.terms import singular
from calibtui.reading.questions.number_question import asked_by, concept
from calibtui.reading.results import Reading
from calibtui.reading.sameness.picks import compare_picks
from calibtui.reading.sameness.tokens import tokens
from calibtui.reading.sameness.vocabulary import PERIODS
from calibtui.reading.sameness.words import compare_rests, compare_words
from calibtui.reading.values.unit_parser import parse_unit
from calibtui.reading.values.units import comparable, is_count_noun, qualifiers_of
from calibtui.reading.values.valuation import in_unit

# Whoever converts a range also rounds its ends.
_SAME_WIDTH = 0.2


def compare(question: str, a: Reading, b: Reading, kind: Kind, tolerance: Tolerance) -> Match:
    """For quantities, all but their sizes, which the method holds against the tolerance."""
    if kind is Kind.CHOICE:
        return compare_picks(question, a, b)
    if kind is Kind.TEXT or a.value is None or b.value is None:
        return compare_words(question, a.words, b.words)
    converted = in_unit(b, a.unit)
    if converted is None or not comparable(a.unit, b.unit):
        # "7.5 mg/week" and "7.5 mg weekly" have other units, and may yet be one dose.
        has_period = any(token.key in PERIODS for each in (a, b) for token in tokens(each.rest))
        # "180 gsm" is not known to be "180 g/m²", and nor is it known not to be.
        is_unknown = sum(parse_unit(each.unit or "") is None for each in (a, b)) == 1
        may_be_same = has_period or (is_unknown and tolerance.admits(a.value, b.value))
        return Match.UNCLEAR if may_be_same else Match.DIFFERENT
    if kind is Kind.EXACT and converted.value != a.value:
        return Match.DIFFERENT
    match = compare_rests(question, _rest(a, b), _rest(b, a))
    tolerance = EXACT if kind is Kind.EXACT else tolerance
    is_alike = _count_one_thing(question, a, b) and _are_as_wide(a, converted, tolerance)
    return Match.UNCLEAR if match is Match.SAME and not is_alike else match


def signature(reading: Reading, kind: Kind) -> object:
    """Equal for two readings that no comparison can tell apart."""
    if kind is Kind.TEXT or reading.value is None:
        return reading.words
    ends = reading.low, reading.high
    return reading.value if kind is Kind.EXACT else None, reading.unit, reading.rest, ends


def _rest(reading: Reading, other: Reading) -> str:
    """A bare number takes the other's unit, gauge or RMS included."""
    qualifiers = qualifiers_of(reading.unit or other.unit)
    return " ".join((*qualifiers, reading.rest)).strip()


def _count_one_thing(question: str, a: Reading, b: Reading) -> bool:
    nouns = {singular(each.unit) for each in (a, b) if each.unit and is_count_noun(each.unit)}
    # Asked how many host addresses, "62 hosts" and "62 addresses" are one answer.
    counted = asked_by(question, Kind.QUANTITY, None).counted
    return len(nouns) < 2 or counted.issuperset(map(concept, nouns))


def _are_as_wide(a: Reading, b: Reading, tolerance: Tolerance) -> bool:
    """A wide range is not its midpoint, and 25 ± 0.01 is not 25 ± 0.1."""
    if a.width and b.width:
        return math.isclose(a.width, b.width, rel_tol=_SAME_WIDTH)
    return all(tolerance.admits((each.value or 0) + each.width, each.value or 0) for each in (a, b))
