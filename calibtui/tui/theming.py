"""Gives the theme files to Textual, and their colours to the views."""

from collections.abc import Callable

from rich.console import RenderableType
from rich.text import Text
from textual.theme import Theme
from textual.widgets import Static

from calibtui.store.themes import ThemeFile
from calibtui.views.palette import Palette

Painter = Callable[[Palette], RenderableType]


def textual_theme(theme: ThemeFile) -> Theme:
    return Theme(
        name=theme.name,
        dark=theme.dark,
        primary=theme.primary,
        secondary=theme.withheld,
        accent=theme.accent,
        success=theme.good,
        warning=theme.warn,
        error=theme.bad,
        foreground=theme.foreground,
        background=theme.background,
        surface=theme.surface,
        panel=theme.panel,
        variables={
            "text-muted": theme.muted,
            "footer-background": theme.surface,
            "footer-key-foreground": theme.accent,
            "block-cursor-background": f"{theme.primary} 25%",
            "block-cursor-foreground": theme.foreground,
            "block-cursor-blurred-background": theme.panel,
            "button-color-foreground": theme.background,
            "button-focus-text-style": "bold underline",
            "scrollbar": theme.panel,
            "scrollbar-background": theme.background,
        },
    )


def palette_of(theme: Theme) -> Palette:
    plain = Palette()
    return Palette(
        good=theme.success or plain.good,
        bad=theme.error or plain.bad,
        warn=theme.warning or plain.warn,
        withheld=theme.secondary or plain.withheld,
        accent=theme.accent or plain.accent,
        muted=theme.variables.get("text-muted", plain.muted),
    )


class ThemedView(Static):
    """Shows a view in the theme's colours, and again whenever the theme changes."""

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
