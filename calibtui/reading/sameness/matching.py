"""Whether two short answers mean the same. A false merge is the costly error, so doubt is UNCLEAR.

The terms of the two are paired up. They mean the same if they share something that the question
did not supply, and whatever is left over only frames the answer or, on one side, adds detail.
"""

import re
from enum import StrEnum
from functools import lru_cache
from itertools import combinations

from calibtui.frozen import frozen
from calibtui.reading.english.lexicon import DISTINGUISHING, FILLERS, MONTHS, NAMESAKES, NEGATIONS
from calibtui.reading.english.terms import Joint, Term, preposition, terms
from calibtui.reading.markup import visible
from calibtui.reading.questions.asking import Asking, Wanted, asking
from calibtui.reading.sameness.alignment import Links, align
from calibtui.reading.sameness.alternatives import other_names
from calibtui.reading.sameness.leftovers import Role, Side


class Match(StrEnum):
    SAME = "same"
    DIFFERENT = "different"
    UNCLEAR = "unclear"


# Longer texts are explanations, which shared words cannot show to be the same.
_LONGEST = 400
_YES_OR_NO = re.compile(
    r"\W*(?:(?:typically|usually|generally|probably|in general|in short)\W+)?"
    r"(?:(?P<yes>yes|yeah|yep|true|correct|ja|oui|s[ií]m?)|no|nope|false|incorrect|nein|non|não"
    r"|nee)"
    r"(?:\s*(?:[,.;:!(—–]|-\s|$))",
    re.I,
)
_RESERVATION = re.compile(
    r"\b(?:but|if|unless|only|except|provided|although|and (?:no|yes))\b", re.I
)
_CONTRAST = re.compile(r"(?:(?:,|\band|\() ?not|\brather than|\binstead of) [^,.;()]*+\)?", re.I)
_COMPARISON = re.compile(r"\bthan [^,.;()]*+", re.I)
_SLASH = re.compile(r"(?<![\w/.])([A-Za-z]{5,20}) ?/ ?(?=[A-Za-z]{5,20}(?![\w/]|\.\w))")
_OPPOSED = ({"to", "from"}, {"to", "by"}, {"into", "from"}, {"by", "for"})


@frozen
class _Answer:
    plain: str
    terms: tuple[Term, ...]
    says_yes: bool | None


def compare(question: str, a: str, b: str) -> Match:
    left, right = _parsed(question, a), _parsed(question, b)
    if left.plain == right.plain:
        return Match.SAME
    asked = asking(question)
    if left.says_yes is not None and right.says_yes is not None:
        if left.says_yes != right.says_yes:
            return Match.DIFFERENT
        if not asked.has_follow_up and not any(_RESERVATION.search(text) for text in (a, b)):
            return Match.SAME
    if not left.terms or not right.terms:
        same_words = left.plain.casefold() == right.plain.casefold()
        return Match.SAME if same_words else Match.UNCLEAR
    # In a fixed order, so that the result cannot depend on which came first.
    left, right = sorted((left, right), key=lambda answer: (len(answer.terms), answer.plain))
    match = _compare_terms(asked, left.terms, right.terms)
    if match is not Match.SAME and _has(left.terms, Joint.OR) != _has(right.terms, Joint.OR):
        for one, both in ((left, right), (right, left)):
            names = other_names(asked, both.terms)
            if any(_compare_terms(asked, one.terms, name) is Match.SAME for name in names):
                return Match.SAME
    return match


def has_alternatives(question: str, text: str) -> bool:
    return _has(_parsed(question, text).terms, Joint.OR)


def may_waver(question: str, text: str) -> bool:
    """Whether it matches each side of its "or", which is wrong for "copper or aluminium"."""
    return bool(other_names(asking(question), _parsed(question, text).terms))


def detail(question: str, text: str) -> int:
    """How much an answer says beyond the question. An initial counts for half a word."""
    echoes = asking(question).stems
    said = [term for term in _parsed(question, text).terms if term.stem not in echoes]
    return sum(min(2, len(term.word)) for term in said if term.word not in FILLERS)


@lru_cache(maxsize=256)
def _parsed(question: str, text: str) -> _Answer:
    plain = " ".join(text.split()).rstrip(".")
    if len(plain) > _LONGEST:
        return _Answer(plain, (), None)
    text = _SLASH.sub(r"\1 or ", visible(text).strip())
    verdict = _YES_OR_NO.match(text)
    text = _CONTRAST.sub("", text) if not verdict else text
    if asking(question).options:
        text = _COMPARISON.sub("", text)
    return _Answer(plain, tuple(terms(text)), bool(verdict["yes"]) if verdict else None)


