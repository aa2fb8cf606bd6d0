"""A titled part of a page, which the app shows by itself."""

from collections.abc import Sequence

from calibtui.frozen import frozen
from calibtui.views.page import Block


@frozen
class Section:
    name: str
    """Short, for a menu."""
    title: str
    blocks: Sequence[Block]
