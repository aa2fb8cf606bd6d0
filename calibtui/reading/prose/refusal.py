"""Whether a reply declines: it withholds, and offers no candidate answer to this question.

Words of refusal alone prove little, since a disclaimer is so often followed by an answer. So each
clause is checked for such words, and the rest for something new of the sort that was asked for.
"""

import re
from dataclasses import replace

from calibtui.reading.markup import Span
from calibtui.reading.prose.candidates import offers_candidate
from calibtui.reading.prose.clauses import answer_line, said
from calibtui.reading.prose.declining import Cue
from calibtui.reading.prose.relevance import is_answered
from calibtui.reading.prose.stance import HEDGE
from calibtui.reading.prose.statements import Statement, statements
from calibtui.reading.questions.asking import Asking, Wanted, asking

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
_ALSO_ASKS_WHETHER = re.compile(
    r"(?:, and |[—–:;] ?)(?:did|does|is|has|was) (?:he|she|it|they|[A-Z]\w+) [^?]{0,200}\?"
)
_LONGEST_LINE = 600


def find_refusal(question: str, reply: str) -> Span | None:
    """Where the reply declines. None for an answer, however hedged, and for an empty reply."""
    text = said(reply)
    asked = asking(question)
    if _ALSO_ASKS_WHETHER.search(asked.text):
        # It takes no change for granted, so "she is still in the post" answers it.
        asked = replace(asked, wanted=Wanted.YES_NO)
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


def _in_prose(asked: Asking, found: list[Statement]) -> Span | None:
    firmest = max(found, key=lambda each: (each.cue, each.withholds), default=None)
    if firmest is None or firmest.cue is Cue.NONE or is_answered(asked, found, firmest):
        return None
    return firmest.clause.span