def _compare_terms(asked: Asking, a: tuple[Term, ...], b: tuple[Term, ...]) -> Match:
    links = align(a, b, asked.wanted is Wanted.PERSON)
    left = Side(asked, a, frozenset(i for i, _ in links))
    right = Side(asked, b, frozenset(j for _, j in links))
    if _contradict(asked, left, right):
        return Match.DIFFERENT
    if not links or _rearranged(asked, a, b, links) or _is_namesake(left, right):
        return Match.UNCLEAR
    roles = [side.roles() for side in (left, right)]
    if any(Role.CHANGE in found for found in roles):
        return Match.UNCLEAR
    if not left.shares_news() and not right.shares_news():
        # Both only repeat the question, which is an answer only if it is all that they say.
        whole = not left.unpaired() or not right.unpaired()
        bare = all(term.bracketed for term in left.leftovers() + right.leftovers())
        return Match.SAME if whole and bare else Match.UNCLEAR
    remarks_differ = all(Role.REMARK in found for found in roles)
    if remarks_differ and asked.wanted not in (Wanted.PERSON, Wanted.PLACE):
        return Match.UNCLEAR
    return Match.UNCLEAR if roles[0] & roles[1] & {Role.DETAIL, Role.TITLE} else Match.SAME


def _contradict(asked: Asking, left: Side, right: Side) -> bool:
    """Whether they differ in a way that no judge need look at."""
    ours, theirs = left.leftovers(), right.leftovers()
    if not ours or not theirs:
        negated = [term for term in ours + theirs if term.word in NEGATIONS]
        return len(ours + theirs) == len(negated) == 1 and left.shares_news()
    both = ours + theirs
    if all(term.is_number or term.word in MONTHS for term in both):
        return not any(term.bracketed for term in both)
    if left.paired and all(term.word in DISTINGUISHING for term in both):
        return True
    if len(both) == 2 and both[0].word.rstrip("+#-") == both[1].word.rstrip("+#-"):
        return True
    # Two full names, or two given names before one surname.
    full_names = all(
        2 <= len(side.terms) <= 3
        and all(term.is_capital for term in side.terms)
        and all(term.is_attached for term in side.terms[1:])
        for side in (left, right)
    )
    initials_differ = ours[0].word[0] != theirs[0].word[0]
    is_given_name = len(both) == 2 and 0 not in left.paired and not _may_be_one(*both)
    return (
        asked.wanted is Wanted.PERSON
        and full_names
        and (is_given_name or (not left.paired and initials_differ))
    )


def _may_be_one(a: Term, b: Term) -> bool:
    return a.word[:3] == b.word[:3]


def _is_namesake(left: Side, right: Side) -> bool:
    shared = {left.terms[i].word for i in left.paired}
    middle = any(min(right.paired) < j < max(right.paired) for j in right.unpaired())
    return middle and any(shared >= name for name in NAMESAKES)


def _rearranged(asked: Asking, a: tuple[Term, ...], b: tuple[Term, ...], links: Links) -> bool:
    """Whether the same words make another statement, as "A calls B" and "B calls A" do."""
    if any({preposition(a[i]), preposition(b[j])} in _OPPOSED for i, j in links):
        return True
    if _has(a[1:], Joint.OR) != _has(b[1:], Joint.OR) and len(links) > 1:
        return True
    news = [(i, j) for i, j in links if a[i].stem not in asked.stems] or links
    is_date = any(term.word in MONTHS for term in a)
    for (i, j), (x, y) in combinations(news, 2):
        if i == x or j <= y:
            continue
        apart = _has(a[i + 1 : x + 1], *_LIST) or _has(b[y + 1 : j + 1], *_LIST)
        # "Season 4" and "the fourth season"; "to store energy" and "energy storage".
        is_recast = len(news) == 2 and (_is_recast(a[i], b[j]) or _is_recast(a[x], b[y]))
        if asked.is_ordered or not (apart or is_date or is_recast or _turned_by_of(a[x], b[j])):
            return True
        if a[i].is_number and a[x].is_number and not is_date:
            return True
    return _regrouped(a, b, news) and not is_date


_LIST = (Joint.COMMA, Joint.BREAK, Joint.AND, Joint.OR)


def _has(row: tuple[Term, ...], *joints: Joint) -> bool:
    return any(term.joint in joints for term in row)


def _is_recast(a: Term, b: Term) -> bool:
    is_ordinal = [term.raw.lower().endswith(("st", "nd", "rd", "th")) for term in (a, b)]
    return a.stem != b.stem or (a.is_number and is_ordinal[0] != is_ordinal[1])


def _turned_by_of(a: Term, b: Term) -> bool:
    """As in "the speed of light" and "light speed"."""
    return (preposition(a) == "of" and b.is_attached) or (preposition(b) == "of" and a.is_attached)


def _regrouped(a: tuple[Term, ...], b: tuple[Term, ...], links: Links) -> bool:
    """Whether list members swap words, as "red up, blue down" and "blue up, red down" do."""

    def members(row: tuple[Term, ...]) -> list[int]:
        return [sum(term.joint in _LIST for term in row[: i + 1]) for i in range(len(row))]

    ours, theirs = members(a), members(b)
    pairs = {(ours[i], theirs[j]) for i, j in links}
    return len(pairs) > max(len({x for x, _ in pairs}), len({y for _, y in pairs}))
