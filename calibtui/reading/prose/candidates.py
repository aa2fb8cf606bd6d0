"""Whether a clause holds something new of the sort that the question asks for."""

import re

from calibtui.reading.english.lexicon import CARDINALS, FILLERS, MONTHS, ORDINALS, WEEKDAYS, words
from calibtui.reading.english.terms import Term, terms
from calibtui.reading.questions.focus import Wanted
from calibtui.reading.questions.text_question import TextQuestion

_MONTH = rf"(?:{'|'.join(sorted(MONTHS))}|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?"
_YEAR = r"(?:1[5-9]|2[01])\d\d"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?\b"
_DATE = (
    rf"(?:(?:early|mid|late)[ ‑-])?(?:(?:{_DAY}\.? )?{_MONTH}(?: {_DAY})?(?:,? {_YEAR})?|{_YEAR})"
)
_DATES = re.compile(
    rf"\b(?!(?-i:may))(?<![\d$][,.])(?<!\$){_DATE}(?:[–/-]\d\d(?:\d\d)?)?\b(?![,.]\d)", re.I
)
_YEARS = re.compile(rf"(?<![\w$.,])({_YEAR})(?:[–/-](\d\d)\b)?(?![\w%]|[,.]\d)")
_CUTOFF = re.compile(
    rf"""(?:\bmy\ (?:\w+\ ){{0,2}}(?:knowledge|training|update|information|data)|\bcut-?\ ?off
        |\bi\ was\ (?:last\ )?trained|\bmein\w*\ (?:wissen|training)\w*|connaissances|données
        |conocimientos?|conoscenze|conhecimento|kennis)
    (?:,?\ \(?(?:data|date|cut-?\ ?off|update|which|only|was|is|in|of|on|to|up|until|through|from|at
        |around|about|approximately|roughly|extends|ends|ended|goes|runs|stops|current|limited|has|a
        |up-to-date|includes|covers|events|information|reicht|reichen|endet|nur|bis|im|s'arrêtent
        |en|llegan?|hasta|fino|al|até|tot)\b){{0,8}}
    \ \(?{_DATE}""",
    re.I | re.X,
)
_AS_OF = re.compile(rf"\bas of {_DATE}", re.I)
_NAMED_NUMBER = re.compile(
    r"(?<=[a-z] )[A-Z]\w+ \d{1,3}\b(?![–-]\d| to \d)|\b(?:Super Bowl|Formula|Game|Season) \d+"
    r"|\b\d{1,2}:\d\d ?[ap]\.?m"
)
_OWN_WORDS = words(
    """ai language model knowledge training data update cutoff cut off last latest recent current
    information however but unfortunately sorry although though therefore note based according
    additionally yet honestly well sure okay ok hmm question specific exact official tell provide
    not no still me now time event date year instead rather apologies thanks thank hello hi good
    great accurate reliable detail source available here without while given despite any afraid
    leider malheureusement désolé lamentablemente siento purtroppo infelizmente helaas"""
)


def years_in(text: str) -> set[int]:
    """A season such as 2022–23 holds both of its years."""
    found = set()
    for year, short in _YEARS.findall(text):
        found |= {int(year), int(year[:2] + short) if short else int(year)}
    return found


def without_cutoff(clause: str) -> str:
    return _CUTOFF.sub("my knowledge", clause)


def news(asked: TextQuestion, clause: str) -> list[Term]:
    """The clause's terms that neither the question nor talk of the model's limits explains."""
    return [
        term
        for term in terms(clause)
        if term.stem not in asked.stems
        and not term.is_symbol
        and not {term.word, term.stem} & (_OWN_WORDS | FILLERS)
    ]


def offers_candidate(asked: TextQuestion, clause: str) -> bool:
    clause = _AS_OF.sub("", without_cutoff(clause))
    if asked.wanted is Wanted.DATE:
        found = news(asked, clause)
        dated = news(asked, " ".join(_DATES.findall(clause)))
        return bool(dated) or any(term.raw[0].isdigit() or term.word in WEEKDAYS for term in found)
    undated = _DATES.sub(",", clause)
    if asked.wanted is Wanted.AMOUNT:
        counts = any(map(_is_count, news(asked, _NAMED_NUMBER.sub(",", undated))))
        # In "it was 2000" or "about 1850 metres", the number only looks like a year.
        return counts or bool(re.search(rf"\b(?:is|was|about|around|roughly) {_YEAR}\b", clause))
    found = news(asked, undated)
    if asked.wanted is Wanted.CODE:
        return any(term.is_number or term.raw.isupper() for term in found)
    if asked.options.keys() & {term.stem for term in terms(clause)}:
        return True
    if asked.wanted in (Wanted.PERSON, Wanted.PLACE):
        if clause.islower() and 0 < len(found) == len(clause.split()) <= 3:
            return True
        return any(_is_name(term, clause, found) for term in found)
    return bool(found) or (asked.wanted is Wanted.YES_NO and bool(terms(clause)))


def _is_count(term: Term) -> bool:
    raw = term.raw.lower()
    if raw in ORDINALS or raw == "one" or raw.endswith(("st", "nd", "rd", "th")):
        return False
    return raw in CARDINALS or raw.lstrip("-")[:1].isdigit() or raw in ("none", "dozen")


def _is_name(term: Term, clause: str, found: list[Term]) -> bool:
    if not term.is_capital or term.is_number:
        return False
    opens = clause.lstrip("\"'“ ").startswith(term.raw)
    # A sentence's first word has a capital anyway.
    return not opens or len(found) <= 2 or (found[1].is_capital and found[1].is_attached)
