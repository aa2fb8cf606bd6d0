"""Step 4 with a chat website: the user carries each prompt there, and its reply back."""

from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Checkbox, TextArea

from calibtui.engine.run import pasting
from calibtui.errors import InputError
from calibtui.plaintext import one_line
from calibtui.session.plan import Call
from calibtui.session.session import Session
from calibtui.tui import routes
from calibtui.tui.external_programs import copy
from calibtui.tui.screens.session_base import SessionScreen
from calibtui.tui.widgets.fields import PlainText, TextField
from calibtui.views.calls import call_name

_SEARCHED = {
    False: "No, it did not search. If it showed a search or sources, press ctrl+t.",
    True: "Yes, it searched the web.",
}


class PasteScreen(SessionScreen):
    PLACE = routes.Step.RUN
    CSS_PATH = "paste.tcss"
    AUTO_FOCUS = "#reply"
    BUTTONS = (
        ("Leave", "leave"),
        ("Previous", "previous"),
        ("Copy prompt", "copy"),
        ("Keep reply", "keep"),
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "ctrl+n", "keep", "Keep reply", tooltip="Keep this reply, and go to the next prompt"
        ),
        Binding("ctrl+o", "copy", "Copy prompt", tooltip="Copy the prompt"),
        Binding("ctrl+t", "searched", "Searched", tooltip="Say whether the model searched"),
        Binding("ctrl+l", "previous", "Previous", tooltip="Go back to an earlier reply"),
        Binding("escape", "leave", "Leave", tooltip="Leave. History keeps the session for later"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._calls = pasting.pasted_calls(session)
        self._call = pasting.calls_to_paste(session)[0]
        self._is_warned = False

    def compose_body(self) -> ComposeResult:
        yield PlainText(id="checklist", classes="panel")
        yield PlainText(id="prompt", classes="panel")
        yield TextField(
            "", "Paste the whole reply here, then press ctrl+n.", id="reply", title="Reply"
        )
        yield Checkbox(_SEARCHED[False], compact=True)

    def on_mount(self) -> None:
        self._show(self._call)

    @on(TextArea.Changed)
    def _forget_warning(self) -> None:
        self._is_warned = False

    def on_checkbox_changed(self, event: Checkbox.Changed) -> None:
        event.checkbox.label = _SEARCHED[event.value]

    def action_copy(self) -> None:
        copy(self.app, self._call.prompt)
        self.query_one("#prompt").border_subtitle = "✓ copied"
        self.query_one(TextField).focus()

    def action_searched(self) -> None:
        self.query_one(Checkbox).toggle()

    def action_keep(self) -> None:
        text, position = self.query_one(TextField).text, self._call.position
        searched = self.query_one(Checkbox).value
        with self.problems_shown():
            if pasting.is_pasted_already(self.session, position, text) and not self._is_warned:
                self._is_warned = True
                raise InputError(
                    "An earlier reply is the very same. If this one is new, press ctrl+n again."
                )
            self.change(
                lambda session: pasting.with_pasted_reply(
                    session, position, text, searched=searched
                )
            )
            if waiting := pasting.calls_to_paste(self.session):
                self._show(waiting[0])
            else:
                self.post_message(routes.ToVerdict(self.session))

    def action_previous(self) -> None:
        self._show(self._calls[max(0, self._calls.index(self._call) - 1)])

    def action_leave(self) -> None:
        typed, kept = self.query_one(TextField).text.strip(), self.session.replies
        if typed and self._call.position not in kept and not self._is_warned:
            self._is_warned = True
            self.show_problem("This reply is not kept yet. ctrl+n keeps it; Escape again drops it.")
        else:
            self.post_message(routes.ToVerdict(self.session))

    def _show(self, call: Call) -> None:
        self._call, reply = call, self.session.replies.get(call.position)
        site = one_line(self.session.model(call.model).name, 20)
        checklist, prompt = (
            self.query_one("#checklist", PlainText),
            self.query_one("#prompt", PlainText),
        )
        checklist.border_title = Text(f"First, in {site}")
        checklist.say("\n".join(f"☐ {item}" for item in pasting.checklist(call)))
        number = f"{self._calls.index(call) + 1} of {len(self._calls)}"
        prompt.border_title = Text(f"Prompt {number}: {call_name(self.session, call)}")
        prompt.border_subtitle = "ctrl+o copies it"
        prompt.say(call.prompt)
        self.query_one(TextField).set_plain(reply.text if reply else "")
        # Never ticked for the user: a search raises the chance, so it must not be assumed.
        self.query_one(Checkbox).value = bool(reply and reply.searched)
        self.query_one(TextField).focus()
