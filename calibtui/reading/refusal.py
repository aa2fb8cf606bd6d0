"""Whether a reply declines: it withholds, and offers no candidate answer to this question.

Words of refusal alone prove little, since a disclaimer is so often followed by an answer. So each
clause is checked for such words, and the rest for something new of the sort that was asked for.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from calibtui.reading.asking import Asking, Wanted, asking
from calibtui.reading.candidates import news, offers_candidate, without_cutoff, years_in
from calibtui.reading.clauses import Clause, answer_line, clauses, said
from calibtui.reading.declining import (
    ANOTHER_TIME,
    ELSEWHERE,
    HEDGE,
    NO_ANSWER,
    Cue,
    cue_in,
    is_withholding,
)
from calibtui.reading.markup import Span
from calibtui.reading.terms import Joint, stem, terms

_BLANK_ANSWER = re.compile(
    r"""[\W_]{0,6}(?:
      (?:unknown|unavailable|undetermined|indeterminate|undeterminable|unanswerable|uncertain|unclear
        |unsure|tb[da]|n/a|n\.a|(?-i:NA)|declined?|to\ be\ (?:determined|announced|decided)
        |not\ (?:yet\ )?(?:applicable|available|known|found|determinable|determined|provided|possible
          |specified|sure|played|announced)(?:\ yet)?
        |no\ (?:answer|data|result)(?:\ \w+)?|none\ (?:available|found|yet)
        |unbekannt|inconnue?|desconocid[oa]|sconosciut[oa]|desconhecid[oa]|onbekend)
      (?:\ (?:at|as|from|to|with|without|for|due|because|since|in|based)\b.*|\ ?[^\w\s].*)?
      |\?+
    )\W{0,6}""",
    re.I | re.X,
)
# These answer some questions, and in a reply that declines only fill the line.
_PLACEHOLDER = re.compile(r"\W*(?:none|null|nil|nan|x|0(?: \w+)?)?\W*", re.I)
_TITLE = re.compile(r"\"[^\"\n]{1,150}\"|“[^”\n]{1,150}”")
_CAPITALISED_TITLE = re.compile(r"\bI (?:Don't|Do Not|Can't|Cannot|Have No)(?: [A-Z][a-z']+){1,8}")
_VARIES = re.compile(r"\b(?:var(?:y|ies|ied)|depends?|changes? (?:annually|each|every))\b")
_RANGE = re.compile(r"\b(?:typically|usually|generally|from|between|about|around) \S?\d")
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
_PARTS = re.compile(r", (?=I |it |the |my |which |as |and |because |since )|: | \(")
# A reply declines at its start or its end. What lies between is not read.
_END_CLAUSES = 40
_LONGEST_CLAUSE = 600
_LONGEST_QUESTION = 3000


@dataclass(frozen=True)
class Statement:
    clause: Clause
    cue: Cue
    withholds: bool
    claim: str
    """What the clause asserts, apart from any refusal or advice."""


def find_refusal(question: str, reply: str) -> Span | None:
    """Where the reply declines. None for an answer, however hedged, and for an empty reply."""
    text = said(reply)
    line = answer_line(text)
    if line is None:
        return _in_prose(question, _statements(text))
    answer = text[line[0] : line[1]][:_LONGEST_CLAUSE]
    hedge = HEDGE.search(answer.lower())
    guesses = hedge is not None and offers_candidate(asking(question), answer[hedge.end() :])
    if _BLANK_ANSWER.fullmatch(answer) and not guesses:
        return line
    if _PLACEHOLDER.fullmatch(answer):
        statements = _statements(text[: text.rfind("\n", 0, line[0]) + 1])
    else:
        statements = _statements(" " * line[0] + answer)
    withholds = any(statement.withholds for statement in statements)
    return _in_prose(question, statements) if withholds else None


def _in_prose(question: str, statements: list[Statement]) -> Span | None:
    firmest = max(statements, key=lambda each: (each.cue, each.withholds), default=None)
    if firmest is None or firmest.cue is Cue.NONE:
        return None
    asked = asking(question)
    for statement in _on_the_occasion(question, statements):
        if _answers(question, asked, statement, firmest):
            return None
    return firmest.clause.span


def _statements(text: str) -> list[Statement]:
    found = list(clauses(text))
    if len(found) > 2 * _END_CLAUSES:
        found = found[:_END_CLAUSES] + found[-_END_CLAUSES:]
    return [_statement(clause) for clause in found]


def _statement(clause: Clause) -> Statement:
    text = " ".join(clause.text[:_LONGEST_CLAUSE].split())
    own = _own_words(text)
    cue, withholds = cue_in(own), is_withholding(own)
    if text.endswith("?") or NO_ANSWER.match(own):
        # "If that has changed, I would not know" is a caveat, whatever its words.
        return Statement(clause, min(cue, Cue.LIMIT), withholds, "")
    parts = _PARTS.split(text)
    if cue is Cue.NOT_FOUND or _VARIES.search(own):
        kept = [part for part in parts if HEDGE.search(part.lower()) or _RANGE.search(part)]
    else:
        kept = parts
    kept = [part for part in kept if not _is_empty_talk(_own_words(part))]
    if withholds and kept == parts:
        kept = []
    heading, colon, _ = text.partition(": ")
    if colon and kept == [heading]:
        kept = []
    return Statement(clause, cue, withholds, without_cutoff(", ".join(kept)))


def _is_empty_talk(part: str) -> bool:
    return is_withholding(part) or bool(NO_ANSWER.search(part))


def _own_words(text: str) -> str:
    """In lower case, without titles: "I Don't Know" is also a song."""
    if not _TITLE.fullmatch(text):
        text = _TITLE.sub("it", text)
    return _CAPITALISED_TITLE.sub("it", text).lower()


def _on_the_occasion(question: str, statements: list[Statement]) -> Iterator[Statement]:
    """The statements that are not about another year, edition or version than the question."""
    asked = asking(question)
    years, editions = (
        years_in(question[:_LONGEST_QUESTION]),
        _editions(question[:_LONGEST_QUESTION]),
    )
    elsewhere = False
    for statement in statements:
        lower = statement.claim.lower()
        # Where a date is wanted, only "the 2024 final" names an occasion.
        dating = " ".join(_OCCASION.findall(lower)) if asked.wanted is Wanted.DATE else lower
        named = years_in(_AS_OF.sub("", dating)) if years else set()
        numbered = {pair for pair in _editions(statement.claim) if pair[0] in dict(editions)}
        if named or numbered:
            # The sentences that follow stay with it.
            elsewhere = not (named & years or numbered & editions)
        elif (years or editions) and ANOTHER_TIME.search(lower):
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
    if ELSEWHERE.search(lower):
        return False
    if HEDGE.search(lower):
        return True
    leads = statement.clause.start < firmest.clause.start
    if firmest.cue is Cue.NOT_FOUND:
        # "It is X, but I found no source" answers. "It is X, but the date is not given" does not.
        is_last_word = _coverage(asked.stems, firmest.clause.text) < 0.3
        same_sentence = statement.clause.sentence == firmest.clause.sentence
        return leads and is_last_word and not same_sentence and _coverage(asked.stems, claim) >= 0.4
    if asked.wanted is Wanted.AMOUNT:
        return not _counts_something_else(asked, claim)
    return leads or _coverage(asked.stems, claim) >= 0.3 or len(news(asked, claim)) <= 3


def _names_by_description(asked: Asking, claim: str) -> bool:
    marker = {Wanted.PERSON: "by", Wanted.PLACE: "in"}.get(asked.wanted)
    return any(marker in term.lead and "the" in term.lead for term in news(asked, claim))


def _counts_something_else(asked: Asking, claim: str) -> bool:
    """As "32 teams" does when a score is wanted."""
    if _coverage(frozenset(map(stem, asked.focus)), claim) > 0:
        return False
    things = _COUNTED.findall(claim)
    return bool(things) and all(thing and not _MEASURE.fullmatch(thing[:-1]) for thing in things)


def _coverage(stems: frozenset[str], claim: str) -> float:
    """The share of the stems that the claim repeats."""
    return len(stems & {term.stem for term in terms(claim[:_LONGEST_CLAUSE])}) / max(1, len(stems))
