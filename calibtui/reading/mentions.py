"""Gathers the mentions that could answer a question, each in the form that it asks for."""

import re
from dataclasses import replace

from calibtui.reading.asked import FUNCTION_WORDS, Asked, Want, stem
from calibtui.reading.codes import codes
from calibtui.reading.dates import dates
from calibtui.reading.layout import any_within, span_at
from calibtui.reading.mention import Form, Mention
from calibtui.reading.numerals import uses_decimal_comma
from calibtui.reading.quantities import quantities
from calibtui.reading.unit_parser import parse_unit, unit_at
from calibtui.reading.units import comparable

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
_PERIODS = {
    "year": r"year|annu",
    "month": r"month",
    "week": r"week",
    "day": r"day|daily|night",
    "h": r"hour",
}
_NONE = re.compile(
    r"\b(?:no|not (?:\w+ ){0,2}any|n't (?:\w+ ){0,2}any|a single) (?P<what>[\w -]{1,30})"
    r"|\bnone\b(?! of (?:the|these|my) (?:sources|results))|\bnever\b",
    re.I,
)
_ONE_PERIOD = re.compile(
    r"\b(?<!half )an? (hour|day|week|month|year|decade|century)\b( and a half)?", re.I
)
_PRONOUN_BEFORE = re.compile(
    r"\b(?:the|this|that|no|which|each|any|every|another|new|last) \Z", re.I
)
_PRONOUN_AFTER = re.compile(
    r" (?:of (?:the|those|these|its|his|her|their|several|many)|can|could|would|might|must|should"
    r"|may|needs?|another)\b|'s"
)
_GLUED = re.compile(r"[^\W\d_]")
_NAME_BEFORE = re.compile(r"[^\W\d_]-\Z")
_NOUN = re.compile(r" ((?:[a-z]+ )??(?:[a-z]{2,}[^\Wsui]s|people|children|men|women))\b")
_FOOTNOTED_YEAR = re.compile(r"(?:1\d|20)\d\d[1-9](?=\.|$)")
_SCORE = re.compile(r"\b(?:scor\w+|points|goals|runs|won|win\w*|result)\b", re.I)
_SIDES = (
    (re.compile(r"\bmargin\b|\bby how\b", re.I), lambda high, low: high - low),
    (re.compile(r"\bcombined\b|\btotal\b", re.I), lambda high, low: high + low),
    (re.compile(r"\blos(?:ing|er)|\brunner", re.I), lambda high, low: low),
    (re.compile(r"\bwinn(?:ing|er)|\bchampion", re.I), lambda high, low: high),
)


def candidates(text: str, asked: Asked) -> list[Mention]:
    """In order of appearance."""
    found_dates = dates(text)
    taken = [(date.start, date.end) for date in found_dates]
    decimal_comma = uses_decimal_comma(f"{asked.question} {text}")
    kelvin = asked.temperature or asked.unit in ("K", "°C", "°F")
    numbers = [
        mention
        for mention in quantities(text, decimal_comma, kelvin=kelvin)
        if not span_at(taken, mention.start) and not _is_no_number(text, mention)
    ]
    if asked.want in (Want.YEAR, Want.DATE):
        found = found_dates + [
            year for mention in numbers if (year := _as_year(text, mention, asked))
        ]
        if asked.want is Want.YEAR:
            found = [
                replace(date, text=None, doubt=None) if date.text else date
                for date in found
                if date.value
            ]
    elif asked.want is Want.QUANTITY:
        numbers = [mention for mention in numbers if mention.value is not None]
        found = [_as_quantity(text, mention, asked) for mention in numbers + _implied(text, asked)]
    else:
        found = found_dates + _exact(text, numbers, taken, asked)
    return sorted(found, key=lambda mention: mention.start)


def _is_no_number(text: str, mention: Mention) -> bool:
    """A piece of a name such as F-16 or 3D, or the "one" of "one of the largest"."""
    before = text[max(0, mention.start - 10) : mention.start]
    written = text[mention.start : mention.end].lower()
    if written == "one":
        return bool(_PRONOUN_BEFORE.search(before) or _PRONOUN_AFTER.match(text, mention.end))
    if written == "half":
        return bool(re.search(r"(?:first|second|the|each) \Z", before, re.I))
    is_factor = text[mention.end : mention.end + 2].rstrip(" .,") == "x"
    is_glued = _GLUED.match(text, mention.end) and not is_factor
    return bool(is_glued or (_NAME_BEFORE.search(before) and not before.endswith("mid-")))


