"""Reads one reply: its answer, its confidence, or its refusal."""

import math
import re
from dataclasses import dataclass, replace

from calibtui.method.kinds import Kind
from calibtui.reading.asked import Asked, Want, asked_by, stems
from calibtui.reading.implied_units import LOOSE_UNITS
from calibtui.reading.mentions import mentions
from calibtui.reading.choice import CUT_OFF, NOTHING, choose
from calibtui.reading.confidence import stated_confidence
from calibtui.reading.layout import Layout, apparatus, breaks_off, layout_of
from calibtui.reading.markup import Span, blanked, reasoning_spans, visible
from calibtui.reading.mention import Form, Mention
from calibtui.reading.phrase import find_phrase
from calibtui.reading.prose import Prose, prose_of
from calibtui.reading.question import infer_kind
from calibtui.reading.reading import Reading
from calibtui.reading.refusal import find_refusal
from calibtui.reading.units import convert

_EMPTY = "The reply is empty."
_OPENERS = frozenset(
    stems("Answer Approximately Around Roughly Nearly Typically Usually According")
)
_ASKS_FOR_NAME = re.compile(r"\b(?:who|whom|whose|where|why|name[ds]?|called|title)\b", re.I)


@dataclass(frozen=True)
class _Reply:
    raw: str
    prose: Prose
    layout: Layout
    confidence: float | None


def read_reply(
    question: str,
    reply: str,
    *,
    kind: Kind | None = None,
    unit: str | None = None,
    truncated: bool = False,
) -> Reading:
    """What the reply answers. With no `kind` it is inferred, and a date also gives its year."""
    parsed = _parsed(question, reply)
    if not parsed.prose.text.strip():
        return Reading(doubt=CUT_OFF if truncated or reasoning_spans(reply) else _EMPTY)
    if refusal := find_refusal(question, reply):
        return Reading(declined=True, span=refusal, confidence=parsed.confidence)
    cut_off = truncated or breaks_off(parsed.prose.text)
    if kind is None:
        reading = _read_any(question, parsed, unit, cut_off)
    else:
        reading = _as_kind(_read(question, parsed, kind, unit, cut_off), kind)
    return replace(reading, confidence=parsed.confidence)


def read_typed(question: str, text: str, *, kind: Kind, unit: str | None) -> Reading:
    """A claim, a true answer or a correction that the user typed or pasted."""
    parsed = _parsed(question, text)
    words = text.split()
    if len(words) > 8 or "\n" in text.strip() or not words:
        return read_reply(question, text, kind=kind, unit=unit)
    whole = (len(text) - len(text.lstrip()), len(text.rstrip()))
    if kind is not Kind.TEXT:
        asked = replace(asked_by(question, kind, unit), given=frozenset())
        reading = _as_kind(_read_value(parsed, asked, cut_off=False), kind)
        if reading.answer is not None or kind is Kind.QUANTITY:
            return replace(reading, confidence=parsed.confidence)
    if len(words) > 4 or re.match(r"\W*answer\b", text, re.I):
        reading = read_reply(question, text, kind=kind, unit=unit)
        if reading.answer is not None or reading.declined:
            return reading
    return Reading(text=_phrase_text(text, whole) or text.strip(), span=whole)


def stands_in(reading: Reading, question: str, reply: str, *, unit: str | None) -> Span | None:
    """Where the reading's answer stands in the reply, last first; None if it is not there."""
    if reading.answer is None:
        return None
    parsed = _parsed(question, reply)
    as_quantity = asked_by(question, Kind.QUANTITY, unit)
    for want in (
        (Want.QUANTITY, Want.DATE)
        if reading.value is not None
        else (Want.DATE, Want.CODE, Want.EXACT)
    ):
        asked = replace(as_quantity, want=want)
        for mention in reversed(mentions(parsed.layout.text, asked)):
            if _says(mention, reading, asked):
                return parsed.prose.raw_span(mention.start, mention.end)
    words = (reading.text or "").split() if reading.value is None else []
    pattern = r"(?<!\w)(?<!\d\.)" + r"\s+".join(map(re.escape, words)) + r"(?!\w|\.\d)"
    found = re.search(pattern, visible(reply), re.I) if words else None
    return found.span() if found else None


def _parsed(question: str, reply: str) -> _Reply:
    prose = prose_of(reply)
    confidence = stated_confidence(prose.text, question)
    text = blanked(prose.text, sorted(confidence.spans + apparatus(prose.text)))
    return _Reply(reply, prose, layout_of(prose, text), confidence.share)


