"""Which words may be missing from an answer that says the same, and which make it another."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise

from calibtui.reading.english.lexicon import words
from calibtui.reading.english.terms import stem
from calibtui.reading.markup import Span
from calibtui.reading.questions.focus import Wanted
from calibtui.reading.questions.text_question import TextQuestion, text_question
from calibtui.reading.sameness import vocabulary
from calibtui.reading.sameness.tokens import Sort, Token, tokens
from calibtui.reading.sameness.vocabulary import QUALIFYING
from calibtui.reading.values.unit_parser import parse_unit
from calibtui.reading.values.units import asked_unit


class Need(IntEnum):
    NONE = 0
    """It names what was asked for, as "version" does in "version 3.10"."""
    USUAL = 1
    ECHO = 2
    LABEL = 3
    NAME = 4
    """One answer may add any of these four. If each adds one of a sort, they may differ."""
    ESSENTIAL = 5


@dataclass(frozen=True)
class _Echoes:
    """What a question says itself, so that an answer adds nothing by repeating it."""

    keys: frozenset[str]
    focus: frozenset[str]
    initials: str


_UPPER = re.compile(r"\b(?:max\w*|most|highest|largest|longest|top|peak|upper)\b", re.I)
_LOWER = re.compile(r"\b(?:min(?:im\w+)?|least|lowest|smallest|shortest|lower)\b", re.I)
_ABSOLUTE = re.compile(
    r"\b(?:saturat\w+|vapou?r|critical|triple|atmospher\w+|barometric|partial)\b", re.I
)
_COMPOUND = re.compile(r"\w+(?:ide|ate|ite|ane|ene|ol|ia)|acid|water")
_FORMULA = re.compile(r"(?=.*[a-z\d])(?:[A-Z][a-z]?\d{0,2}){1,6}")
# A Vice President is no President, as Grace Hopper is Hopper.
_OFFICES = words(
    """president minister secretary chancellor governor general officer judge justice engineer
    manager director inspector chair chairman commissioner captain king queen prince court"""
)
_RELATIVES = words("mrs son daughter father mother brother sister wife husband young younger elder")


def needs(question: str, row: Sequence[Token]) -> list[Need]:
    asked, echoes = text_question(question), _echoes(question)
    found = [_need_of_echo(asked, echoes, row, index) for index in range(len(row))]
    for index in _labels(row):
        found[index] = min(found[index], Need.LABEL)
    for index in [*other_names(row), *_fuller_names(asked, row)]:
        found[index] = Need.NAME if found[index] is Need.ESSENTIAL else found[index]
    if _is_explained_no(asked, row):
        found[1:] = [Need.NAME if token.is_figure else Need.NONE for token in row[1:]]
    return found


def essentials(question: str, answer: str) -> list[Token]:
    row = tokens(answer)
    return [t for t, need in zip(row, needs(question, row), strict=True) if need is Need.ESSENTIAL]


def is_echo(question: str, token: Token) -> bool:
    return _key(token) in _echoes(question).keys


def spells_out(short: Token, long: Sequence[Token]) -> bool:
    """Whether the short one is made of the others' initials."""
    if short.sort is not Sort.WORD or len(long) < 2 or not short.raw.isupper():
        return False
    with_leads = "".join(token.lead[:1] + token.key[0] for token in long)
    return short.key in ("".join(token.key[0] for token in long), with_leads)


@lru_cache(maxsize=64)
def _echoes(question: str) -> _Echoes:
    asked = text_question(question)
    row = tokens(asked.text)
    keys = {_key(token) for token in row if token.sort is not Sort.SIGN}
    for name in [asked_unit(asked.text), *(token.amount.unit for token in row if token.amount)]:
        unit = parse_unit(name or "")
        keys |= {_key(token) for token in tokens(" ".join(unit.qualifiers if unit else ()))}
    keys |= {stem("absolute")} if _ABSOLUTE.search(asked.text) else set()
    # Asked for a maximum, "up to 168 MHz" gives it exactly.
    keys |= {"≤", "maximum"} if _UPPER.search(asked.text) else set()
    keys |= {"≥", "minimum"} if _LOWER.search(asked.text) else set()
    keys -= vocabulary.NEGATIONS | {"or", *asked.options}
    initials = "".join(token.key[0] if token.sort is Sort.WORD else " " for token in row)
    return _Echoes(frozenset(keys), frozenset(map(stem, asked.focus)), initials)


def _key(token: Token) -> str:
    return stem(token.key) if token.sort is Sort.WORD else token.key


def _need_of_echo(asked: TextQuestion, echoes: _Echoes, row: Sequence[Token], index: int) -> Need:
    token = row[index]
    key = _key(token)
    if token.key in vocabulary.USUAL_CASE:
        return Need.USUAL
    quoted = " ".join(each.key for each in row[index : index + 2])
    if key in vocabulary.NEGATIONS and " " in quoted and asked.wanted is Wanted.CODE:
        return Need.ECHO if quoted in asked.text.lower() else Need.ESSENTIAL
    if key not in echoes.keys:
        is_initials = token.raw.isupper() and len(key) > 2 and key in echoes.initials
        return Need.ECHO if is_initials else Need.ESSENTIAL
    if token.sort is Sort.NUMBER or (token.sort is Sort.WORD and len(key) == 1):
        # Bare, it may be a second root or a term of a formula, which the question holds by chance.
        beside = (*row[max(0, index - 1) : index], *row[index + 1 : index + 2])
        is_named = any(
            len(each.key) > 1 and each.key.isalpha() for each in beside if _key(each) in echoes.keys
        )
        if not (is_named or token.lead or token.bracketed or token.is_label):
            return Need.ESSENTIAL
    is_plain = key in echoes.focus and token.key not in vocabulary.QUALIFYING
    return Need.NONE if is_plain else Need.ECHO


