"""The words beside a number in prose that make it another answer: "weekly", "per axle", "fell"."""

import re

from calibtui.reading.markup import Span
from calibtui.reading.sameness.harmless import is_echo
from calibtui.reading.sameness.tokens import Sort, tokens
from calibtui.reading.sameness.vocabulary import QUALIFYING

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
