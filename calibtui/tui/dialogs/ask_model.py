"""Shows the prompts of some extra calls, and makes them once the user agrees."""

from collections.abc import Awaitable, Callable, Sequence
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from calibtui.engine import workflows
from calibtui.engine.plan.preview import model_notices
from calibtui.engine.run.events import Event, Listener, Preparing, Retrying
from calibtui.engine.run.runner import Runner
from calibtui.errors import CalibtuiError
from calibtui.method.phrases import counted
from calibtui.session.model import Model
from calibtui.session.session import Session
from calibtui.tui.dialogs.base import Dialog, Result
from calibtui.tui.widgets.fields import PlainText
from calibtui.tui.widgets.progress import Preparation


class AskModelDialog(Dialog[Result]):
    AUTO_FOCUS = "#content"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "accept", "Ask")]
    BUTTONS = (("Cancel", "cancel"), ("Ask", "accept"))
    KEYS = "enter ask · esc cancel"
    SCROLLS = True

    def __init__(
        self,
        title: str,
        session: Session,
        model: Model,
        prompts: Sequence[str],
        ask: Callable[[Runner, Listener], Awaitable[Result]],
    ) -> None:
        """The calls are held to what is left of the session's limit."""
        super().__init__(title)
        self._session = session
        self._model, self._prompts, self._ask = model, prompts, ask
        self._is_asking = False

    def compose_content(self) -> ComposeResult:
        calls = counted(len(self._prompts), "call")
        yield PlainText(
            f"This makes {calls} to {self._model.label}, with search off.", classes="hint"
        )
        for notice in model_notices(self._model):
            yield PlainText(notice, classes="caution")
        yield PlainText(id="status", classes="caution")
        yield Preparation()
        for prompt in self._prompts:
            yield PlainText(prompt, classes="panel")

    def action_accept(self) -> None:
        if not self._is_asking:
            self._is_asking = True
            self._make_calls()

    @work
    async def _make_calls(self) -> None:
        self.show_problem(None)
        self.query_one("#status", PlainText).say("Asking…")
        try:
            async with workflows.extra_calls(self._session, self.state.settings) as runner:
                result = await self._ask(runner, self._follow)
        except CalibtuiError as error:
            self._is_asking = False
            self.query_one("#status", PlainText).say("")
            self.show_problem(error)
        else:
            self.dismiss(result)

    def _follow(self, event: Event) -> None:
        if not self.is_active:
            return
        self.query_one(Preparation).show(event.progress if isinstance(event, Preparing) else None)
        if isinstance(event, Retrying):
            self.query_one("#status", PlainText).say(f"Retrying. {event.cause}")
