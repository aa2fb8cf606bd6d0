"""Asks for one line of text, and stays open until it can be used."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.suggester import SuggestFromList

from calibtui.errors import CalibtuiError
from calibtui.tui.dialogs.base import Dialog, Result
from calibtui.tui.widgets.fields import Labelled, LineField, Words


class LineDialog(Dialog[Result]):
    AUTO_FOCUS = "#line"
    BUTTONS = (("Cancel", "cancel"), ("OK", "accept"))

    def __init__(
        self,
        title: str,
        hint: str,
        label: str,
        use: Callable[[str], Result],
        *,
        value: str = "",
        completions: Sequence[str] = (),
    ) -> None:
        """`use` turns the text into the result, or raises an error to be shown."""
        super().__init__(title)
        self._hint, self._label, self._use = hint, label, use
        self._line = LineField(value, id="line")
        if completions:
            self._line.suggester = SuggestFromList(completions, case_sensitive=False)

    def compose_content(self) -> ComposeResult:
        yield Words(self._hint, classes="hint")
        yield Labelled(self._label, self._line)

    def on_input_submitted(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        try:
            result = self._use(self._line.value)
        except CalibtuiError as error:
            self.show_problem(error)
        else:
            self.dismiss(result)
