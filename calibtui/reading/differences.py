"""Finds the numbers in which two replies differ."""

import re
from collections.abc import Iterator

from calibtui.reading.confidence import stated_confidence
from calibtui.reading.markup import visible

_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")


def numbers_not_in(reply: str, other: str) -> tuple[tuple[int, int], ...]:
    """The spans of the numbers that `other` lacks."""
    shared = {_canonical(match[0]) for match in _numbers(other)}
    return tuple(match.span() for match in _numbers(reply) if _canonical(match[0]) not in shared)


def _numbers(reply: str) -> Iterator[re.Match[str]]:
    """Links, citations and the stated confidence are no part of the working."""
    letters = list(text := visible(reply))
    for start, end in stated_confidence(text).spans:
        letters[start:end] = " " * (end - start)
    return _NUMBER.finditer("".join(letters))


def _canonical(digits: str) -> str:
    plain = digits.replace(",", "")
    return plain.rstrip("0").rstrip(".") if "." in plain else plain
