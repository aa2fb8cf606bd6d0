"""The two ways in which questions differ: the kind of answer, and what it rests on."""

from enum import StrEnum

Answer = float | str
"""A number; or words, for a date, a part number or a text answer."""


class Kind(StrEnum):
    QUANTITY = "quantity"
    EXACT = "exact"
    TEXT = "text"


class Basis(StrEnum):
    ESTIMATED = "estimated"
    WORKED = "worked"
    RESEARCHED = "researched"
    RECALLED = "recalled"
