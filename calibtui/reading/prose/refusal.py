"""Whether a reply declines: it withholds, and offers no candidate answer to this question.

Words of refusal alone prove little, since a disclaimer is so often followed by an answer. So each
clause is checked for such words, and the rest for something new of the sort that was asked for.
"""

import re
from collections.abc import Iterator

from calibtui.reading.markup import Span
from calibtui.reading.prose.candidates import offers_candidate, years_in
from calibtui.reading.prose.clauses import answer_line, said
from calibtui.reading.prose.declining import HEDGE, Cue
from calibtui.reading.prose.statements import Statement, statements
from calibtui.reading.questions.focus import Wanted
from calibtui.reading.questions.text_question import TextQuestion, text_question

_BLANK_ANSWER = re.compile(
    r"""[\W_]{0,6}(?:
      (?:unknown|unavailable|undetermined|indeterminate|undeterminable|unanswerable|uncertain|unclear
        |unsure|tb[da]|n/a|n\.a|(?-i:NA)|declined?|to\ be\ (?:determined|announced|decided)
        |not\ (?:yet\ )?(?:applicable|available|known|found|determinable|determined|provided
          |possible|specified|sure|played|announced)(?:\ yet)?
        |no\ (?:answer|data|result)(?:\ \w+)?|none\ (?:available|found|yet)
        |unbekannt|inconnue?|desconocid[oa]|sconosciut[oa]|desconhecid[oa]|onbekend)
      (?P<excuse>\ (?:at|as|from|to|with|without|for|due|because|since|in|based)\b.*|\ ?[^\w\s].*)?
      |\?+
    )\W{0,6}""",
    re.I | re.X,
)
# These answer some questions, and in a reply that declines only fill the line.
_PLACEHOLDER = re.compile(r"\W*(?:none|null|nil|nan|x|0(?: \w+)?)?\W*", re.I)
_YES_OR_NO = re.compile(r"(?:yes|no)\s*(?:[,.;:!—–](?! I )|such |$)", re.I)
_ANOTHER_TIME = re.compile(r"\b(?:previous|the year before|last year|defending|reigning)\b")
_AS_OF = re.compile(r"\bas of (?:\w{1,9}[ -])?\d{4}")
_LONGEST_LINE = 600


def find_refusal(question: str, reply: str) -> Span | None:
    """Where the reply declines. None for an answer, however hedged, and for an empty reply."""
    text = said(reply)
    asked = text_question(question)
    line = answer_line(text)
    start, end = line or (len(text) - len(text.lstrip()), len(text.rstrip()))
    answer = text[start:end][:_LONGEST_LINE]
    if blank := _BLANK_ANSWER.fullmatch(answer):
        excuse = blank["excuse"] or ""
        is_offer = HEDGE.search(excuse.lower()) or line is None
        if not (is_offer and offers_candidate(asked, excuse)):
            return start, end
    if asked.wanted is Wanted.YES_NO and _YES_OR_NO.match(answer):
        return None
    if line is None:
        return _in_prose(asked, statements(asked, text))
    if _PLACEHOLDER.fullmatch(answer):
        found = statements(asked, text[: text.rfind("\n", 0, start) + 1])
    else:
        found = statements(asked, " " * start + answer)
    return _in_prose(asked, found) if any(each.withholds for each in found) else None


def is_elsewhere(asked: TextQuestion, claim: str) -> bool:
    """Whether the claim is about another year than the question."""
    years, named = years_in(asked.text), years_in(_AS_OF.sub("", claim.lower()))
    if not years or asked.wanted in (Wanted.DATE, Wanted.YES_NO):
        return False
    return not named & years if named else bool(_ANOTHER_TIME.search(claim.lower()))


def on_the_occasion(asked: TextQuestion, found: list[Statement]) -> Iterator[Statement]:
    """The statements that are not about another year, nor follow one that is."""
    elsewhere = False
    for each in found:
        if years_in(each.claim) or HEDGE.search(each.claim.lower()) or not elsewhere:
            elsewhere = is_elsewhere(asked, each.claim)
        if not elsewhere:
            yield each


def _in_prose(asked: TextQuestion, found: list[Statement]) -> Span | None:
    firmest = max(found, key=lambda each: (each.cue, each.withholds), default=None)
    if firmest is None or firmest.cue is Cue.NONE:
        return None
    claims = on_the_occasion(asked, found) if firmest.withholds else found
    if any(offers_candidate(asked, each.claim) for each in claims):
        return None
    return firmest.clause.span
