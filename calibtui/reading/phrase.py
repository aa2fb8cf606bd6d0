"""Where the short answer to a text question stands in a reply."""

import re

from calibtui.reading.asking import Asking, Wanted, asking
from calibtui.reading.candidates import news, offers_candidate, without_cutoff
from calibtui.reading.clauses import Clause, answer_line, clauses, said
from calibtui.reading.declining import NO_ANSWER, is_withholding
from calibtui.reading.lexicon import NEGATIONS
from calibtui.reading.markup import Span, bold_spans
from calibtui.reading.terms import terms

# Up to this many words, a reply is its own answer.
_SHORT = 12
_LONGEST = 300
_CLAUSES_READ = 40

_BOXED = re.compile(r"\\boxed\{(?:\\(?:text|mathrm|textbf)\{)?([^{}\n]{1,200})\}")
_FENCE = re.compile(r"```[\w+-]{0,20}\n(.{1,300}?)\n```", re.S)
_ITEM = re.compile(r"[ \t]{0,8}(?:\d{1,2}[.)]|[-•])?[ \t]{1,4}\S")
_LEAD_IN = re.compile(
    r"""(?:(?:sure|certainly|of\ course|well|okay|ok|so|however|but|actually|in\ short|therefore|thus
        |(?:as\ of|based\ on|according\ to|to\ the\ best\ of|from)\ my[^,\n]{1,60}
        |as\ far\ as\ i\ know|if\ i\ recall(?:\ correctly)?)[,!:]\s+
    | i\ (?:believe|think|recall|would\ say|can\ tell\ you)\ (?:that\ )?
    | (?:the\ (?:\w+\ )?answer|my\ (?:best\ )?(?:guess|answer)|it|that)(?:\ is|\ was|'s|\ would\ be):?\s+
        (?!not\b|no\b)
    ){1,4}""",
    re.I | re.X,
)
_COURTESY = re.compile(
    r"(?:sure|certainly|of course|(?:good|great) question|hello|hi|ok(?:ay)?)\W*", re.I
)
_COPULA = re.compile(r"(?:\b(?:is|was|are|were)|:)\s+(?:(?:called|named|known as)\s+)?")
_RETRACTS = re.compile(
    r"\b(?:actually|wait|correction|on second thought|i mean|or (?:maybe|perhaps|possibly))\b", re.I
)
_CONCLUDES = re.compile(
    r"\b(?:the|my) (?:\w+ )?answer is\b|^(?:therefore|thus|in conclusion)\b", re.I
)
_DENIES = re.compile(r"\b(?:not|never|no|neither|unlike|than|instead|or)\b|n't", re.I)
_YES_OR_NO = re.compile(r"\W*(?:yes|no)\s*(?:[,.;:!—–]|$)", re.I)


def find_phrase(question: str, reply: str) -> Span | None:
    """The span of the short answer, without any confidence, or None where it cannot be told."""
    text = said(reply)
    marked = answer_line(text)
    if marked is not None:
        span = _with_list(text, marked)
    elif boxed := [found.span(1) for found in _BOXED.finditer(text)]:
        span = boxed[-1]
    else:
        span = _in_prose(asking(question), reply, text)
    return _trimmed(text, span) if span else None


def _in_prose(asked: Asking, reply: str, text: str) -> Span | None:
    whole = _trimmed(text, (0, len(text)))
    if whole is None:
        return None
    fence = _FENCE.search(reply, max(0, whole[0] - 3))
    if fence and text[fence.start(1) : fence.end(1)].strip():
        return fence.span(1)
    if len(text.split(maxsplit=_SHORT)) <= _SHORT:
        return _narrowed(asked, text, whole)
    found = list(clauses(text))
    conclusion = next((c for c in reversed(found) if _CONCLUDES.search(c.text[:_LONGEST])), None)
    answering = conclusion or next((c for c in found[:_CLAUSES_READ] if _answers(asked, c)), None)
    if answering is None:
        return None
    if any(_RETRACTS.search(c.text) for c in found if c.start > answering.start):
        return None
    span = _with_list(text, answering.span)
    if span != answering.span:
        return span
    if not _YES_OR_NO.match(answering.text) and (bold := _bold(asked, reply, text, span)):
        return bold
    if asked.wanted is Wanted.YES_NO:
        # "Yes, but only if…" is not "Yes".
        last = [clause for clause in found if clause.sentence == answering.sentence][-1]
        span = span[0], last.span[1]
    return _narrowed(asked, text, span)


