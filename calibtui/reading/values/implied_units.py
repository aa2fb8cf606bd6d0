"""Settles a quantity's unit from its surroundings: the question, a heading, the noun after it."""

import re
from dataclasses import replace

from calibtui.reading.questions.number_question import FUNCTION_WORDS, Asked, concept
from calibtui.reading.values.mention import Mention
from calibtui.reading.values.unit_parser import parse_unit, unit_at
from calibtui.reading.values.units import asked_unit, comparable

FRACTION = "(fraction)"
# A loose unit, and the exact ones that it can stand for.
LOOSE_UNITS = {
    "degrees": ("°C", "°F", "K"),
    "C": ("°C",),
    "F": ("°F",),
    "tons": ("tonnes", "short tons", "long tons"),
    "gallons": ("imperial gallons",),
    "ounces": ("fl oz", "troy ounces"),
    "pounds": ("GBP", "lbf"),
    "calories": ("kcal",),
    "USD": ("CAD", "AUD", "NZD", "HKD", "SGD", "MXN"),
    "JPY": ("CNY",),
    "percentage points": ("%",),
    "%": ("percentage points",),
}
NOUN = re.compile(
    r"\+? ((?:[a-z]+ )??(?:[a-z]{2,}[^\Wsui]s|people|children|men|women))(?=\d{0,3}\b)(?!')"
)
_VERBS = re.compile(
    r"(?:seem|mean|give|equal|make|remain|represent|include|perhap|come|appear|refer|stand|hold"
    r"|sometime|applie|look|sound|yield|unit|correspond|assume|exceed)s"
)
# A symbol that the table lacks, such as MMBtu, must not pass for the unit that was asked for.
_UNKNOWN_SYMBOL = re.compile(
    r" ((?=[A-Za-zµΩ]{1,8}\b)(?:[A-Za-zµ][a-z]*[A-Z][A-Za-z]*|[A-Z][a-z]?|[^\W\daeiouy]{2,})"
    r"(?:/[^\W\d]{1,8}(?:\^\d)?)*+)(?= ?(?:[,;()]|\.(?!\w)|$)| (?:at|per|for|in|with|or)\b)",
    re.M,
)
_MOLAR = re.compile(r" M\b")
_CONCENTRATION = re.compile(r"concentrat|\bmol", re.I)
_VOYAGE = re.compile(r"\b(?:range|distance|how far|nautical|offshore|visibility)\b", re.I)
_TINY = re.compile(
    r"wavelength|light|laser|spectr|optic|visible|infrared|violet|\b(?:UV|IR|LED|DNA)\b|atom"
    r"|molecul|bond|particle|electron|photon|lattice|film|layer|transistor|sensor|detector|nano",
    re.I,
)
_PERIODS = {"year": "year|annu", "month": "month", "week": "week", "day": "day|daily", "h": "hour"}


def with_unit(text: str, mention: Mention, asked: Asked, headings: tuple[str, ...]) -> Mention:
    unit = mention.unit
    if unit is None and _MOLAR.match(text, mention.end) and _CONCENTRATION.search(asked.question):
        return replace(mention, end=mention.end + 2, unit="molar")
    if unit is None:
        return replace(mention, unit=_unwritten(text, mention, asked, headings))
    written = text[mention.start : mention.end]
    if unit in ("C", "F") and (asked.temperature or asked.unit in ("K", "°C", "°F")):
        unit = f"°{unit}"
    if unit == "nm" and _VOYAGE.search(asked.question) and not _TINY.search(asked.question):
        unit = "nautical miles"
    if unit == "degrees" and asked.temperature and not asked.unit:
        return replace(mention, unit=None)
    counts_people = asked.counted or "population" in asked.question
    if counts_people and not asked.unit and re.search(r"\dm$", written):
        return _in_millions(mention)
    if asked.unit and not re.search(r"US|U\.S", written):
        exact = LOOSE_UNITS.get(unit, ())
        if asked.unit in exact:
            unit = asked.unit
        elif not comparable(unit, asked.unit):
            unit = next((name for name in exact if comparable(name, asked.unit)), unit)
    return replace(mention, unit=_rate(unit, asked))


def _unwritten(text: str, mention: Mention, asked: Asked, headings: tuple[str, ...]) -> str | None:
    noun = NOUN.match(text, mention.end)
    if noun and not mention.yearlike and not FUNCTION_WORDS & set(noun[1].split()):
        # "284 playing hours" has its unit one word on.
        last = noun[1].split()[-1]
        found = unit_at(text, noun.end() - len(last))
        if found is None:
            return None if _VERBS.fullmatch(last) else last
        return asked.unit if found[0].name == asked.unit else None
    if not mention.yearlike and (symbol := _UNKNOWN_SYMBOL.match(text, mention.end)):
        return symbol[1]
    for heading in () if mention.yearlike and mention.low else headings:
        if unit := _in_heading(heading, asked):
            return unit
    # As a fraction of one, 1/6 can be compared with 16.7%.
    is_share = asked.share and not asked.unit and 0 <= (mention.value or 0) <= 1
    return FRACTION if is_share else None


def _in_heading(heading: str, asked: Asked) -> str | None:
    if unit := asked_unit(heading):
        return unit
    last = heading.lower().rpartition(" ")[2]
    if not last.endswith("s") or " per " in heading:
        return None
    if parsed := parse_unit(last):
        return parsed.name
    return last if concept(last) in asked.counted else None


def _in_millions(mention: Mention) -> Mention:
    value, low, high = (n and n * 1e6 for n in (mention.value, mention.low, mention.high))
    doubt = 'The "m" was taken to mean million.'
    return replace(mention, value=value, low=low, high=high, unit=None, scale=10**6, doubt=doubt)


def _rate(unit: str, asked: Asked) -> str:
    """Where the question names the period, "40 hours" and "40 hours a week" say the same."""
    stated, wanted = parse_unit(unit), parse_unit(asked.unit or "")
    if stated is None or (wanted and comparable(unit, asked.unit)):
        return unit
    if wanted and stated == wanted.numerator and _period(wanted.name, asked):
        return wanted.name
    period = _period(stated.name, asked)
    return stated.numerator.name if period and re.search(period, asked.question, re.I) else unit


def _period(unit: str, asked: Asked) -> str | None:
    """What a rate is per, as a pattern. Except for pay, so much an hour is a speed or a flow."""
    under = unit.partition("/")[2]
    return None if under == "h" and not asked.money else _PERIODS.get(under)
