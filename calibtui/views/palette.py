"""Colours by meaning, so that a theme can set them all."""

from enum import StrEnum

from calibtui.frozen import frozen


class Tone(StrEnum):
    GOOD = "good"
    BAD = "bad"
    WARN = "warn"
    WITHHELD = "withheld"
    ACCENT = "accent"
    MUTED = "muted"


@frozen
class Palette:
    """Rich colours. The defaults are the terminal's own, which suit any background."""

    good: str = "green"
    bad: str = "red"
    warn: str = "yellow"
    withheld: str = "magenta"
    accent: str = "cyan"
    muted: str = "bright_black"

    def __getitem__(self, tone: Tone) -> str:
        return str(getattr(self, tone.value))
