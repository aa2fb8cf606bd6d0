"""Reads one reply: its answer, its confidence, or its refusal."""

import re
from dataclasses import replace

from calibtui.frozen import frozen
from calibtui.method.kinds import Kind
from calibtui.reading.confidence import stated_confidence
from calibtui.reading.markup import Span, blanked, reasoning_spans, visible
from calibtui.reading.prose.assertion import MAY_DECLINE, may_be_declining
from calibtui.reading.prose.choice import CUT_OFF, NOTHING, choose
from calibtui.reading.prose.context import context_of
from calibtui.reading.prose.layout import Layout, apparatus, breaks_off, layout_of
from calibtui.reading.prose.phrase import find_phrase
from calibtui.reading.prose.refusal import find_refusal
from calibtui.reading.questions.asked import Asked, Want, asked_by, stems
from calibtui.reading.questions.question import infer_kind
from calibtui.reading.reading import Reading
from calibtui.reading.typography import Prose, prose_of
from calibtui.reading.values.alternatives import with_alternatives
from calibtui.reading.values.bounds import bound_of
from calibtui.reading.values.mentions import mentions
from calibtui.reading.values.notation import as_notated
from calibtui.reading.values.valuation import reading_of, says

_EMPTY = "The reply is empty."
_WORDS_ONLY = "The reply gives no number, date or code, so its words were read."
_EITHER = "The reply may offer two answers. They were taken for two names of one thing."
_OPENERS = frozenset(
    stems("Answer Approximately Around Roughly Nearly Typically Usually According")
)
_LEADS_TO_VALUE = re.compile(
    r"(?:[=≈:]|\b(?:is|was|are|were|had|has|total of|about|around|approximately)) *\Z"
)
_ASKS_FOR_NAME = re.compile(r"\b(?:who|whom|whose|where|why|name[ds]?|called|title)\b", re.I)


@frozen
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
    parsed = _parsed(question, reply, truncated=truncated)
    if not parsed.prose.text.strip():
        return Reading(doubt=CUT_OFF if truncated or reasoning_spans(reply) else _EMPTY)
    if refusal := find_refusal(question, reply):
        return Reading(declined=True, span=refusal, confidence=parsed.confidence)
    cut_off = truncated or breaks_off(reply)
    if kind is None:
        reading = _read_any(question, parsed, unit, cut_off)
    else:
        reading = _as_kind(_read(question, parsed, kind, unit, cut_off), kind)
    if reading.answer is not None and may_be_declining(question, reply, reading):
        reading = replace(reading, doubt=MAY_DECLINE)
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
        if reading.answer is not None or asked.want in (Want.QUANTITY, Want.YEAR):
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
    as_text = reading.value is None
    for want in (Want.DATE, Want.CODE, Want.EXACT) if as_text else (Want.QUANTITY, Want.DATE):
        asked = replace(as_quantity, want=want)
        for mention in reversed(mentions(parsed.layout.text, asked)):
            if says(mention, reading, asked):
                return parsed.prose.raw_span(mention.start, mention.end)
    words = (reading.text or "").split() if as_text else []
    pattern = r"(?<!\w)(?<!\d\.)" + r"\s+".join(map(re.escape, words)) + r"(?!\w|\.\d)"
    found = re.search(pattern, visible(reply), re.I) if words else None
    return found.span() if found else None


def _parsed(question: str, reply: str, *, truncated: bool = False) -> _Reply:
    prose = prose_of(reply)
    confidence = stated_confidence(prose.text, question)
    text = blanked(prose.text, sorted(confidence.spans + apparatus(prose.text)))
    # "Confidence: 9" at the cut may have been going to be 95%.
    is_partial = truncated and re.search(r"(?i)confidence\W{1,4}[\d.]+\Z", prose.text[-40:])
    return _Reply(reply, prose, layout_of(prose, text), None if is_partial else confidence.share)


def _read(question: str, reply: _Reply, kind: Kind, unit: str | None, cut_off: bool) -> Reading:
    if kind is Kind.TEXT:
        return _read_phrase(question, reply, cut_off)
    asked = asked_by(question, kind, unit)
    reading = _read_value(reply, asked, cut_off=cut_off)
    if reading.doubt == NOTHING and asked.want in (Want.DATE, Want.CODE, Want.EXACT):
        # An exact answer can be a word, such as a month or a grade of steel.
        phrase = _read_phrase(question, reply, cut_off)
        if phrase.text and len(phrase.text.split()) <= 3:
            return replace(phrase, doubt=_WORDS_ONLY)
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
    start = reply.raw.find(reply.raw[slice(*number.span)], reading.span[0])
    if not 0 <= start < reading.span[1] or _ASKS_FOR_NAME.match(question):
        return reading
    # A name before the number makes it part of a phrase: "Apollo 11", "Lima, with 10 million".
    lead = visible(reply.raw)[max(reading.span[0], start - 300) : start]
    known = asked_by(question, Kind.QUANTITY, unit).stems | _OPENERS
    is_named = not known.issuperset(stems(" ".join(re.findall(r"\b[A-Z]\w+", lead))))
    if not is_named or _LEADS_TO_VALUE.search(lead):
        return number
    # A whole sentence is no short answer, so the number in it may be one.
    is_sentence = len(lead.split()) > 5 and not re.match(r"(?i)\W*which\b", question)
    return replace(number, text=reading.text) if is_sentence else reading


def _as_kind(reading: Reading, kind: Kind) -> Reading:
    """A full date is compared as a date, so it must not also offer its year."""
    return replace(reading, value=None) if reading.text and kind is Kind.EXACT else reading


def _read_phrase(question: str, reply: _Reply, cut_off: bool) -> Reading:
    # Imported late: a claim may be read before the first call, and a number needs no matcher.
    from calibtui.reading.sameness.matching import may_waver

    span = find_phrase(question, reply.raw)
    text = _phrase_text(reply.raw, span) if span else ""
    if span is None or not text:
        return Reading(doubt=CUT_OFF if cut_off else NOTHING)
    if cut_off and not re.search(r"[.!\n]", reply.raw[span[1] - 1 :]):
        return Reading(doubt=CUT_OFF)
    return Reading(text=text, span=span, doubt=_EITHER if may_waver(question, text) else None)


def _phrase_text(raw: str, span: Span) -> str:
    return " ".join(visible(raw)[span[0] : span[1]].split())


def _read_value(reply: _Reply, asked: Asked, *, cut_off: bool) -> Reading:
    named = mentions(reply.layout.text, asked)
    choice = choose(named, reply.layout, asked, cut_off=cut_off)
    if choice.mention is None:
        return Reading(doubt=choice.doubt)
    mention = with_alternatives(choice.mention, named, reply.layout.text)
    mention = as_notated(mention, reply.layout.text, asked.question)
    reading = reading_of(mention, asked)
    if reading.answer is None:
        return reading
    span = reply.prose.raw_span(mention.start, mention.end)
    if asked.want is Want.QUANTITY and mention.low is None:
        bound = bound_of(context_of(mention, reply.layout), asked.question)
        reading = replace(reading, bound=bound)
    return replace(reading, span=span, doubt=choice.doubt or mention.doubt or reading.doubt)
