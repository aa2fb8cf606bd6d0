"""Keeps PageUp and PageDown from crashing a list that has no room to show a line.

Textual lays such a list out only once it has room, but pages through that layout regardless.
The class itself is mended, since drop-downs and the command palette make lists of their own.
"""

from typing import Literal

from textual.widgets import OptionList

_move_page = OptionList._move_page


def _move_page_if_laid_out(self: OptionList, direction: Literal[-1, 1]) -> None:
    if self._lines and (self.highlighted or 0) in self._index_to_line:
        _move_page(self, direction)


def mend_paging() -> None:
    OptionList._move_page = _move_page_if_laid_out  # type: ignore[method-assign]
