"""Prevents three crashes in Textual, through its private names."""

from typing import Literal

from textual.command import CommandPalette
from textual.screen import Screen, ScreenResultType
from textual.widgets import OptionList

_move_page = OptionList._move_page
_close_palette = CommandPalette._message_loop_exit


def patch_textual() -> None:
    """Changes the classes themselves, since Textual makes lists and palettes on its own."""
    OptionList._move_page = _move_page_if_laid_out  # type: ignore[method-assign]
    CommandPalette._message_loop_exit = _close_palette_after_its_search  # type: ignore[method-assign, assignment]


def _move_page_if_laid_out(self: OptionList, direction: Literal[-1, 1]) -> None:
    # A list with no room for a line has no layout, but Textual would page through it regardless.
    if self._lines and (self.highlighted or 0) in self._index_to_line:
        _move_page(self, direction)


async def _close_palette_after_its_search(self: CommandPalette) -> None:
    # As in PatchedScreen: a search that woke once the widgets were gone would crash.
    self.workers.cancel_node(self)
    await _close_palette(self)


class PatchedScreen(Screen[ScreenResultType]):
    """A screen whose background work ends before its widgets do."""

    async def _message_loop_exit(self) -> None:
        # Textual cancels workers only once the widgets are gone. One that woke between would crash.
        self.workers.cancel_node(self)
        await super()._message_loop_exit()
