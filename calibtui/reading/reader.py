"""Reads one reply: the answer that it marks, or else what its prose says."""

import re
from dataclasses import dataclass, replace
from functools import partial

from calibtui.method.kinds import Kind, Match
from calibtui.method.tolerance import DEFAULT_TOLERANCE
from calibtui.reading.confidence import stated_confidence
from calibtui.reading.labelled_answer import Mark, marks, read_value, read_words, unwrapped
from calibtui.reading.markup import Span, blanked, reasoning_spans, visible
from calibtui.reading.prose.assertion import MAY_DECLINE, may_be_declining
from calibtui.reading.prose.choice import CUT_OFF, NOTHING, choose
from calibtui.reading.prose.clauses import said
from calibtui.reading.prose.context import Context, context_of
from calibtui.reading.prose.layout import Layout, apparatus, breaks_off, echoes, layout_of
from calibtui.reading.prose.phrase import find_phrase
from calibtui.reading.prose.refusal import find_refusal
from calibtui.reading.prose.weighing import RETRACTION
from calibtui.reading.questions.kind_and_basis import open_kind
from calibtui.reading.questions.number_question import Asked, Want, asked_by, stems
from calibtui.reading.questions.options import NO, YES, options_of
from calibtui.reading.results import Bound, Reading
from calibtui.reading.sameness.harmless import essentials, qualifiers_near
from calibtui.reading.sameness.picks import (
    find_pick,
    is_conflict,
    pick_in_phrase,
    read_pick,
)
from calibtui.reading.sameness.words import compare_words
from calibtui.reading.typography import Prose, prose_of
from calibtui.reading.values.bounds import bound_of
from calibtui.reading.values.mention import Mention, as_notated, with_alternatives
from calibtui.reading.values.scanning import mentions
from calibtui.reading.values.unit_parser import parse_unit
from calibtui.reading.values.valuation import in_unit, reading_of, says

_EMPTY = "The reply is empty."
_WORDS_ONLY = "The reply gives no number, date or code, so its words were read."
_TAKEN_BACK = "The reply takes back the answer that it marked; the later one was read."
_SEVERAL = "The reply marks more than one answer; the last was read."
_MOST_MARKS = 5
_OPENERS = frozenset(
    stems("Answer Approximately Around Roughly Nearly Typically Usually According")
)
_LEADS_TO_VALUE = re.compile(
    r"(?:[=≈:]|\b(?:is|was|are|were|had|has|total of|about|around|approximately)) *\Z"
)
_ASKS_FOR_NAME = re.compile(r"\b(?:who|whom|whose|where|why|name[ds]?|called|title)\b", re.I)


@dataclass(frozen=True)
class _Reply:
    raw: str
    prose: Prose
    layout: Layout
    marks: list[Mark]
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
    is_option = _marks_an_option(question, parsed, kind)
    if not is_option and (refusal := find_refusal(question, reply)):
        return Reading(declined=True, span=refusal, confidence=parsed.confidence)
    cut_off = truncated or breaks_off(reply)
    if parsed.marks:
        reading = _read_marked(question, parsed, kind, unit, cut_off)
    else:
        reading = _read_prose(question, parsed, kind, unit, cut_off)
    if reading.answer is not None and not is_option and may_be_declining(question, reply, reading):
        reading = replace(reading, doubt=MAY_DECLINE)
    return replace(reading, confidence=parsed.confidence)


def read_typed(question: str, text: str, *, kind: Kind | None, unit: str | None) -> Reading:
    """A claim, a true answer or a correction that the user typed or pasted."""
    parsed = _parsed(question, text)
    if parsed.marks:
        reading = _read_mark(question, parsed.marks[-1], kind, unit)
    else:
        sure = stated_confidence(parsed.prose.text, question).spans
        shown = blanked(visible(text), [parsed.prose.raw_span(*span) for span in sure])
        start, statement = unwrapped(shown if shown.strip() else text)
        reading = _read_mark(question, Mark(start, statement, False, True), kind, unit)
    return replace(reading, confidence=parsed.confidence)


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
    set_aside = sorted(confidence.spans + apparatus(prose.text))
    layout = layout_of(prose, blanked(prose.text, set_aside))
    found = marks(reply, prose, sorted(confidence.spans + echoes(prose.text)))
    # "Confidence: 9" at the cut may have been going to be 95%.
    is_partial = truncated and re.search(r"(?i)confidence\W{1,4}[\d.]+\Z", prose.text[-40:])
    return _Reply(reply, prose, layout, found, None if is_partial else confidence.share)


def _is_choice(question: str, kind: Kind | None) -> bool:
    return kind is Kind.CHOICE or (kind is None and options_of(question).is_choice)


def _marks_an_option(question: str, reply: _Reply, kind: Kind | None) -> bool:
    """Picking "(D) Cannot be determined" is no refusal."""
    if not reply.marks or not _is_choice(question, kind):
        return False
    return read_pick(question, reply.marks[-1].text).text in options_of(question).texts


def _stands_as_choice(question: str, reading: Reading, kind: Kind | None) -> bool:
    """With no kind set, an answer that is none of the options is read as any other would be."""
    is_picked = reading.text in (YES, NO, *options_of(question).texts)
    return kind is Kind.CHOICE or is_picked or is_conflict(question, reading)


