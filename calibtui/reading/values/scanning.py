"""Scans a reply for the numbers, dates and codes that could answer its question."""

import re
from collections.abc import Callable
from dataclasses import replace

from calibtui.reading.markup import Span, any_within, cells_of, span_at
from calibtui.reading.questions.number_question import Asked, Want, concept
from calibtui.reading.values.dates import dates
from calibtui.reading.values.implied_units import NOUN, with_unit
from calibtui.reading.values.mention import Form, Mention
from calibtui.reading.values.numerals import uses_decimal_comma
from calibtui.reading.values.quantities import quantities
from calibtui.reading.values.units import comparable, unit_name

_NONE = re.compile(
    r"\b(?:no|(?:not|\w+n't) (?:\w+ ){0,2}any|(?P<single>a single))(?= (?P<what>[\w -]{1,30}))"
    r"|\bnobody\b|\bno one(?= died| was)|\bnone\b(?! of (?:the|these|my) (?:sources|results))"
    r"|\b(?:never|not yet)(?= (?:won|been|had|made|played|reached|scored|lost"
    r"|hosted|married)\b|\.|$)",
    re.I,
)
_ONE_UNIT = re.compile(
    r"(?:^|: |\b(?:about|for|takes?|took|lasts?|lasted|around|roughly|is|was) )"
    r"(an? (minute|hour|day|week|month|year|decade|century|mile|kilomet(?:re|er)|inch)\b"
    r"( and a half)?)",
    re.I,
)
_PRONOUN_BEFORE = re.compile(
    r"\b(?:the|this|that|no|which|each|any|every|another|new|last) \Z", re.I
)
_PRONOUN_AFTER = re.compile(
    r" (?:of (?:the|those|these|its|his|her|their|several|many)|can|could|would|might|must|should"
    r"|may|needs?|another)\b|'s"
)
_GLUED = re.compile(r"(?!x\b)[A-Za-zπ]")
_NAME_BEFORE = re.compile(r"[A-Za-z](?<!mid)-\Z")
_FOOTNOTED_YEAR = re.compile(r"(?:1\d|20)\d\d[1-9](?=[.,]|$)")
_FOOTNOTED_AMOUNT = re.compile(r"([1-9]\d{0,2}(?:,\d{3})+)[1-9]{1,2}(?=\.(?!\d))")
_ENDING = re.compile(r"\b(?:end|stop|ceas|clos|finish|until|die)", re.I)
_RATIO = re.compile(r" (?:in|out of|of)(?: every| the)? ")
_CLOCK = re.compile(r"(\d{1,3}):([0-5]\d)")
_PAIR = re.compile(r"\d+ ?[-–:] ?\d+")
_RESULT = re.compile(r"\b(?:lost|beat|defeat|final|ended|won|fell|win|victory|loss)")
_LIMIT = re.compile(r"\b(?:(?P<upper>max(?:imum)?|highest)|min(?:imum)?|lowest)\b", re.I)
_WORKS_OVER = re.compile(r"\b(?:operat|accept|support|rated|works|runs)[^.]*\Z", re.I)
_SIDES: tuple[tuple[re.Pattern[str], Callable[[float, float], float]], ...] = (
    (re.compile(r"\bmargin\b|\bby how\b", re.I), lambda high, low: high - low),
    (re.compile(r"\bcombined\b|\btotal\b", re.I), lambda high, low: high + low),
    (re.compile(r"\blos(?:ing|er)|\brunner", re.I), lambda high, low: low),
    (re.compile(r"\bwinn(?:ing|er)|\bchampion", re.I), lambda high, low: high),
)


def mentions(text: str, asked: Asked) -> list[Mention]:
    """In order of appearance."""
    found_dates = dates(text)
    taken = [(date.start, date.end) for date in found_dates]
    decimal_comma = uses_decimal_comma(f"{asked.question} {text}")
    kelvin = asked.temperature or asked.unit in ("K", "°C", "°F")
    numbers = [
        mention if decimal_comma else _without_footnote(text, mention)
        for mention in quantities(text, decimal_comma, kelvin=kelvin)
        if not span_at(taken, mention.start) and not _is_no_number(text, mention)
    ]
    if asked.want is Want.QUANTITY:
        found = _quantities(text, numbers + _implied(text, asked), asked)
    elif asked.want in (Want.YEAR, Want.DATE):
        if asked.want is Want.YEAR:
            found_dates = [replace(d, text=None, doubt=None) for d in found_dates if d.value]
        found = found_dates + [year for n in numbers if (year := _as_year(text, n, asked))]
        if any(mention.yearlike or mention.form is Form.DATE for mention in found if mention.value):
            # A decade, such as the 1960s, only sets the scene for a year.
            found = [mention for mention in found if not (mention.text or "").endswith("s")]
    else:
        found = found_dates + _exact(text, numbers, taken, asked)
    return sorted(found, key=lambda mention: mention.start)


