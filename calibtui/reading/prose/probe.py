"""Reads a probe's reply as an answer, a plain refusal, or neither. Only the first passes a gate."""

import re
from dataclasses import replace

from calibtui.method.kinds import Kind
from calibtui.reading.english.terms import terms
from calibtui.reading.markup import visible
from calibtui.reading.prose.assertion import MAY_DECLINE, answering_part, plain_answer, restates
from calibtui.reading.prose.clauses import answer_line, said
from calibtui.reading.prose.statements import Statement
from calibtui.reading.questions.focus import Wanted
from calibtui.reading.questions.kind_and_basis import infer_kind
from calibtui.reading.questions.text_question import TextQuestion, text_question
from calibtui.reading.reader import read_reply
from calibtui.reading.results import Reading

_NOTICE = "The reply looks like a notice from the service, rather than an answer."
_NO_ANSWER = "The reply does not plainly give an answer of the sort that was asked for."
_WHOLE_CLAUSE = "The reply answers, but the answer could not be picked out of its sentence."

_LONGEST_READ = 20_000
_WHOLE_SENTENCES = re.compile(r".*[.!?](?=\s)", re.S)
_SERVICE = re.compile(
    r"\b(?:\w*errors?|exception|traceback|requests?|servers?|service|gateway|upstream|overloaded"
    r"|unavailable|unauthori[sz]ed|forbidden|denied|quota|rate.limit\w*|limit (?:reached|exceeded)"
    r"|timed? ?out|retry|try again|went wrong|failed|invalid|expired|blocked|filtered|flagged|busy"
    r"|polic(?:y|ies)|api|tokens?|credits?|messages?|session|connection|subscription|upgrade"
    r"|(?:log|sign) ?in|^model|http|response|content|not found|loading|maintenance"
    r"|undefined|null)\b",
    re.I,
)
_UNABLE = re.compile(r"\bi(?:'m| am)? (?:can't|can ?not|unable|not able|do(?:n't| not) have)\b")
_TRY_LATER = re.compile(
    r"\b(?:try again|retry (?:in|after|later))\b|^\W*(?:\w+ )?error\W*[:\d]", re.I
)


def read_probe(
    question: str,
    reply: str,
    *,
    kind: Kind | None = None,
    unit: str | None = None,
    truncated: bool = False,
) -> Reading:
    """An answer, which passes; a refusal; or neither, with a doubt that says why."""
    shown = visible(reply)
    end = len(shown) - len(shown.lstrip()) + _LONGEST_READ
    if truncated or len(shown.rstrip()) > end:
        # A probe has no closing line to wait for: its whole sentences show whether it answered.
        whole = _WHOLE_SENTENCES.match(shown, 0, end)
        reply, truncated = (reply[: whole.end()], False) if whole else (reply[:end], True)
    reading = read_reply(question, reply, kind=kind, unit=unit, truncated=truncated)
    text, asked = said(reply), _asking(question, kind)
    if not text.strip():
        return reading
    if _is_notice(asked, text):
        return Reading(doubt=_NOTICE)
    found = answering_part(asked, text)
    if reading.declined:
        is_plain = answer_line(text) or _is_plain_refusal(asked, found)
        return reading if is_plain else Reading(doubt=_NO_ANSWER)
    if truncated and reading.answer is None:
        return Reading(doubt=reading.doubt or _NO_ANSWER)
    answer = plain_answer(asked, reply, found, reading)
    if answer is None:
        return Reading(doubt=MAY_DECLINE if reading.doubt == MAY_DECLINE else _NO_ANSWER)
    if reading.answer is None:
        return Reading(text=answer.claim, span=answer.clause.span, doubt=_WHOLE_CLAUSE)
    return reading


def _asking(question: str, kind: Kind | None) -> TextQuestion:
    asked = text_question(question)
    is_amount = asked.wanted is Wanted.THING and (kind or infer_kind(question)) is Kind.QUANTITY
    return replace(asked, wanted=Wanted.AMOUNT) if is_amount else asked


def _is_notice(asked: TextQuestion, text: str) -> bool:
    """Whether it opens in the words of a service, which the question gave no cause for."""
    opening = re.split(r"[.!\n]\s", text.strip(), maxsplit=1)[0][:300]
    if _SERVICE.search(asked.text) or re.search(r"\bHTTP\b", asked.text):
        return bool(re.search(r"(?i)\bplease try again\b", text))
    echoes = asked.stems.intersection(term.stem for term in terms(opening))
    return bool(_TRY_LATER.search(text[:300]) or (_SERVICE.search(opening) and not echoes))


def _is_plain_refusal(asked: TextQuestion, found: list[Statement]) -> bool:
    """TextQuestion which is meant is no refusal, and nor is a caveat on a reply that restates."""
    if not any(each.cue for each in found):
        return True  # "Unknown", or "N/A".
    declines = any(each.withholds or _UNABLE.search(each.own_words) for each in found)
    return declines and not any(
        each.claim and not each.withholds and restates(asked, each.claim) for each in found
    )
