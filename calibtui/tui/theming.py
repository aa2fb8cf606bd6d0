"""Gives the theme files to Textual, and their colours to the views."""

from textual.theme import Theme

from calibtui.store.themes import ThemeFile
from calibtui.views.palette import Palette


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
