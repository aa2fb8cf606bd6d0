"""The two ways in which questions differ: the kind of answer, and what it rests on."""

from enum import StrEnum

Answer = float | str
"""A number; or words, for a date, a part number or a text answer."""


class Kind(StrEnum):
    QUANTITY = "quantity"
    EXACT = "exact"
    TEXT = "text"
    CHOICE = "choice"


class Match(StrEnum):
    """How two answers stand to each other. What cannot be told is unclear."""

    SAME = "same"
    DIFFERENT = "different"
    UNCLEAR = "unclear"


class Basis(StrEnum):
    ESTIMATED = "estimated"
    WORKED = "worked"
    DERIVED = "derived"
    RESEARCHED = "researched"
    RECALLED = "recalled"
