"""Shows work that is under way: each call of a run, and a model being prepared."""

import time

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import ProgressBar

from calibtui.engine.run.events import CallState, Phase
from calibtui.plaintext import one_line
from calibtui.providers.interface import Progress
from calibtui.session.plan import CallKind
from calibtui.tui.widgets.fields import PlainText
from calibtui.views.calls import CallView

_SYMBOLS = {
    Phase.WAITING: ("○", "$text-muted"),
    Phase.STREAMING: ("◐", "$accent"),
    Phase.RETRYING: ("↻", "$warning"),
    Phase.DONE: ("●", "$success"),
    Phase.FAILED: ("!", "$error"),
}


class CallPanel(Widget):
    """One call. Its size is fixed, so that new text costs a repaint and never a layout."""

    def __init__(self, title: str, subtitle: str) -> None:
        super().__init__(classes="panel")
        self.border_title, self.border_subtitle = Text(title), Text(subtitle)
        self._shown = (Phase.WAITING, "waiting", "")
        self.shown_at = 0.0

    @property
    def phase(self) -> Phase:
        return self._shown[0]

    def show(self, state: CallState, view: CallView | None) -> None:
        self.shown_at = time.monotonic()
        shown = (state.phase, _status(state), self._detail(state, view))
        if shown != self._shown:
            self._shown = shown
            self.refresh()

    def render(self) -> Content:
        phase, status, detail = self._shown
        symbol, colour = _SYMBOLS[phase]
        style = "bold" if phase is Phase.DONE else "$text-muted"
        return Content.assemble((f"{symbol} {status}", colour), "\n", (detail, style))

    def _detail(self, state: CallState, view: CallView | None) -> str:
        if state.phase is Phase.DONE and view and view.reply:
            return (
                view.answer
                if view.answer and view.call.kind is CallKind.REPEAT
                else f"{view.mark}{': ' * bool(view.answer)}{view.answer}"
            )
        text = one_line(state.text)
        room = max(1, self.size.width * (self.size.height - 1) - 4)
        return "…" + text[-room:] if state.phase is Phase.STREAMING and len(text) > room else text


def _status(state: CallState) -> str:
    seconds = state.seconds()
    if seconds is None:
        return state.phase
    if state.phase is Phase.RETRYING:
        return f"retrying in {seconds:.0f} s"
    is_over = state.phase in (Phase.DONE, Phase.FAILED)
    return f"{state.phase}  {seconds:.{1 if is_over else 0}f} s"


class Preparation(Horizontal):
    """The progress of a model's download, conversion and loading."""

    DEFAULT_CSS = """
    Preparation {
        height: 1;
        padding: 0 1;
        display: none;
        PlainText { width: auto; padding-right: 2; }
        ProgressBar, Bar { width: 1fr; }
    }
    """

    def compose(self) -> ComposeResult:
        yield PlainText()
        yield ProgressBar(show_eta=False)

    def show(self, progress: Progress | None) -> None:
        self.display = progress is not None
        if progress is None:
            return
        size = f" ({progress.total / 1e6:,.0f} MB)" if progress.total else ""
        self.query_one(PlainText).say(progress.step + size)
        self.query_one(ProgressBar).update(total=progress.total, progress=progress.done)
