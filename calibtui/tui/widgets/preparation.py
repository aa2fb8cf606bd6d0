"""The progress of a model's download, conversion and loading."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import ProgressBar

from calibtui.providers.interface import Progress
from calibtui.tui.widgets.fields import Words


class Preparation(Horizontal):
    DEFAULT_CSS = """
    Preparation {
        height: 1;
        padding: 0 1;
        display: none;
        Words { width: auto; padding-right: 2; }
        ProgressBar, Bar { width: 1fr; }
    }
    """

    def compose(self) -> ComposeResult:
        yield Words()
        yield ProgressBar(show_eta=False)

    def show(self, progress: Progress | None) -> None:
        self.display = progress is not None
        if progress is None:
            return
        size = f" ({progress.total / 1e6:,.0f} MB)" if progress.total else ""
        self.query_one(Words).say(progress.step + size)
        self.query_one(ProgressBar).update(total=progress.total, progress=progress.done)