def _as_year(text: str, mention: Mention, asked: Asked) -> Mention | None:
    if mention.form is not Form.NUMBER or mention.value is None:
        return None
    if mention.yearlike and mention.low is not None:
        ending = re.search(r"\b(?:end|stop|ceas|clos|finish|until|die)", asked.question, re.I)
        year = mention.high if ending else mention.low
        doubt = "The reply gives a span of years, so one end of it was read."
        return replace(mention, value=year, doubt=doubt)
    if mention.yearlike:
        return mention
    if _FOOTNOTED_YEAR.match(text, mention.start):
        doubt = "The year has a fifth digit, which was taken for a footnote."
        return replace(mention, value=mention.value // 10, yearlike=True, doubt=doubt)
    is_ago = text.startswith(" ago", mention.end)
    is_bare = text[mention.start : mention.end].isdigit() and not _NOUN.match(text, mention.end)
    return mention if is_ago or is_bare else None


def _exact(
    text: str, numbers: list[Mention], taken: list[tuple[int, int]], asked: Asked
) -> list[Mention]:
    """Codes and numbers. Where both readings fit, 3.10 is a code only if one was asked for."""
    if asked.want is Want.EXACT:
        numbers = [_as_quantity(text, n, asked) if n.form is not Form.SCORE else n for n in numbers]
        plain = [(n.start, n.end) for n in numbers if text[n.start : n.end].count(".") < 2]
    else:
        plain = [
            (n.start, n.end)
            for n in numbers
            if n.unit or n.form is Form.CODE or "," in text[n.start : n.end]
        ]
    found = [
        code
        for code in codes(text)
        if not span_at(taken, code.start)
        and not ((outer := span_at(plain, code.start)) and outer[1] >= code.end)
    ]
    spans = [(code.start, code.end) for code in found]
    for number in numbers:
        if number.form is Form.SCORE and not any_within(spans, (number.start, number.end)):
            found.append(replace(number, value=None, text=f"{number.high:g}-{number.low:g}"))
        elif not any_within(spans, (number.start, number.end)):
            found.append(number)
    return found


def _implied(text: str, asked: Asked) -> list[Mention]:
    """Numbers that need no numeral: "no moons", "never", "an hour"."""
    found = []
    for match in _NONE.finditer(text) if asked.counted else ():
        words = (match["what"] or "").split()[:2]
        if match[0].lower() == "none" or (match[0].lower() == "never" and len(text) < 400):
            found.append(Mention(*match.span(), 0.0))
        elif asked.counted & {stem(word.lower()) for word in words} and words[0] != "more":
            value = float(match[0].lower().startswith("a single"))
            found.append(Mention(match.start(), match.start("what") - 1, value))
    if any(unit and comparable(unit, "hours") for unit in (asked.unit, *asked.measures)):
        for match in _ONE_PERIOD.finditer(text):
            before = text[max(0, match.start() - 16) : match.start()]
            if re.search(
                r"(?:^|\b(?:about|for|takes?|took|lasts?|lasted|around|roughly|is|was) |: )\Z",
                before,
                re.I,
            ):
                unit = parse_unit(match[1])
                found.append(
                    Mention(*match.span(), 1.5 if match[2] else 1.0, unit=unit and unit.name)
                )
    return found


def _as_quantity(text: str, mention: Mention, asked: Asked) -> Mention:
    if mention.value is None:
        return mention
    if mention.low is not None and mention.high is not None and not mention.unit:
        is_score = _SCORE.search(asked.question) and re.fullmatch(
            r"\d+ ?[-–] ?\d+", text[mention.start : mention.end]
        )
        if mention.form is Form.SCORE or (is_score and _is_result(text, mention)):
            return _side(mention, mention.high, mention.low, asked)
    if mention.fraction and asked.unit == "%" and not mention.unit:
        return replace(mention, value=mention.value * 100, unit="%")
    return _with_unit(text, mention, asked)


def _is_result(text: str, mention: Mention) -> bool:
    before = text[max(0, mention.start - 50) : mention.start]
    return not mention.yearlike and bool(
        re.search(r"\b(?:lost|beat|defeat|final|ended|won|fell)", before)
    )


def _side(mention: Mention, high: float, low: float, asked: Asked) -> Mention:
    score = replace(mention, form=Form.SCORE, low=None, high=None)
    for cue, side in _SIDES:
        if cue.search(asked.question):
            return replace(score, value=side(high, low))
    return replace(score, value=high, doubt="The reply gives a score; its higher side was read.")


def _with_unit(text: str, mention: Mention, asked: Asked) -> Mention:
    unit = mention.unit
    if unit is None:
        noun = _NOUN.match(text, mention.end)
        if noun is None or mention.yearlike or FUNCTION_WORDS & set(noun[1].split()):
            return mention
        # "284 playing hours" has its unit one word on.
        last = noun[1].split()[-1]
        found = unit_at(text, noun.end() - len(last))
        if found and found[0].name != asked.unit:
            return mention
        return replace(mention, unit=found[0].name if found else last)
    written = text[mention.start : mention.end]
    if asked.unit in LOOSE_UNITS.get(unit, ()) and not re.search(r"US|U\.S", written):
        return replace(mention, unit=asked.unit)
    if unit in ("C", "F") and asked.temperature:
        return replace(mention, unit=f"°{unit}")
    if (
        unit == "metres"
        and re.search(r"\dm$", written)
        and not asked.unit
        and (asked.counted or "population" in asked.question)
    ):
        return _millions(mention)
    return replace(mention, unit=_rate(unit, asked))


def _millions(mention: Mention) -> Mention:
    value, low, high = (n and n * 1e6 for n in (mention.value, mention.low, mention.high))
    doubt = 'The "m" was taken to mean million.'
    return replace(mention, value=value, low=low, high=high, unit=None, scale=10**6, doubt=doubt)


def _rate(unit: str, asked: Asked) -> str:
    """Where the question names the period, "40 hours" and "40 hours a week" say the same."""
    stated, wanted = parse_unit(unit), parse_unit(asked.unit or "")
    if stated is None or (wanted and comparable(unit, asked.unit)):
        return unit
    if (
        wanted
        and wanted.numerator != wanted
        and stated == wanted.numerator
        and _period(wanted.name)
    ):
        return wanted.name if _period(wanted.name) != "hour" else unit
    period = _period(stated.name)
    is_speed = period == "hour" and not asked.money
    if period and not is_speed and re.search(period, asked.question, re.I):
        return stated.numerator.name
    return unit


def _period(unit: str) -> str | None:
    return _PERIODS.get(unit.partition("/")[2])