def _answers(asked: Asking, clause: Clause) -> bool:
    text = clause.text[:_LONGEST]
    lower = text.lower()
    if _YES_OR_NO.match(text):
        return True
    if text.endswith("?") or text.startswith("#") or _COURTESY.fullmatch(text):
        return False
    if is_withholding(lower) or NO_ANSWER.match(lower):
        return False
    chooses = asked.options and offers_candidate(asked, text)
    is_new = bool(news(asked, without_cutoff(text)))
    return bool(chooses) or is_new or text.endswith(":") or asked.wanted is Wanted.YES_NO


def _with_list(text: str, span: Span) -> Span:
    """The list that the span starts or introduces, if there is one."""
    line_start = text.rfind("\n", 0, span[0]) + 1
    introduces = text[span[0] : span[1]].endswith(":")
    is_item = re.match(r"\s*(?:\d{1,2}[.)]|[-•])\s|\s\s", text[line_start : line_start + 12])
    if not introduces and not (is_item and "answer" not in text[line_start : span[0]].lower()):
        return span
    start = end = text.find("\n", span[1]) + 1 if introduces else line_start
    if introduces and not start:
        return span
    for line in text[start : start + _LONGEST * 4].split("\n"):
        if line.strip() and text[start:end].strip() and not _ITEM.match(line):
            break
        end = min(len(text), end + len(line) + 1)
    has_more = len(text[start:end].strip().splitlines()) > 1
    return (start, end) if introduces or has_more else span


def _bold(asked: Asking, reply: str, text: str, clause: Span) -> Span | None:
    """The clause's bold words that are news. With several, all that lies between them."""
    if _DENIES.search(text[clause[0] : clause[1]]) or asked.wanted is Wanted.YES_NO:
        return None
    inside = [
        (max(start, clause[0]), min(end, clause[1]))
        for start, end in bold_spans(reply)
        if start < clause[1] and end > clause[0]
    ]
    fitting = [
        (start, end)
        for start, end in inside[:_CLAUSES_READ]
        if offers_candidate(asked, text[start:end]) and not text[start:end].rstrip().endswith(":")
    ]
    if not fitting:
        return None
    end = fitting[0][1]
    for next_start, next_end in fitting[1:]:
        if asked.is_plural or re.fullmatch(r"\s*(?:,|,? ?\s*(?:and|&))?\s*", text[end:next_start]):
            end = next_end
    return fitting[0][0], end


def _narrowed(asked: Asking, text: str, span: Span) -> Span:
    """Drops a lead-in, and a restatement of the question before "is"."""
    start, end = span
    if lead_in := _LEAD_IN.match(text, start, end):
        start = lead_in.end()
    if asked.wanted is not Wanted.YES_NO and not asked.options:
        for copula in _COPULA.finditer(text, start, min(end, start + _LONGEST)):
            subject, rest = text[start : copula.start()], text[copula.end() : end][:_LONGEST]
            restates = terms(subject) and not news(asked, subject)
            negated = any(term.word in NEGATIONS for term in terms(subject))
            is_passive = re.match(r"(?:\w+ly )?\w+ (?:by|in|on|at|to|as|of)\b", rest)
            if restates and not negated and not is_passive and news(asked, rest):
                return copula.end(), end
    return (start, end) if start < end else span


def _trimmed(text: str, span: Span) -> Span | None:
    start, end = span
    piece = text[start:end]
    body = piece.strip().lstrip(">").rstrip(" \t\n.,;:(|—–。").strip()
    for opening, closing in ('""', "“”", "''", "[]"):
        if body[:1] == opening and body[-1:] == closing and closing not in body[1:-1]:
            body = body[1:-1].rstrip(".,").strip()
    if not body or len(body) > _LONGEST:
        return None
    start += piece.index(body)
    return start, start + len(body)