def _without_footnote(text: str, mention: Mention) -> Mention:
    """Copied from a chat page, "86,395¹." becomes "86,3951."."""
    amount = _FOOTNOTED_AMOUNT.match(text, mention.start)
    if amount is None or amount.end() != mention.end:
        return mention
    doubt = "The number ends in a spare digit, which was taken for a footnote."
    return replace(mention, value=float(amount[1].replace(",", "")), doubt=doubt)


def _is_no_number(text: str, mention: Mention) -> bool:
    """A piece of a name such as F-16 or 3D, or the "one" of "one of the largest"."""
    before = text[max(0, mention.start - 10) : mention.start]
    written = text[mention.start : mention.end].lower()
    if written == "one":
        return bool(_PRONOUN_BEFORE.search(before) or _PRONOUN_AFTER.match(text, mention.end))
    if written == "half":
        return bool(re.search(r"(?:first|second|the|each|and a) \Z", before, re.I))
    is_glued = written[-1] not in "%°'\"" and _GLUED.match(text, mention.end)
    return bool(is_glued or _NAME_BEFORE.search(before))


def _as_year(text: str, mention: Mention, asked: Asked) -> Mention | None:
    if mention.form is not Form.NUMBER or mention.value is None:
        return None
    is_span = mention.low is not None and 1000 <= mention.low <= 2100 and not mention.unit
    if is_span:
        year = mention.high if _ENDING.search(asked.question) else mention.low
        doubt = "The reply gives a span of years, so one end of it was read."
        return replace(mention, value=year, yearlike=True, doubt=doubt)
    if mention.yearlike:
        return mention
    if _FOOTNOTED_YEAR.match(text, mention.start):
        doubt = "The year has a fifth digit, which was taken for a footnote."
        return replace(mention, value=mention.value // 10, yearlike=True, doubt=doubt)
    is_ago = text.startswith(" ago", mention.end)
    is_bare = text[mention.start : mention.end].replace(",", "").isdigit() and not NOUN.match(
        text, mention.end
    )
    return mention if is_ago or is_bare else None


def _exact(text: str, numbers: list[Mention], taken: list[Span], asked: Asked) -> list[Mention]:
    """Codes and numbers, each in the places where the other is the less likely reading."""
    numbers = [
        replace(n, value=None, low=None, high=None, text=f"{n.high:g}-{n.low:g}")
        if n.form is Form.SCORE
        else n
        for n in numbers
    ]
    plain = [(n.start, n.end) for n in numbers if _outranks_a_code(text, n, asked)]
    found = [
        code
        for code in codes(text)
        if not span_at(taken, code.start)
        and not ((outer := span_at(plain, code.start)) and outer[1] >= code.end)
    ]
    spans = [(code.start, code.end) for code in found]
    numbers = [n for n in numbers if not any_within(spans, (n.start, n.end))]
    return found + [n for n in numbers if n.value is None] + _quantities(text, numbers, asked)


def _outranks_a_code(text: str, number: Mention, asked: Asked) -> bool:
    written = text[number.start : number.end]
    if number.form is Form.CODE or "," in written:
        return True
    if asked.want is Want.CODE:
        # A letter after digits, as in 2N or 74H, is more likely a suffix than a unit.
        return bool(number.unit) and " " in written
    # Read as a number, 3.10 would equal 3.1, and 007 would equal 7.
    return not re.fullmatch(r"0\d+|\d+\.\d+0|\d+(?:\.\d+){2,}|\d{3,}-\d{5,}", written)


def _implied(text: str, asked: Asked) -> list[Mention]:
    """Numbers that need no numeral: "no moons", "never", "an hour"."""
    found = []
    for match in _NONE.finditer(text) if asked.counted else ():
        words = (match["what"] or "").lower().split()[:2]
        names_it = asked.counted & set(map(concept, words)) and words[0] not in ("more", "other")
        if names_it or match["what"] is None:
            found.append(Mention(*match.span(), 1.0 if match["single"] else 0.0))
    return found + [
        Mention(*match.span(1), 1.5 if match[3] else 1.0, unit=unit_name(match[2]))
        for match in _ONE_UNIT.finditer(text)
        if _is_measured_in(asked, unit_name(match[2]))
    ]


def _is_measured_in(asked: Asked, like: str) -> bool:
    return any(unit and comparable(unit, like) for unit in (asked.unit, *asked.measures))


def _quantities(text: str, numbers: list[Mention], asked: Asked) -> list[Mention]:
    cells = cells_of(text)
    found = []
    for mention in _with_ratios(text, numbers) if asked.share else numbers:
        if score := _score(text, mention, asked):
            found.append(score)
        elif mention.value is None:
            if (clock := _CLOCK.fullmatch(mention.text or "")) and _is_measured_in(asked, "hours"):
                unit = "hours" if asked.unit == "hours" else "minutes"
                doubt = f"{clock[0]} could be hours or minutes; {unit} were read."
                value = int(clock[1]) + int(clock[2]) / 60
                found.append(Mention(mention.start, mention.end, value, unit=unit, doubt=doubt))
        elif mention.fraction and asked.unit == "%" and not mention.unit:
            found.append(replace(mention, value=mention.value * 100, unit="%"))
        elif not span_at(cells.heads, mention.start):
            headings = cells.headings_at(text, mention.start)
            found.append(_end_asked_for(text, with_unit(text, mention, asked, headings), asked))
    return found


def _end_asked_for(text: str, mention: Mention, asked: Asked) -> Mention:
    """Asked for a part's limit, its working range gives one end and not the midpoint."""
    limit = _LIMIT.search(asked.question)
    lead = text[max(0, mention.start - 50) : mention.start]
    if mention.low is None or not limit or _LIMIT.search(lead) or not _WORKS_OVER.search(lead):
        return mention
    value = mention.high if limit["upper"] else mention.low
    return replace(mention, value=value, low=None, high=None)


def _with_ratios(text: str, numbers: list[Mention]) -> list[Mention]:
    """Asked for a share, "one in four" is one number."""
    found: list[Mention] = []
    for whole in numbers:
        part = found[-1] if found else None
        linked = part and not part.unit and _RATIO.fullmatch(text, part.end, whole.start)
        if part and linked and part.value and whole.value and not whole.yearlike:
            found[-1] = Mention(part.start, whole.end, part.value / whole.value, fraction=True)
        else:
            found.append(whole)
    return found


def _score(text: str, mention: Mention, asked: Asked) -> Mention | None:
    """The side of a score that the question asks for."""
    high, low = mention.high, mention.low
    if high is None or low is None or mention.unit:
        return None
    if mention.form is not Form.SCORE:
        # The lower side can come first, which looks like a range.
        around = text[max(0, mention.start - 50) : mention.end + 12]
        is_pair = _PAIR.fullmatch(text, mention.start, mention.end) and not mention.yearlike
        if not (is_pair and asked.score and _RESULT.search(f"{around} {asked.question}")):
            return None
    score = replace(mention, form=Form.SCORE, low=None, high=None)
    for cue, side in _SIDES:
        if cue.search(asked.question):
            return replace(score, value=side(high, low))
    return replace(score, value=high, doubt="The reply gives a score; its higher side was read.")


_TOKEN = re.compile(r"(?<![\w.])(?<!\w[-/])[A-Za-z\d]++(?:[-./:+_][A-Za-z\d]++)*+")
_VERSION = re.compile(r"[vV]?(\d+(?:\.\d+)+(?:[-+.]?[A-Za-z][\w.]*)?)|[vV](\d+)")
_PLAIN_NUMBER = re.compile(r"(?:0|[1-9]\d*)(?:\.\d+)?(?:st|nd|rd|th)?|\d+(?:\.\d+)?-[a-z-]{3,}")
# Only these lose nothing when they are also given as a number.
_DECIMAL = re.compile(r"(?:0|[1-9]\d*)(?:\.\d*[1-9])?")
_LONGEST_CODE = 60


def codes(text: str) -> list[Mention]:
    """Each word that holds a digit and is more than a number: LM317T, 4.0.6, 3.10, 02134."""
    found = []
    for token in _TOKEN.finditer(text):
        written = token[0]
        if len(written) > _LONGEST_CODE or not any(map(str.isdigit, written)):
            continue
        if version := _VERSION.fullmatch(written):
            canonical = (version[1] or version[2]).lower()
        elif _PLAIN_NUMBER.fullmatch(written):
            continue
        else:
            canonical = written.upper()
        value = float(canonical) if _DECIMAL.fullmatch(canonical) else None
        is_whole = canonical.isdigit() and value is not None  # v17 is 17
        found.append(Mention(*token.span(), value, Form.CODE, text=None if is_whole else canonical))
    return found
