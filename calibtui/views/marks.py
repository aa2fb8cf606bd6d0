"""Each state has a symbol and a word, so that colour is never the only signal."""

from calibtui.frozen import frozen
from calibtui.method.assessment import Flag, Verdict
from calibtui.method.probes import Outcome
from calibtui.views.palette import Tone


@frozen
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
