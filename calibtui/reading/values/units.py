"""Which unit a question asks for, and conversion between units."""

import math
import re
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from calibtui.reading.typography import plain_symbols
from calibtui.reading.values.unit_parser import EXCLUSIVE_QUALIFIERS, Unit, parse_unit, unit_at

_SCALE = r"(?:(?:thousand|million|billion|trillion|lakh|crore)s? (?:of )?)?"
_HOW_MANY = re.compile(r"\b(?:how many|wie ?viele?|combien d[e']|cuánt[oa]s) ?", re.I)
# One describing word may stand before the unit: "how many playing hours".
_COUNTED = re.compile(rf"(?:{_HOW_MANY.pattern}|\bnumber of ){_SCALE}", re.I)
_DESCRIBED = re.compile(rf"{_COUNTED.pattern}[a-z]{{3,}}(?<!s) (?=[a-z]{{3,}}s\b|feet\b)", re.I)
_IN_UNIT = re.compile(
    rf"\b(?:in|into|en|em|units? of|to the nearest|unit:) (?:(?:units of|whole|\d{{4}}) )?{_SCALE}"
    r"|(?<=[a-z]) [(\[]",
    re.I,
)
_CONVERT_TO = re.compile(r"\bconvert\b.{1,60}? to ", re.I)
_PERCENTAGE = re.compile(
    r"\b(?:what|which|how much|how many|as an?|in|the) (?:\w+ ){0,2}?(?:percent(?:age)?|per cent)\b"
    r"(?! points?)|\bwhat %|^percent(?:age)? of",
    re.I,
)
_AGE = re.compile(r"\bhow old\b|\b(?:what|which) age\b", re.I)
_MONEY = re.compile(
    r"\b(?:costs?|prices?|paid|pay|money|worth|salary|fees?|fined?|budget|revenue|sold|sell"
    r"|spen[dt]|earn\w*|prize|funding|grant|rais(?:e|ed)|donat\w+)\b",
    re.I,
)
# "In days gone by", "in second place" and "in Newton, Iowa" ask for no unit.
_ONE_OF = re.compile(r"second|minute|day|week|month|year|century|stone|yard|foot|mile")
_IDIOM = re.compile(r"\w+ (?:gone|past|to come)\b|[A-Z][a-z]+(?:,? [A-Z]|'s| of [A-Z])")
_TEMPERATURE = re.compile(r"temperature|\b(?:boil|melt|freez)|\bhow (?:hot|cold|warm)", re.I)
_DEGREES = {"C": "°C", "F": "°F"}
# What a unit stands for beside one that it could not otherwise be converted to.
_LOOSE = {
    "pounds": "lbf",
    "lb/ft³": "lbf/ft³",
    "grams": "gees",
    "tons": "TR",
    "C": "°C",
    "F": "°F",
}
_LOOSE |= {"1/min": "rpm", "1/s": "Hz"}
_COUNT_NOUN = re.compile(r"(?=.*[aeiou])[a-z]{4,}|men")
_DELTAS = {"degC": "kelvin", "degF": "rankine"}


def asked_unit(question: str) -> str | None:
    """The unit of measure or the currency that the question names for its answer."""
    text = plain_symbols(question)
    counted = _units_after(_COUNTED, text) or _units_after(_DESCRIBED, text)
    named = _units_after(_CONVERT_TO, text) or _units_after(_IN_UNIT, text)
    if counted and not (counted[0] == "degrees" and named):
        return _in_context(counted[0], text)
    if _HOW_MANY.search(text) and not counted:
        return None
    if named:
        return _in_context(named[-1], text)
    if _PERCENTAGE.search(text):
        return "%"
    return "years" if _AGE.search(text) else None


def unit_name(unit: str) -> str:
    """The reader's own spelling of a unit. A count noun stays as it is."""
    parsed = parse_unit(unit)
    return parsed.name if parsed else unit.strip()


def comparable(a: str | None, b: str | None) -> bool:
    """Whether answers in these units may be compared, once converted."""
    if not a or not b:
        return True
    return a == b or (is_count_noun(a) and is_count_noun(b)) or _convertible(a, b) is not None


def is_count_noun(unit: str) -> bool:
    """As "games" is. A symbol that is not known is none, and equals only itself."""
    return parse_unit(unit) is None and bool(_COUNT_NOUN.fullmatch(unit))


def qualifiers_of(unit: str | None) -> tuple[str, ...]:
    parsed = parse_unit(unit or "")
    return parsed.qualifiers if parsed else ()


def is_same_size(a: str, b: str) -> bool:
    """Whether a number is the same in both, as in psi and psig, or in two count nouns."""
    pair = _convertible(a, b)
    return pair is None or set(pair[0].factors) == set(pair[1].factors)


def qualified_like(unit: str, other: str | None) -> str:
    """26 barg in kPa is still a gauge pressure, and 26 bar in psig has not become one."""
    plain, model = parse_unit(unit), parse_unit(other or "")
    if plain is None or model is None or plain.qualifiers == model.qualifiers:
        return unit
    return replace(plain, qualifiers=model.qualifiers).name


