"""Tests a key by listing the provider's models, and makes the chosen one the default."""

import asyncio
from typing import ClassVar

from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, OptionList

from calibtui.accounts.credentials import connection_needs
from calibtui.accounts.default_model import adopt_model
from calibtui.accounts.models import list_models
from calibtui.errors import CalibtuiError
from calibtui.plaintext import one_line, printable
from calibtui.tui.dialogs.base import Dialog
from calibtui.tui.widgets.fields import Labelled, LineField, PlainText
from calibtui.views.review import endpoint_words


class ConnectDialog(Dialog[str]):
    """It gives the chosen model's label."""

    AUTO_FOCUS = "LineField"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "to_list", "List")]
    KEYS = "enter test, then choose · esc cancel"

    def __init__(self, endpoint: str) -> None:
        super().__init__(endpoint_words(endpoint)[0])
        self._endpoint = endpoint
        self._names: list[str] = []
        self._shown: list[str] = []

    def compose_content(self) -> ComposeResult:
        self._needs = needs = connection_needs(self._endpoint, self.state.settings)
        yield PlainText(needs.advice, id="advice", classes="hint")
        if needs.base_url is not None:
            yield Labelled(
                "Base URL", LineField(needs.base_url, "http://localhost:8080/v1", id="url")
            )
        yield Labelled("API key", LineField("", needs.key_hint, id="key", password=True))
        yield Labelled("Model", LineField("", "type to narrow the list", id="name"), id="naming")
        yield OptionList(id="names", classes="panel")

    def on_mount(self) -> None:
        self._offer(False)

    @on(Input.Changed, "#key, #url")
    def _untested(self) -> None:
        self._offer(False)

    @on(Input.Submitted, "#key, #url")
    @work(exclusive=True)
    async def _test(self) -> None:
        advice = self.query_one("#advice", PlainText)
        advice.say("Testing…")
        self.show_problem(None)
        try:
            self._names = await list_models(
                self._endpoint,
                self.state.settings,
                base_url=self._url() or None,
                secret=self._key(),
            )
        except CalibtuiError as error:
            advice.say(self._needs.advice)
            self.show_problem(error)
            return
        advice.say("✓ It works. Choose the model to ask by default.")
        self._offer(True)
        self._narrow()
        self.call_after_refresh(self.query_one("#name").focus)

    @on(Input.Changed, "#name")
    def _narrow(self) -> None:
        typed = self.query_one("#name", LineField).value.strip()
        self._shown = [name for name in self._names if typed.lower() in name.lower()]
        # A list may lag behind what the provider serves, so any name can be typed.
        self._shown = self._shown or [typed] * bool(typed)
        names = self.query_one(OptionList).set_options(Text(one_line(each)) for each in self._shown)
        wanted = typed or self._needs.default_model
        names.highlighted = self._shown.index(wanted) if wanted in self._shown else 0

    @on(Input.Submitted, "#name")
    @on(OptionList.OptionSelected)
    @work(exclusive=True)
    async def _adopt(self) -> None:
        at = self.query_one(OptionList).highlighted
        name = self._shown[at] if self._shown and at is not None else ""
        try:
            # In a thread, since a locked keyring takes seconds to give up on.
            self.state.settings, news = await asyncio.to_thread(
                adopt_model,
                self._endpoint,
                name,
                self.state.settings,
                secret=self._key(),
                base_url=self._url(),
            )
        except CalibtuiError as error:
            self.show_problem(error)
            return
        if news:
            self.notify(printable(news), timeout=15, markup=False)
        self.dismiss(self.state.settings.model)

    def action_to_list(self) -> None:
        self.query_one(OptionList).focus()

    def _offer(self, is_tested: bool) -> None:
        for widget in self.query("#naming, #names"):
            widget.display = is_tested

    def _key(self) -> str:
        return self.query_one("#key", LineField).value

    def _url(self) -> str:
        typed = [field.value.strip() for field in self.query("#url").results(LineField)]
        return typed[0] if typed and typed[0] != self._needs.base_url else ""
