"""Where the short answer to a text question stands in a reply."""

import math
import re

from calibtui.reading.english.lexicon import NEGATIONS
from calibtui.reading.english.terms import stem, terms
from calibtui.reading.markup import Span, bold_spans
from calibtui.reading.prose.candidates import news, offers_candidate
from calibtui.reading.prose.clauses import said
from calibtui.reading.prose.statements import Statement, statements
from calibtui.reading.questions.focus import Wanted
from calibtui.reading.questions.text_question import TextQuestion, text_question

# Up to this many words, a reply is its own answer.
_SHORT = 12
# Up to this many terms, a clause is a bare answer.
_BARE = 5
_LONGEST = 300
_BOLD_READ = 40

_FENCE = re.compile(r"```[\w+-]{0,20}\n(.{1,300}?)\n```", re.S)
# An asterisk's bullet has been blanked, and shows as an indent.
_ITEMS = re.compile(r"(?:\s*?^[ \t]{0,8}(?:\d{1,2}[.)]|[-•]| )[ \t]+\S.*){2,}", re.M)
_HEARSAY = re.compile(
    r"\b(?:(?:people|many|some) (?:\w+ )?(?:think|assume|believe|guess)|mistaken\w*"
    r"|misconception|I can (?:provide|help|give))\b",
    re.I,
)
_SENTENCE = re.compile(r"\b(?:is|are|was|were|has|have|there|this|that|it|me|you|we)\b", re.I)
_TRAILING_REMARK = re.compile(r",\s+(?:[a-z]+ing|led by|who)\b")
_CAPITALISED = r"(?:[A-Z]\.|[A-ZÀ-ÖØ-Þ](?:'[A-Z])?[\w-]*+)"
_NAME = re.compile(rf"\b{_CAPITALISED}(?: ?(?:(?:van|von|de|der|da|di|bin|of) )?{_CAPITALISED})*+")
_NATIONALITY = re.compile(r"\w+(?:an|ish|ch|ese|ss|i) [a-z-]+(?:er|or|ist|ight|ess|ian|et) [A-Z]")
_RELATIVE_CLAUSE = re.compile(r",\s+(?:which|who|where|whose)\b")
_LEAD_IN = re.compile(
    r"""(?:(?:sure|certainly|of\ course|well|okay|ok|so|however|but|actually|in\ short
        |therefore|thus|(?:as\ of|based\ on|according\ to|to\ the\ best\ of|from)\ my[^,\n]{1,60}
        |as\ far\ as\ i\ know|if\ i\ recall(?:\ correctly)?)[,!:]\s+
    | (?:but|so)\s+ | i(?:\ would|'d)?\ (?:pick|choose|use|recommend|suggest|go\ with)\ (?:using\ )?
    | i\ (?:believe|think|recall|would\ say|can\ tell\ you)\ (?:that\ )?
    | (?:the\ (?:\w+\ )?answer|my\ (?:best\ )?(?:guess|answer)|it|that)
        (?:\ is|\ was|'s|\ would\ be):?\s+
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
    span = _in_prose(text_question(question), reply, text)
    return _trimmed(text, span) if span else None


def _in_prose(asked: TextQuestion, reply: str, text: str) -> Span | None:
    if not text.strip():
        return None
    whole = len(text) - len(text.lstrip()), len(text.rstrip())
    fence = _FENCE.search(reply)
    if fence and text[fence.start(1) : fence.end(1)].strip():
        return fence.span(1)
    found = statements(asked, text)
    is_plain = all(
        each.clause.sentence == found[0].clause.sentence and not each.cue for each in found
    )
    if is_plain and _is_short(text):
        return _name(asked, text, whole) or _narrowed(asked, text, whole)
    bold = bold_spans(reply)[:_BOLD_READ]
    best = max(found, key=lambda each: _promise(asked, each, bold, each is found[0]), default=None)
    if best is None or _promise(asked, best, bold, best is found[0]) <= 0:
        # An opening remark could be the same in replies whose answers differ.
        listed = next(filter(None, (_listed(text, each.clause.span) for each in found[:2])), None)
        return listed or (whole if _is_short(text) else None)
    if any(_RETRACTS.search(each.claim) for each in found if each.clause.start > best.clause.start):
        return None
    span = best.clause.span
    if listed := _listed(text, span):
        return listed
    if asked.wanted is Wanted.YES_NO or _YES_OR_NO.match(best.clause.text):
        # "Yes, but only if…" is not "Yes".
        sentence = [each.clause for each in found if each.clause.sentence == best.clause.sentence]
        return _narrowed(asked, text, (span[0], sentence[-1].span[1]))
    return (
        _bold(asked, bold, text, span) or _name(asked, text, span) or _narrowed(asked, text, span)
    )


def _is_short(text: str) -> bool:
    return len(text.split(maxsplit=_SHORT)) <= _SHORT


def _promise(asked: TextQuestion, statement: Statement, bold: list[Span], opens: bool) -> float:
    """How much a clause looks like the answer. Of equals the first wins; at 0 nothing shows it."""
    claim = statement.claim
    if not claim or claim.startswith("#") or _COURTESY.fullmatch(claim) or _HEARSAY.search(claim):
        return 0
    if _YES_OR_NO.match(claim) and (opens or asked.wanted is Wanted.YES_NO):
        return math.inf
    start, end = statement.clause.span
    said_here = terms(claim)
    echoed = asked.stems & {term.stem for term in said_here}
    restates = 2 * len(echoed) > len(asked.stems)
    if claim.endswith(":"):
        return 5 * (restates and asked.is_plural)
    if not offers_candidate(asked, claim):
        return 0.5 * (restates and bool(news(asked, claim)))
    if _CONCLUDES.search(claim):
        # Of two conclusions, the later stands.
        return 10 + start
    signs = [
        bool(echoed),
        restates,
        any(stem(word) in echoed for word in asked.focus[:2]),
        any(start < bold_end and bold_start < end for bold_start, bold_end in bold),
        bool(_LEAD_IN.match(claim)) and len(said_here) <= _BARE,
    ]
    is_bare = opens and len(said_here) <= _BARE and not _SENTENCE.search(claim)
    # Asked who wrote it, the clause with "written" answers.
    has_verb = asked.wanted is Wanted.PERSON and any(stem(w) in echoed for w in asked.focus[:1])
    return sum(signs) + 2 * has_verb + 6 * is_bare + (1.5 if opens and any(signs) else 0)


def _listed(text: str, span: Span) -> Span | None:
    """The list that the span starts or introduces, if there is one."""
    if text.endswith(":", 0, span[1]):
        start = text.find("\n", span[1]) + 1
    else:
        start = text.rfind("\n", 0, span[0]) + 1
        if text[start : span[0]].strip():
            return None
    items = _ITEMS.match(text, start, start + 4 * _LONGEST)
    return items.span() if items and items.end() > span[1] else None


def _bold(asked: TextQuestion, bold: list[Span], text: str, clause: Span) -> Span | None:
    """The clause's bold words that are news. With several, all that lies between them."""
    if _DENIES.search(text[clause[0] : clause[1]]) or asked.wanted is Wanted.YES_NO:
        return None
    inside = [
        (max(start, clause[0]), min(end, clause[1]))
        for start, end in bold
        if start < clause[1] and end > clause[0]
    ]
    fitting = [
        (start, end)
        for start, end in inside
        if offers_candidate(asked, text[start:end]) and not text[start:end].rstrip().endswith(":")
    ]
    if not fitting:
        return None
    end = fitting[0][1]
    for next_start, next_end in fitting[1:]:
        if asked.is_plural or re.fullmatch(r"\s*(?:,|,? ?\s*(?:and|&))?\s*", text[end:next_start]):
            end = next_end
    return fitting[0][0], end


def _name(asked: TextQuestion, text: str, clause: Span) -> Span | None:
    """The one new name in a clause, where a person is wanted and nothing qualifies it."""
    start, end = clause[0], min(clause[1], clause[0] + _LONGEST)
    if trailing := _TRAILING_REMARK.search(text, start, end):
        end = trailing.start()
    if asked.wanted is not Wanted.PERSON or asked.is_plural or _DENIES.search(text[start:end]):
        return None
    names = [
        name
        for name in _NAME.finditer(text, start, end)
        if offers_candidate(asked, name[0]) and not _NATIONALITY.match(text, name.start(), end)
    ]
    if len(names) != 1 or " " not in names[0][0]:
        return None
    is_owner = text.startswith("'s", names[0].end()) or text.endswith("of ", 0, names[0].start())
    return None if is_owner else names[0].span()


def _narrowed(asked: TextQuestion, text: str, span: Span) -> Span:
    """Drops a lead-in, and a restatement of the question before "is"."""
    start, end = span
    if not asked.is_plural and (relative := _RELATIVE_CLAUSE.search(text, start, end)):
        subject = text[start : relative.start()][:_LONGEST]
        end = (
            relative.start()
            if offers_candidate(asked, subject) and not asked.wants_explanation
            else end
        )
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
