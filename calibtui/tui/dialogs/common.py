"""The dialogs that any screen can use: a choice, a line of input, and a pager."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.suggester import SuggestFromList
from textual.widgets import OptionList

from calibtui.errors import CalibtuiError
from calibtui.plaintext import one_line
from calibtui.tui.dialogs.base import Dialog, Result
from calibtui.tui.theming import Painter, ThemedView, palette_of
from calibtui.tui.widgets.fields import Labelled, LineField, PlainText


class ChoiceDialog(Dialog[Result]):
    """Asks for one of a few choices."""

    AUTO_FOCUS = "OptionList"
    KEYS = "↑↓ choose · enter accept · esc cancel"

    def __init__(self, title: str, hint: str, choices: Sequence[tuple[str, str, Result]]) -> None:
        """Each choice is a name, a line about it, and the result that it gives."""
        super().__init__(title)
        self._hint, self._choices = hint, choices

    def compose_content(self) -> ComposeResult:
        muted = palette_of(self.app.current_theme).muted
        yield PlainText(self._hint, classes="hint")
        yield OptionList(
            *(
                Text.assemble((one_line(name), "bold"), ("\n" + one_line(about), muted))
                for name, about, _ in self._choices
            ),
            id="choices",
        )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._choices[event.option_index][2])


class InputDialog(Dialog[Result]):
    """Asks for one line of text, and stays open until it can be used."""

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
        yield PlainText(self._hint, classes="hint")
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


class PagerDialog(Dialog[None]):
    """Gives the whole screen to something long."""

    AUTO_FOCUS = "#content"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,q", "cancel", "Close")]
    KEYS = "↑↓ scroll · esc close"
    SCROLLS = True

    def __init__(self, title: str, painter: Painter) -> None:
        super().__init__(title)
        self._painter = painter

    def compose_content(self) -> ComposeResult:
        yield ThemedView(self._painter)