def _read(question: str, reply: _Reply, kind: Kind, unit: str | None, cut_off: bool) -> Reading:
    if kind is Kind.TEXT:
        return _read_phrase(question, reply, cut_off)
    asked = asked_by(question, kind, unit)
    reading = _read_value(reply, asked, cut_off=cut_off)
    if reading.doubt == NOTHING and kind is Kind.EXACT:
        # An exact answer can be a word, such as a month or a grade of steel.
        phrase = _read_phrase(question, reply, cut_off)
        if phrase.text and len(phrase.text.split()) <= 3 and asked.want is not Want.YEAR:
            return replace(
                phrase, doubt="The reply gives no number, date or code, so its words were read."
            )
    return reading


def _read_any(question: str, reply: _Reply, unit: str | None, cut_off: bool) -> Reading:
    kind = Kind.QUANTITY if unit else infer_kind(question)
    reading = _read(question, reply, kind, unit, cut_off)
    if kind is not Kind.TEXT:
        return reading
    number = _read(question, reply, Kind.QUANTITY, unit, cut_off)
    if number.span is None:
        return reading
    if reading.span is None:
        return reading if _ASKS_FOR_NAME.search(question) else number
    # A phrase that leads up to the number is a quantity; "Apollo 11" and "Lima, of 10 million" are not.
    start, end = number.span
    if end <= reading.span[0] or _ASKS_FOR_NAME.match(question):
        return reading
    names = re.findall(r"\b[A-Z]\w+", visible(reply.raw)[max(reading.span[0], start - 300) : start])
    known = asked_by(question, Kind.QUANTITY, unit).stems | _OPENERS
    return (
        number if start < reading.span[1] and known.issuperset(stems(" ".join(names))) else reading
    )


def _as_kind(reading: Reading, kind: Kind) -> Reading:
    """A full date is compared as a date, so it must not also offer its year."""
    return replace(reading, value=None) if reading.text and kind is Kind.EXACT else reading


def _read_phrase(question: str, reply: _Reply, cut_off: bool) -> Reading:
    span = find_phrase(question, reply.raw)
    text = _phrase_text(reply.raw, span) if span else ""
    if span is None or not text:
        return Reading(doubt=CUT_OFF if cut_off else NOTHING)
    if cut_off and not re.search(r"[.!\n]", reply.raw[span[1] - 1 :]):
        return Reading(doubt=CUT_OFF)
    return Reading(text=text, span=span)


def _phrase_text(raw: str, span: Span) -> str:
    return " ".join(visible(raw)[span[0] : span[1]].split())


def _read_value(reply: _Reply, asked: Asked, *, cut_off: bool) -> Reading:
    choice = choose(mentions(reply.layout.text, asked), reply.layout, asked, cut_off=cut_off)
    mention = choice.mention
    if mention is None:
        return Reading(doubt=choice.doubt)
    reading = _in_asked_unit(mention, asked)
    if reading.value is not None and not all(
        map(math.isfinite, (reading.value, reading.low or 0, reading.high or 0))
    ):
        return Reading(doubt="The reply's number is too large to work with.")
    span = reply.prose.raw_span(mention.start, mention.end)
    return replace(reading, span=span, doubt=choice.doubt or mention.doubt or reading.doubt)


def _in_asked_unit(mention: Mention, asked: Asked) -> Reading:
    if mention.value is None or mention.form in (Form.DATE, Form.CODE):
        return Reading(value=mention.value, text=mention.text)
    numbers = [mention.value, mention.low, mention.high]
    if asked.scale > mention.scale == 1 and abs(mention.value) < max(1000, asked.scale / 100):
        numbers = [number and float(f"{number * asked.scale:.15g}") for number in numbers]
    unit, doubt = mention.unit or asked.unit, None
    if unit and asked.unit and unit != asked.unit and unit not in LOOSE_UNITS.get(asked.unit, ()):
        converted = [
            None if n is None else convert(n, unit, asked.unit, difference=asked.difference)
            for n in numbers
        ]
        if converted[0] is None:
            doubt = f"The answer is in {unit}, which cannot be converted to {asked.unit}."
        else:
            numbers, unit = converted, asked.unit
    return Reading(value=numbers[0], unit=unit, low=numbers[1], high=numbers[2], doubt=doubt)


def _says(mention: Mention, reading: Reading, asked: Asked) -> bool:
    if reading.value is None:
        return mention.text == reading.text
    stated = _in_asked_unit(mention, asked)
    value = stated.value
    if value is not None and stated.unit and reading.unit:
        value = convert(value, stated.unit, reading.unit, difference=asked.difference)
    # Whoever converts a unit also rounds; a number that is only copied must be exact.
    was_converted = bool(mention.unit and mention.unit != (reading.unit or stated.unit))
    return value is not None and math.isclose(
        value, reading.value, rel_tol=2e-3 if was_converted else 1e-9
    )
