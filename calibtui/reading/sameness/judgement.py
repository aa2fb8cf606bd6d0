"""A ruling on two text answers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Judgement:
    """A model's or the user's ruling on whether two answers mean the same."""

    a: str
    b: str
    same: bool
    by_user: bool
