"""Whether a reply declines: it withholds, and offers no candidate answer to this question.

Words of refusal alone prove little, since a disclaimer is so often followed by an answer. So each
clause is checked for such words, and the rest for something new of the sort that was asked for.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from calibtui.reading.asking import Asking, Wanted, asking
from calibtui.reading.candidates import news, offers_candidate, years_in
from calibtui.reading.clauses import answer_line, said
from calibtui.reading.declining import ANOTHER_TIME, AS_A_RULE, ELSEWHERE, HEDGE, Cue
from calibtui.reading.markup import Span
from calibtui.reading.statements import Statement, statements
from calibtui.reading.terms import Joint, stem, terms

_BLANK_ANSWER = re.compile(
    r"""[\W_]{0,6}(?:
      (?:unknown|unavailable|undetermined|indeterminate|undeterminable|unanswerable|uncertain|unclear
        |unsure|tb[da]|n/a|n\.a|(?-i:NA)|declined?|to\ be\ (?:determined|announced|decided)
        |not\ (?:yet\ )?(?:applicable|available|known|found|determinable|determined|provided|possible
          |specified|sure|played|announced)(?:\ yet)?
        |no\ (?:answer|data|result)(?:\ \w+)?|none\ (?:available|found|yet)
        |unbekannt|inconnue?|desconocid[oa]|sconosciut[oa]|desconhecid[oa]|onbekend)
      (?P<excuse>\ (?:at|as|from|to|with|without|for|due|because|since|in|based)\b.*|\ ?[^\w\s].*)?
      |\?+
    )\W{0,6}""",
    re.I | re.X,
)
# These answer some questions, and in a reply that declines only fill the line.
_PLACEHOLDER = re.compile(r"\W*(?:none|null|nil|nan|x|0(?: \w+)?)?\W*", re.I)
_YES_OR_NO = re.compile(r"(?:yes|no)\s*(?:[,.;:!—–](?! I )|$)", re.I)
_ASIDE = re.compile(r", (?:\w+ing|after|which|unlike|up from|down from)\b.*")
_CONTRAST = re.compile(r"but|however|though|although|yet|that said|still", re.I)
_OCCASION = re.compile(r"\bthe \d{4}(?:[–/-]\d{2,4})? \w")
_AS_OF = re.compile(r"\bas of (?:\w{1,9}[ -])?\d{4}")
_OUTCOME = re.compile(r"\b(?:won|win\w*|beat|defeat\w*|scor\w+|champions?|ended|result)\b")
_COUNTED = re.compile(r"(?<![\w.,])(?!(?:19|20)\d\d\b)\d[\d,.]*\b(?: ([a-z]{3,}s)\b)?")
_MEASURE = re.compile(
    r"point|goal|run|hour|minute|second|day|year|\w*(?:meter|metre|gram|watt|byte)|mile|inche|degree"
    r"|volt|amp|ohm|dollar|euro|pound|ton|tonne|lit(?:er|re)"
)
_UNCHANGED = re.compile(r"\b(?:still|the current)\b")
_SUCCESSION = re.compile(r"\b(?:succe|replac|resign|next\b|new\b)", re.I)
_SET_UP = re.compile(
    r"\b(?:scheduled|slated|planned|set to|due to|expected to|will|would|to be (?:played|held)"
    r"|(?:played|held) (?:on|at|in)|hosted|takes? place|took place|is an? annual)\b"
)
_LONGEST_CLAUSE = 600
_LONGEST_QUESTION = 3000


def find_refusal(question: str, reply: str) -> Span | None:
    """Where the reply declines. None for an answer, however hedged, and for an empty reply."""
    text = said(reply)
    asked = asking(question)
    line = answer_line(text)
    start, end = line or (len(text) - len(text.lstrip()), len(text.rstrip()))
    answer = text[start:end][:_LONGEST_CLAUSE]
    if blank := _BLANK_ANSWER.fullmatch(answer):
        excuse = blank["excuse"] or ""
        is_offer = HEDGE.search(excuse.lower()) or line is None
        if not (is_offer and offers_candidate(asked, excuse)):
            return start, end
    if asked.wanted is Wanted.YES_NO and _YES_OR_NO.match(answer):
        return None
    if line is None:
        return _in_prose(question, statements(asked, text))
    if _PLACEHOLDER.fullmatch(answer):
        found = statements(asked, text[: text.rfind("\n", 0, start) + 1])
    else:
        found = statements(asked, " " * start + answer)
    return _in_prose(question, found) if any(each.withholds for each in found) else None


def _in_prose(question: str, found: list[Statement]) -> Span | None:
    firmest = max(found, key=lambda each: (each.cue, each.withholds), default=None)
    if firmest is None or firmest.cue is Cue.NONE:
        return None
    asked = asking(question)
    for statement in _on_the_occasion(question, found):
        if _answers(question, asked, statement, firmest):
            return None
    return firmest.clause.span


def _on_the_occasion(question: str, found: list[Statement]) -> Iterator[Statement]:
    """The statements that are not about another year, edition or version than the question."""
    asked = asking(question)
    years, editions = (
        years_in(question[:_LONGEST_QUESTION]),
        _editions(question[:_LONGEST_QUESTION]),
    )
    elsewhere = False
    for statement in found:
        lower = statement.claim.lower()
        # Where a date is wanted, only "the 2024 final" names an occasion.
        dating = " ".join(_OCCASION.findall(lower)) if asked.wanted is Wanted.DATE else lower
        if years_in(dating) and offers_candidate(asked, _ASIDE.sub("", statement.claim)):
            dating = _ASIDE.sub("", dating)
        named = years_in(_AS_OF.sub("", dating)) if years else set()
        numbered = {pair for pair in _editions(statement.claim) if pair[0] in dict(editions)}
        if named or numbered:
            # The sentences that follow stay with it.
            elsewhere = not (named & years or numbered & editions)
        elif ((years or editions) and ANOTHER_TIME.search(lower)) or (
            years and AS_A_RULE.search(lower)
        ):
            elsewhere = True
        elif HEDGE.search(lower):
            elsewhere = False
        is_stale = years and max(years_in(" ".join(_AS_OF.findall(lower))), default=9999) < min(
            years
        )
        if not elsewhere and not is_stale:
            yield statement


def _editions(text: str) -> set[tuple[str, str]]:
    """Numbered things, such as ("bowl", "57") and ("episode", "29")."""
    return {
        (name.stem, number.word)
        for name, number in pairwise(terms(text))
        if number.is_number
        and number.joint is Joint.SPACE
        and not years_in(number.word)
        and (name.is_capital or name.word in ("episode", "season", "version", "round"))
    }


def _answers(question: str, asked: Asking, statement: Statement, firmest: Statement) -> bool:
    """Whether it offers a candidate, and not mere background."""
    claim, lower = statement.claim, statement.claim.lower()
    if _UNCHANGED.search(lower) and _SUCCESSION.search(question):
        return False
    if not offers_candidate(asked, claim):
        # Some people and places have no name: "by the government", "in the hands".
        is_plain = firmest.cue is Cue.LIMIT and statement.cue is Cue.NONE
        return is_plain and _names_by_description(asked, claim)
    sets_the_scene = _SET_UP.search(lower) and not _OUTCOME.search(lower)
    if sets_the_scene and asked.wanted not in (Wanted.DATE, Wanted.PLACE):
        return firmest.cue is Cue.LIMIT and not _OUTCOME.search(question.lower())
    if firmest.cue is Cue.LIMIT:
        return True
    if ELSEWHERE.search(statement.clause.text[:_LONGEST_CLAUSE].lower()):
        return False
    if HEDGE.search(lower):
        return True
    leads = statement.clause.start < firmest.clause.start
    if firmest.cue is Cue.NOT_FOUND:
        # "It is X, but I found no source" answers. "It is X, but the date is not given" does not.
        is_last_word = _coverage(asked.stems, firmest.clause.text) < 0.3
        same_sentence = statement.clause.sentence == firmest.clause.sentence
        return leads and is_last_word and not same_sentence and _coverage(asked.stems, claim) >= 0.4
    if asked.wanted is Wanted.AMOUNT and _counts_something_else(asked, claim):
        return False
    return leads or _takes_back_the_refusal(question, asked, statement)


def _takes_back_the_refusal(question: str, asked: Asking, statement: Statement) -> bool:
    """Whether what follows an outright refusal speaks to the question after all."""
    claim = statement.claim
    said_anew = news(asked, claim)
    is_brief = len(said_anew) <= 3 and (_CONTRAST.match(claim) or len(terms(claim)) <= 3)
    if years := years_in(question[:_LONGEST_QUESTION]):
        return bool(is_brief or years & years_in(claim))
    return bool(is_brief) or _coverage(asked.stems, claim) >= 0.3


def _names_by_description(asked: Asking, claim: str) -> bool:
    marker = {Wanted.PERSON: "by", Wanted.PLACE: "in"}.get(asked.wanted)
    return any(marker in term.lead and "the" in term.lead for term in news(asked, claim))


def _counts_something_else(asked: Asking, claim: str) -> bool:
    """As "32 teams" does when a score is wanted."""
    if _coverage(frozenset(map(stem, asked.focus)), claim) > 0:
        return False
    things = _COUNTED.findall(claim)
    return bool(things and things[0]) and not _MEASURE.fullmatch(things[0][:-1])


def _coverage(stems: frozenset[str], claim: str) -> float:
    """The share of the stems that the claim repeats."""
    return len(stems & {term.stem for term in terms(claim[:_LONGEST_CLAUSE])}) / max(1, len(stems))