def other_names(row: Sequence[Token]) -> list[int]:
    """A name in brackets, as in "TCP (Transmission Control Protocol)" and "argon (Ar)"."""
    items = dict.fromkeys(token.item for token in row if not token.bracketed)
    return [index for item in items for index in _other_name(row, item)]


def _other_name(row: Sequence[Token], item: int) -> list[int]:
    inside = [index for index, token in enumerate(row) if token.bracketed and token.item == item]
    aside = [row[index] for index in inside]
    main = [token for token in row if not token.bracketed and token.item == item]
    if not aside or not main or any(token.sort is Sort.SIGN for token in aside):
        return []
    is_formula = all(each.sort is Sort.WORD for each in main) and _FORMULA.fullmatch(aside[0].raw)
    is_short = len(aside) == 1 and (is_formula or _abbreviates(aside[0], main))
    return inside if is_short or _spells(main, aside) else []


def _spells(main: Sequence[Token], aside: Sequence[Token]) -> bool:
    """Plain words after an acronym spell it out, and a name after a code is its trade name."""
    turning = vocabulary.NEGATIONS | vocabulary.RESERVATIONS | {"or", "only"}
    is_plain = not aside[0].lead and not aside[-1].key.endswith("ed")
    if (
        len(main) > 1
        or not is_plain
        or any(each.is_figure or each.key in turning for each in aside)
    ):
        return False
    if main[0].sort is Sort.CODE:
        is_compound = _FORMULA.fullmatch(main[0].raw) and _COMPOUND.fullmatch(aside[-1].key)
        return bool(is_compound) or (len(aside) == 1 and aside[0].raw.istitle())
    return main[0].sort is Sort.WORD and sum(map(str.isupper, main[0].raw)) > 1


def _abbreviates(short: Token, long: Sequence[Token]) -> bool:
    letters = "".join(token.key for token in long)
    is_short = sum(each.isupper() or each.isdigit() for each in short.raw) > 1
    is_short = is_short and not short.key.isdigit() and short.sort is not Sort.AMOUNT
    in_order = ".*?".join(map(re.escape, short.key))
    return is_short and len(short.key) <= 8 and bool(re.match(in_order, letters[:60]))


def _fuller_names(asked: TextQuestion, row: Sequence[Token]) -> list[int]:
    """A person's given names and titles, and the region after a place."""
    if any(token.follows_and for token in row):
        return []
    if asked.wanted is Wanted.PERSON and not _OFFICES & {token.key for token in row[-1:]}:
        return [
            index
            for index, (token, following) in enumerate(pairwise(row))
            if token.is_capital and following.is_capital and token.key not in _RELATIVES
            if following.item == token.item and not following.lead and following.key != "jr"
        ]
    is_one_place = asked.wanted is Wanted.PLACE and not asked.is_plural
    if not is_one_place or "country" in asked.focus or not row or not row[0].is_capital:
        return []
    return [
        index for index, token in enumerate(row) if token.is_capital and token.item > row[0].item
    ]


def _labels(row: Sequence[Token]) -> list[int]:
    """The "v =" of "v = 12 m/s", the "by" of "by 5%", and the "Type" of "Type 316L"."""
    found = [
        i for i, token in enumerate(row) if token.key in vocabulary.PREPOSITIONS and token.is_label
    ]
    found += [
        index
        for index, (token, following) in enumerate(pairwise(row))
        if token.key in vocabulary.DESIGNATORS and following.is_figure
    ]
    found += [0] if [token.key for token in row[:1]] == ["#"] else []
    is_equation = (
        [token.key for token in row].count("=") == 1 and len(row) > 1 and row[1].key == "="
    )
    return found + ([0, 1] if is_equation and row[0].sort in (Sort.WORD, Sort.CODE) else [])


def _is_explained_no(asked: TextQuestion, row: Sequence[Token]) -> bool:
    """What follows a "no" gives its reason. What follows a "yes" may be its condition."""
    if asked.has_follow_up or not row or row[0].key != "no":
        return False
    return not any(token.key in vocabulary.RESERVATIONS for token in row)


_BEFORE = re.compile(r"(?:[^\W\d]+ +){1,3}\Z")
_AFTER = re.compile(
    r"(?:(?: +| ?[(/])(?!(?:and|but|or|while|which|when|in|at|to|for)\b)[^\W\d]+){1,4}"
)


def qualifiers_near(question: str, text: str, span: Span) -> str:
    """A sentence says much besides its answer, so only words that are known to matter are kept."""
    before = _BEFORE.search(text, max(0, span[0] - 60), span[0])
    after = _AFTER.match(text, span[1])
    near = [*tokens(before[0] if before else ""), *tokens(after[0] if after else "")]
    kept = [
        f"per {token.raw}" if token.lead == "per" else token.raw
        for token in near
        if token.sort is Sort.WORD and not is_echo(question, token)
        if token.lead == "per" or (token.key in QUALIFYING and _is_no_name(token.raw))
    ]
    return " ".join(kept)


def _is_no_name(word: str) -> bool:
    return word.isupper() or (word.islower() and len(word) > 1)