def _read_marked(
    question: str, reply: _Reply, kind: Kind | None, unit: str | None, cut_off: bool
) -> Reading:
    *earlier, last = reply.marks
    if cut_off and not last.is_closed:
        return Reading(doubt=CUT_OFF)
    reading = _read_mark(question, last, kind, unit)
    if turn := RETRACTION.search(visible(reply.raw), (reading.span or last.span)[1]):
        after = _parsed(question, blanked(reply.raw, [(0, turn.end())]))
        later = _read_prose(question, after, kind, unit, cut_off)
        if later.answer not in (None, reading.answer):
            return replace(later, doubt=_TAKEN_BACK)
    # A box before the closing line often holds a step of the working.
    rivals = [each for each in earlier if last.is_boxed or not each.is_boxed][-_MOST_MARKS:]
    if any(_differ(question, _read_mark(question, each, kind, unit), reading) for each in rivals):
        return replace(reading, doubt=_SEVERAL)
    return reading


def _read_mark(question: str, mark: Mark, kind: Kind | None, unit: str | None) -> Reading:
    reading = _read_statement(question, mark.text, kind, unit)
    if reading.span is None:
        return reading if reading.doubt else Reading(doubt=NOTHING)
    return replace(reading, span=(mark.start + reading.span[0], mark.start + reading.span[1]))


def _read_statement(question: str, text: str, kind: Kind | None, unit: str | None) -> Reading:
    """A value with its rest, where it states one. Otherwise all of it is the answer."""
    expected = kind or (Kind.QUANTITY if unit else open_kind(question))
    words = read_words(question, text)
    if _is_choice(question, kind):
        picked = read_pick(question, text)
        if _stands_as_choice(question, picked, kind):
            return picked
    if kind is Kind.TEXT:
        return words
    asked = asked_by(question, Kind.QUANTITY if expected is Kind.TEXT else expected, unit)
    reading = read_value(
        text, asked, partial(_likeliest_value, asked), is_amount=kind is Kind.QUANTITY
    )
    if reading is None:
        return words
    if expected is Kind.TEXT and reading.span:
        # Nothing says that a number was asked for, so it must be all that is said, or a measure.
        is_measure = parse_unit(reading.unit or "") and not essentials(
            question, text[: reading.span[0]]
        )
        return reading if is_measure or not essentials(question, reading.rest) else words
    if reading.text and essentials(question, reading.rest):
        return words
    return _as_kind(reading, kind) if kind else reading


def _likeliest_value(asked: Asked, sentence: str) -> Span | None:
    return _read_value(_parsed(asked.question, sentence), asked, cut_off=False).span


def _differ(question: str, a: Reading, b: Reading) -> bool:
    if a.value is not None and b.value is not None:
        converted = in_unit(a, b.unit)
        return not (converted and DEFAULT_TOLERANCE.admits(converted.value or 0, b.value))
    return bool(a.text and b.text) and compare_words(question, a.words, b.words) is Match.DIFFERENT


def _read_prose(
    question: str, reply: _Reply, kind: Kind | None, unit: str | None, cut_off: bool
) -> Reading:
    if _is_choice(question, kind):
        picked = _read_choice(question, reply, cut_off)
        if _stands_as_choice(question, picked, kind):
            return picked
    if kind is None:
        return _read_any(question, reply, unit, cut_off)
    return _as_kind(_read(question, reply, kind, unit, cut_off), kind)


def _read_choice(question: str, reply: _Reply, cut_off: bool) -> Reading:
    prose = said(reply.raw)
    picked = find_pick(question, prose)
    if picked is None:
        phrase = _read_any(options_of(question).stem, reply, None, cut_off)
        return pick_in_phrase(question, phrase) if phrase.words else phrase
    # The "Yes" before a cut may have been going to be "Yes, if".
    is_whole = picked.span and re.search(r"[.!\n]", reply.raw[picked.span[1] - 1 :])
    return Reading(doubt=CUT_OFF) if cut_off and not is_whole else picked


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
    kind = Kind.QUANTITY if unit else open_kind(question)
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
    span = find_phrase(question, reply.raw)
    text = _phrase_text(reply.raw, span) if span else ""
    if span is None or text.casefold() in ("", "answer"):
        return Reading(doubt=CUT_OFF if cut_off else NOTHING)
    if cut_off and not re.search(r"[.!\n]", reply.raw[span[1] - 1 :]):
        return Reading(doubt=CUT_OFF)
    return Reading(text=text, span=span)


def _phrase_text(raw: str, span: Span) -> str:
    return " ".join(visible(raw)[span[0] : span[1]].split())


def _read_value(reply: _Reply, asked: Asked, *, cut_off: bool) -> Reading:
    named = mentions(reply.layout.text, asked)
    choice = choose(named, reply.layout, asked, cut_off=cut_off)
    if choice.mention is None:
        return Reading(doubt=choice.doubt)
    mention = with_alternatives(choice.mention, named, reply.layout.text)
    mention = as_notated(mention, reply.layout.text, asked.question)
    context = context_of(mention, reply.layout)
    reading = reading_of(mention, asked, context.written)
    if reading.answer is None:
        return reading
    span = reply.prose.raw_span(mention.start, mention.end)
    if asked.want is Want.QUANTITY:
        reading = _with_surroundings(reading, mention, context, reply.layout, asked)
    return replace(reading, span=span, doubt=choice.doubt or reading.doubt)


def _with_surroundings(
    reading: Reading, mention: Mention, context: Context, layout: Layout, asked: Asked
) -> Reading:
    bound = bound_of(context.before, context.written, context.after, asked.question)
    bound = bound if mention.low is None else None
    near = qualifiers_near(asked.question, layout.text, (mention.start, mention.end))
    sign = {Bound.LOWER: "≥ ", Bound.UPPER: "≤ ", None: ""}[bound]
    written = reading.written and f"{sign}{reading.written} {near}".strip()
    return replace(reading, bound=bound, rest=(sign + near).strip(), written=written)
