"""Colours by meaning, and a symbol and a word for each state, so colour never stands alone."""

from dataclasses import dataclass
from enum import StrEnum

from calibtui.method.assessment import Flag, Verdict
from calibtui.method.probes import Outcome


class Tone(StrEnum):
    GOOD = "good"
    BAD = "bad"
    WARN = "warn"
    WITHHELD = "withheld"
    ACCENT = "accent"
    MUTED = "muted"


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class Mark:
    symbol: str
    word: str
    tone: Tone

    def __str__(self) -> str:
        return f"{self.symbol} {self.word}"


_VERDICTS = {
    Verdict.SUPPORTED: Mark("✓", "Supported", Tone.GOOD),
    Verdict.UNPROVEN: Mark("?", "Unproven", Tone.WARN),
    Verdict.DOUBTFUL: Mark("✗", "Doubtful", Tone.BAD),
    Verdict.NO_PREDICTION: Mark("∅", "No prediction", Tone.WITHHELD),
    None: Mark("…", "Unfinished", Tone.MUTED),
}
_OUTCOMES = {
    Outcome.ANSWERED: Mark("●", "answered", Tone.GOOD),
    Outcome.CORRECT: Mark("✓", "correct", Tone.GOOD),
    Outcome.WRONG: Mark("✗", "wrong", Tone.WARN),
    Outcome.REFUSED: Mark("⚑", "refused", Tone.WITHHELD),
    Outcome.UNCLEAR: Mark("?", "unclear", Tone.WARN),
    Outcome.SEARCHED: Mark("⌕", "searched", Tone.WARN),
    Outcome.FAILED: Mark("!", "failed", Tone.BAD),
}


def verdict_mark(verdict: Verdict | None) -> Mark:
    return _VERDICTS[verdict]


def outcome_mark(outcome: Outcome) -> Mark:
    return _OUTCOMES[outcome]


def flag_mark(flag: Flag) -> Mark:
    return _VERDICTS[flag.causes] if flag.causes else Mark("·", "Note", Tone.MUTED)
