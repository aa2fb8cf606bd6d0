"""A titled part of a page, which the app shows by itself."""

from collections.abc import Sequence
from dataclasses import dataclass

from calibtui.views.page import Block


@dataclass(frozen=True)
class Section:
    name: str
    """Short, for a menu."""
    title: str
    blocks: Sequence[Block]
