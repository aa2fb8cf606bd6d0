"""Whether "A or B" gives two names for one thing, or wavers between two answers."""

from collections.abc import Sequence

from calibtui.reading.english.lexicon import (
    COMPOUNDING,
    DISTINGUISHING,
    FAMILIES,
    NEGATIONS,
    TURNING_WORDS,
    words,
)
from calibtui.reading.english.terms import Joint, Term
from calibtui.reading.questions.asking import Asking, Wanted
from calibtui.reading.sameness.modifiers import is_exacting

_WAVERING = (NEGATIONS | TURNING_WORDS | DISTINGUISHING | COMPOUNDING | FAMILIES) | words(
    "else other otherwise depending depends increase increases rises falls up down"
)
_PEERS = words("duke duchess earl lord lady count baron viscount marquess")
_MOST = 3


def other_names(asked: Asking, terms: Sequence[Term]) -> list[tuple[Term, ...]]:
    """The two sides of "pigeons or doves". Nothing for "Paris or Lyon", or with no "or"."""
    starts = [i for i, term in enumerate(terms) if i and term.joint is Joint.OR]
    if not 0 < len(starts) < _MOST or _invites_rivals(asked):
        return []
    names = [tuple(terms[i:j]) for i, j in zip([0, *starts], [*starts, len(terms)], strict=True)]
    is_list = any(term.joint in (Joint.COMMA, Joint.AND) for term in terms)
    said = [term for term in terms if term.stem not in asked.stems]
    if is_list or any(map(_wavers, said)) or any(_is_rival(asked, name) for name in names[1:]):
        return []
    return names


def _invites_rivals(asked: Asking) -> bool:
    is_open = asked.wanted in (Wanted.THING, Wanted.PERSON, Wanted.PLACE)
    return not is_open or bool(asked.options) or is_exacting(asked)


def _wavers(term: Term) -> bool:
    return term.is_number or term.is_symbol or term.word in _WAVERING


def _is_rival(asked: Asking, name: tuple[Term, ...]) -> bool:
    """A second proper name is usually a second thing. A whole word in capitals is only loud."""
    first = name[0]
    if asked.wanted is Wanted.THING:
        return first.is_capital and not (first.raw.isupper() and len(first.raw) > 4)
    return first.word not in _PEERS
