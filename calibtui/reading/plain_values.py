"""Knows the commonest typed answers to be readable, without the cost of loading the reader."""

import re

from calibtui.method.kinds import Kind
from calibtui.reading.values.unit_table import spellings

_VALUE = re.compile(
    r"(?:0|[1-9][0-9]{0,14}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})(?:\.[0-9]{1,9})?(?: (?P<unit>.+))?"
)
# Where a year is asked for, the reader takes neither a fraction nor a unit.
_YEAR_WORDS = ("year", "jahr", "année", "año")


def is_plain_value(question: str, typed: str, kind: Kind) -> bool:
    """True only where the reader is sure to find an answer. False says nothing."""
    match = _VALUE.fullmatch(typed)
    if match is None or (match["unit"] and not _is_unit(match["unit"])):
        return False
    if typed.isdigit() or kind is Kind.TEXT:
        return True
    return kind is Kind.QUANTITY and not any(word in question.lower() for word in _YEAR_WORDS)


def _is_unit(written: str) -> bool:
    return written in spellings().symbols or written in spellings().words
