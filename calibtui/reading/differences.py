"""Finds the numbers in which two replies differ."""

import re

from calibtui.reading.markup import visible

_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")


def numbers_not_in(reply: str, other: str) -> tuple[tuple[int, int], ...]:
    """The spans of the numbers that `other` lacks. Links and citations do not count."""
    shared = {_canonical(match[0]) for match in _NUMBER.finditer(visible(other))}
    found = _NUMBER.finditer(visible(reply))
    return tuple(match.span() for match in found if _canonical(match[0]) not in shared)


def _canonical(digits: str) -> str:
    plain = digits.replace(",", "")
    return plain.rstrip("0").rstrip(".") if "." in plain else plain
