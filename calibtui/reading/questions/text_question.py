"""What the reader of words needs to know of a question: its demand, words and options."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from calibtui.reading.english.terms import Joint, Term, terms
from calibtui.reading.questions.demand import demand
from calibtui.reading.questions.focus import Wanted, class_of


@dataclass(frozen=True)
class TextQuestion:
    text: str
    """The question, or the two ends of a very long one."""
    wanted: Wanted
    focus: tuple[str, ...]
    """The words that name what is wanted, such as ("yield", "strength")."""
    stems: frozenset[str]
    options: Mapping[str, int]
    """For a choice, the option that each stem belongs to."""
    is_plural: bool
    is_ordered: bool
    wants_explanation: bool
    has_follow_up: bool


_ORDERED = re.compile(
    r"\b(?:order\w*|sequence|respectively|rank\w*|sort(?:ed)?(?! of)|steps|stages|phases|layers"
    r"|bands|priorit\w+|precedence|from \w+ to|first|pinout|stack\w*|route|colou?r code"
    r"|arguments|parameters)\b"
)
_EXPLANATION = re.compile(r"\b(?:why|how|means?|meaning|happens|causes?|error|message|does)\b")
_FOLLOW_UP = re.compile(r"[?.,] ?(?:if|and|when|how|why|what|who|which|where)\b|\bor\b")


@lru_cache(maxsize=64)
def text_question(question: str) -> TextQuestion:
    question, sentence, wanted, focus = demand(question)
    lower = question.lower()
    found = terms(question)
    options = _options(found)
    return TextQuestion(
        text=question,
        wanted=wanted,
        focus=focus,
        stems=frozenset(term.stem for term in found),
        options=options,
        is_plural=_is_plural(sentence, focus),
        is_ordered=bool(_ORDERED.search(lower)),
        wants_explanation=wanted is Wanted.THING and bool(_EXPLANATION.search(sentence)),
        has_follow_up=wanted is not Wanted.YES_NO or bool(_FOLLOW_UP.search(lower)),
    )


def _is_plural(sentence: str, focus: tuple[str, ...]) -> bool:
    if re.match(r"list\b|(?:what|which|who) (?:are|were)\b", sentence):
        return True
    several = ("two", "three", "four", "five")
    return bool(re.match(r"(?:\w+ )?(?:what|which|name)\b", sentence)) and any(
        word in several or (word.endswith("s") and class_of([word]) is not None and "'" not in word)
        for word in focus[:2]
    )


def _options(found: list[Term]) -> dict[str, int]:
    """The phrases on either side of "or", and any that commas list before them."""
    phrases: list[list[Term]] = []
    for term in found:
        if phrases and term.is_attached:
            phrases[-1].append(term)
        else:
            phrases.append([term])
    options: dict[str, int] = {}
    for last, phrase in enumerate(phrases):
        if phrase[0].joint is Joint.OR and last and not options:
            first = last - 1
            while first and phrases[first][0].joint is Joint.COMMA:
                first -= 1
            for number in range(first, last + 1):
                options |= {term.stem: number for term in phrases[number]}
    return options