def convert(value: float, source: str, target: str, *, difference: bool = False) -> float | None:
    """The value in the target unit, or None. A `difference` of temperatures takes no offset."""
    if not comparable(source, target):
        return None
    pair = _convertible(source, target)
    if pair is None or is_same_size(source, target):
        return value
    first, second = pair
    import numpy

    try:
        # Pint turns decibels into watts with numpy, which would print a warning on overflow.
        with numpy.errstate(all="raise", under="ignore"):
            converted = _converted(value, first, second, difference)
    except (ArithmeticError, ValueError, TypeError):
        # Pint's own errors derive from these: the logarithm of zero watts, or dBm per metre.
        return None
    # The last digits are rounding noise, which would make 283.99999999999994 of 284.
    return float(f"{converted:.13g}") if math.isfinite(converted) else None


@lru_cache(maxsize=256)
def _convertible(a: str, b: str) -> tuple[Unit, Unit] | None:
    for one, other in ((a, b), (_LOOSE.get(a, a), b), (a, _LOOSE.get(b, b))):
        first, second = parse_unit(one), parse_unit(other)
        if first and second and first.dimension == second.dimension:
            both = {*first.qualifiers, *second.qualifiers}
            clash = any(len(group & both) > 1 for group in EXCLUSIVE_QUALIFIERS)
            return None if clash and first.qualifiers != second.qualifiers else (first, second)
    return None


def _units_after(lead: re.Pattern[str], text: str) -> list[str]:
    names = []
    for match in lead.finditer(text):
        found = unit_at(text, match.end())
        if found is None:
            continue
        unit, end = found
        closed = match[0][-1] not in "([" or text.startswith((")", "]"), end)
        if closed and ("nearest" in match[0] or not _is_idiom(text, match.end(), end, unit)):
            names.append(unit.name)
    return names


def _is_idiom(text: str, start: int, end: int, unit: Unit) -> bool:
    if end - start == 1 and text[start].isupper():
        # A lone capital is a unit only at the end of a phrase; C is also a language.
        is_language = unit.name == "C" and not re.search(r"charge", text)
        return bool(re.match(r"[ -]\w|[+#]", text[end : end + 2])) or (
            is_language and not is_about_temperature(text)
        )
    is_named = text[start:end].istitle() and unit.name not in ("°C", "°F", "K", "USD", "EUR")
    return bool(
        _ONE_OF.fullmatch(text, start, end)
        or (_IDIOM.match(text, start) and (is_named or text[start].islower()))
    )


def _in_context(name: str, question: str) -> str:
    if name == "pounds" and _MONEY.search(question) and "weigh" not in question:
        return "GBP"
    return _DEGREES.get(name, name) if is_about_temperature(question) else name


def is_currency(unit: str) -> bool:
    """Whether the unit is money, or money for each of something."""
    parsed = parse_unit(unit)
    return parsed is not None and parsed.is_money


def is_about_temperature(question: str) -> bool:
    return bool(_TEMPERATURE.search(question))


def is_about_money(question: str) -> bool:
    return bool(_MONEY.search(question))


def _converted(value: float, source: Unit, target: Unit, difference: bool) -> float:
    if source.factors[1:] and source.factors[1:] == target.factors[1:]:
        # Such as dBm/Hz and dBW/Hz, which Pint cannot take whole.
        tops = Unit(source.factors[:1]), Unit(target.factors[:1])
        if all(top.name.startswith("dB") for top in tops):
            return _converted(value, *tops, difference)
    if not difference and (_has_offset(source) or _has_offset(target)):
        size, unit = _measure(source, keep_offset=True)
        target_size, target_unit = _measure(target, keep_offset=True)
        if value * size <= 0 and target.name.startswith("dB") and not _has_offset(source):
            raise ValueError("No level in decibels stands for zero power.")
        converted = round(_registry().convert(value * size, unit, target_unit), 11)
    else:
        size, unit = _measure(source, keep_offset=False)
        target_size, target_unit = _measure(target, keep_offset=False)
        converted = _registry().convert(value * size, unit, target_unit)
    return float(converted / target_size)


def _has_offset(unit: Unit) -> bool:
    return unit.name in ("°C", "°F", "dBm", "dBW")


@lru_cache(maxsize=256)
def _measure(unit: Unit, *, keep_offset: bool) -> tuple[float, Any]:
    """The unit as a multiple of one of Pint's."""
    registry = _registry()
    if keep_offset and _has_offset(unit):
        return 1.0, registry.Unit(unit.factors[0][0].definition)
    product = registry.Quantity(1.0)
    for base, power in unit.factors:
        factor = registry.Quantity(_DELTAS.get(base.definition, base.definition)) * 1.0
        product = product * factor**power
    return product.magnitude, product.units


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()
