"""Asks for one of a few choices."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import OptionList

from calibtui.plaintext import one_line
from calibtui.tui.dialogs.base import Dialog, Result
from calibtui.tui.theming import palette_of
from calibtui.tui.widgets.fields import Words


class ChoiceDialog(Dialog[Result]):
    AUTO_FOCUS = "OptionList"
    KEYS = "↑↓ choose · enter accept · esc cancel"

    def __init__(self, title: str, hint: str, choices: Sequence[tuple[str, str, Result]]) -> None:
        """Each choice is a name, a line about it, and the result that it gives."""
        super().__init__(title)
        self._hint, self._choices = hint, choices

    def compose_content(self) -> ComposeResult:
        muted = palette_of(self.app.current_theme).muted
        yield Words(self._hint, classes="hint")
        yield OptionList(
            *(
                Text.assemble((one_line(name), "bold"), ("\n" + one_line(about), muted))
                for name, about, _ in self._choices
            ),
            id="choices",
        )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._choices[event.option_index][2])
