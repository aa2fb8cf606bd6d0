"""Whether a word before a noun only describes it ("oak barrel"), or renames it ("sea lion")."""

import re

from calibtui.reading.english.lexicon import CLASS_NOUNS, COMPOUNDING, FAMILIES, MAKERS, words
from calibtui.reading.english.terms import Term
from calibtui.reading.questions.asking import Asking, Wanted

_WHAT_KIND = re.compile(r"\b(?:type|kind|sort|form) of\b", re.I)
_CAUSE = re.compile(r"\b(?:why|caus\w+|reason|happens|error|fail\w*)\b", re.I)
_OPPOSITE_OR_DEGREE = re.compile(r"(?:un(?!i)|non|anti|irr)\w{4,}|\w{5,}ly")
_CHEMICAL = re.compile(r"\w+(?:ide|[fhnr]ate|[fhr]ite)s?")
_BODIES = words("government court congress council assembly army party minister secretary branch")


def is_exacting(asked: Asking) -> bool:
    """Whether a qualifier here makes another answer, as in a design or a diagnosis."""
    is_everyday = _WHAT_KIND.search(asked.text) and not asked.stems & FAMILIES
    return (asked.is_technical and not is_everyday) or bool(_CAUSE.search(asked.text))


def describes(asked: Asking, term: Term, head: Term, *, is_next: bool) -> bool:
    """Whether a word before the shared ones leaves them naming the same thing."""
    if head.is_number and term.word.isalnum():
        return term.word in CLASS_NOUNS
    if head.word in _BODIES and is_next:
        return False
    is_person = asked.wanted is Wanted.PERSON
    if is_person or not is_next or term.word in MAKERS or not term.word.isalnum():
        return True
    if term.word in CLASS_NOUNS and head.is_capital:
        return True
    is_family = {head.word, head.word.removesuffix("s")} & FAMILIES
    if is_family or _CHEMICAL.fullmatch(head.word) or len(head.word) == 1:
        return False
    if head.is_capital and not term.is_capital:
        return True
    is_longer_name = term.is_capital and head.is_capital and asked.names_class
    makes_compound = term.word in COMPOUNDING or _OPPOSITE_OR_DEGREE.fullmatch(term.word)
    is_place = head.is_capital and asked.wanted is Wanted.PLACE
    return not (is_longer_name or is_place or makes_compound or is_exacting(asked))
