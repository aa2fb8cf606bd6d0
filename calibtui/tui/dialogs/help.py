"""How the method works, what each verdict means, and the keys of the screen beneath."""

from typing import Any, ClassVar

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from calibtui.method.assessment import Verdict
from calibtui.tui.dialogs.base import Dialog
from calibtui.tui.screens.base import explained_keys
from calibtui.tui.theming import ThemedView
from calibtui.views.palette import Palette, verdict_mark
from calibtui.views.terminal.tables import labelled, marked

_METHOD = (
    "A model's stated confidence says little. So calibtui asks your question several times in "
    "fresh contexts (the repeats), and measures how well the answers agree. It also asks easy, "
    "related questions with search off (the probes). If the model refuses a gate probe, the "
    "topic is outside its training, and nothing is predicted."
)
_VERDICTS = {
    Verdict.SUPPORTED: "It passed every check. That is not the same as true.",
    Verdict.UNPROVEN: "The answers agree, but that is not enough.",
    Verdict.DOUBTFUL: "There is evidence against it.",
    Verdict.NO_PREDICTION: "calibtui cannot tell, and says why.",
}
_TERMS = (
    ("Chance", "How often such a consensus was right, in recorded runs."),
    ("Stability", "100% when all answers are equal. It falls as they scatter, even below 0."),
    ("Accuracy", "How close an answer is to the truth: 5% off is 95%."),
    ("Floor", "The accuracy that nine in ten comparable runs reached."),
    ("Ceiling", "The best accuracy these answers can have, whatever the truth."),
    ("Basis", "Whether the answer is worked, researched, recalled or estimated."),
)
_EVERYWHERE = (
    ("tab", "Move to the next field or list"),
    ("^r", "History"),
    ("^p", "Menu: every command, set-up, calibration, study and themes"),
    ("^q", "Quit. A half-typed question is kept"),
)


class HelpDialog(Dialog[None]):
    DEFAULT_CSS = "HelpDialog #help { padding: 0 1; }"
    AUTO_FOCUS = "#content"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f1,question_mark,q", "cancel", "Close")]
    KEYS = "^ is ctrl · ↑↓ scroll · esc close"
    SCROLLS = True

    def __init__(self, beneath: Screen[Any]) -> None:
        super().__init__("Help")
        self._beneath = beneath

    def compose_content(self) -> ComposeResult:
        yield ThemedView(self._help, id="help")

    def _help(self, palette: Palette) -> RenderableType:
        here = [
            (self.app.get_key_display(binding), binding.tooltip)
            for _, binding in explained_keys(self._beneath)
        ]
        verdicts = Table.grid(padding=(0, 2))
        for verdict, meaning in _VERDICTS.items():
            verdicts.add_row(marked(verdict_mark(verdict), palette), meaning)
        sections: dict[str, RenderableType] = {
            "How it works": Text(_METHOD),
            "Keys": labelled([*dict.fromkeys(here), *_EVERYWHERE], palette),
            "Verdicts": verdicts,
            "Figures": labelled(_TERMS, palette),
        }
        parts = [
            part
            for title, body in sections.items()
            for part in (Text(title, f"bold {palette.accent}"), body, Text())
        ]
        return Group(*parts[:-1])
