"""Gives the whole screen to something long."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from calibtui.tui.dialogs.base import Dialog
from calibtui.tui.widgets.painted import Painted, Painter


class ReaderDialog(Dialog[None]):
    AUTO_FOCUS = "#content"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,q", "cancel", "Close")]
    KEYS = "↑↓ scroll · esc close"
    SCROLLS = True

    def __init__(self, title: str, painter: Painter) -> None:
        super().__init__(title)
        self._painter = painter

    def compose_content(self) -> ComposeResult:
        yield Painted(self._painter)
