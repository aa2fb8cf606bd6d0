"""Whether two short answers mean the same."""

import re
from enum import StrEnum


class Match(StrEnum):
    SAME = "same"
    DIFFERENT = "different"
    UNCLEAR = "unclear"


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[\w+#]+", text.casefold()) if word != "the"]


def detail(question: str, text: str) -> int:
    return len(_words(text))


def compare(question: str, a: str, b: str) -> Match:
    return Match.SAME if _words(a) == _words(b) else Match.UNCLEAR
