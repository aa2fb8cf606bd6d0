"""Shows a view in the theme's colours, and again whenever the theme changes."""

from collections.abc import Callable

from rich.console import RenderableType
from rich.text import Text
from textual.widgets import Static

from calibtui.tui.theming import palette_of
from calibtui.views.palette import Palette

Painter = Callable[[Palette], RenderableType]


class Painted(Static):
    def __init__(
        self,
        painter: Painter | None = None,
        *,
        title: str | None = None,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(markup=False, id=id, classes=classes)
        self._painter = painter
        if title:
            self.border_title = Text(title)

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.paint(self._painter))
        self.paint(self._painter)

    def paint(self, painter: Painter | None) -> None:
        self._painter = painter
        self.update(painter(palette_of(self.app.current_theme)) if painter else "")
