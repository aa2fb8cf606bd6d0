"""The app. It only routes; each screen's module loads when that screen is first shown."""

import asyncio
import os
import signal
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from typing import Any, ClassVar

from textual import events, on
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.screen import ModalScreen, Screen
from textual.theme import BUILTIN_THEMES, Theme
from textual.widget import Widget

from calibtui.accounts.default_model import is_first_run
from calibtui.errors import CalibtuiError
from calibtui.store.settings import Settings, update_settings
from calibtui.store.themes import DEFAULT_THEME, load_themes
from calibtui.tui import routes
from calibtui.tui.app_state import AppState
from calibtui.tui.patches import patch_textual
from calibtui.tui.screens.base import AppScreen
from calibtui.tui.screens.question import QuestionScreen
from calibtui.tui.styling import ThriftyStylesheet
from calibtui.tui.theming import textual_theme

_INTERRUPTED = 130
_DRAFT_SECONDS = 2
_HANG_UP_SECONDS = 1
_IDLE_SECONDS = 0.3
_NARROWEST = 40
"""Textual crashes on wrapping text into no width, so a narrower terminal shows a part of this."""
_LATER_STEPS = ("probes", "review", "run", "verdict", "history")


class _Floor(Screen[None]):
    """Textual's bottom screen. It is never shown, so it needs no tooltip and no toasts."""

    def _extend_compose(self, widgets: list[Widget]) -> None:
        pass


class CalibtuiApp(App[None]):
    TITLE = "calibtui"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1,question_mark", "help", "Help", show=False),
        Binding("ctrl+r", "open('history')", "History", show=False),
        Binding("ctrl+c", "interrupt", "Quit", show=False),
    ]

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        patch_textual()
        self.state = AppState(settings)
        themes, self._theme_problems = load_themes()
        for theme in themes:
            self.register_theme(textual_theme(theme))
        names = {theme.name for theme in themes}
        if settings.theme and settings.theme not in names:
            self._theme_problems.append(f"There is no theme {settings.theme!r}. Pick one: ctrl+p")
        self.theme = settings.theme if settings.theme in names else DEFAULT_THEME
        self._remembered_theme = self.theme
        for name in BUILTIN_THEMES.keys() - names:
            self.unregister_theme(name)
        self.stylesheet = ThriftyStylesheet(variables=self.get_css_variables())
        self._styled_in = self.theme

    @property
    def size(self) -> Size:
        return _wide_enough(super().size)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            event.size = event.virtual_size = event.container_size = _wide_enough(event.size)
        await super().on_event(event)

    def get_default_screen(self) -> Screen[None]:
        return _Floor(id="_default")

    def on_mount(self) -> None:
        if is_first_run(self.state.settings):
            self.action_open("setup")
        else:
            self.push_screen(QuestionScreen())
        for problem in self._theme_problems:
            self.notify(problem, severity="warning", timeout=10, markup=False)
        self.theme_changed_signal.subscribe(self, self._remember_theme)
        self.set_timer(_IDLE_SECONDS, self._load_ahead)
        self.set_interval(_DRAFT_SECONDS, self.state.keep_draft)
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, self.action_interrupt)
            self.set_interval(_HANG_UP_SECONDS, self._notice_hang_up)

    def refresh_css(self, animate: bool = True) -> None:
        # Choosing the first theme asks for this too, though the styles were made in it.
        if self.theme != self._styled_in:
            self._styled_in = self.theme
            super().refresh_css(animate)

    def on_unmount(self) -> None:
        self.state.close()

    @on(routes.ToQuestion)
    async def _to_question(self, message: routes.ToQuestion) -> None:
        while len(self.screen_stack) > 2:
            await self.pop_screen()
        await self.switch_screen(QuestionScreen(message.problem))

    @on(routes.ToProbes)
    async def _to_probes(self) -> None:
        from calibtui.tui.screens.probes import ProbesScreen

        await self.switch_screen(ProbesScreen())

    @on(routes.ToReview)
    async def _to_review(self, message: routes.ToReview) -> None:
        from calibtui.tui.screens.review import ReviewScreen

        await self.switch_screen(ReviewScreen(message.session, message.before))

    @on(routes.ToRun)
    async def _to_run(self, message: routes.ToRun) -> None:
        from calibtui.tui.screens.run import RunScreen

        await self.switch_screen(RunScreen(message.session, message.before))

    @on(routes.ToPaste)
    async def _to_paste(self, message: routes.ToPaste) -> None:
        from calibtui.tui.screens.paste import PasteScreen

        await self.switch_screen(PasteScreen(message.session))

    @on(routes.ToVerdict)
    async def _to_verdict(self, message: routes.ToVerdict) -> None:
        from calibtui.tui.screens.verdict import VerdictScreen

        screen = VerdictScreen(message.session, message.problem)
        await (self.push_screen(screen) if message.over_history else self.switch_screen(screen))

    @on(routes.Back)
    async def _back(self) -> None:
        if len(self.screen_stack) > 2:
            await self.pop_screen()
        else:
            await self.switch_screen(QuestionScreen())

    def action_open(self, place: str) -> None:
        from calibtui.tui.places import PLACES

        if isinstance(self.screen, ModalScreen):
            return
        if isinstance(self.screen, AppScreen) and self.screen.is_busy:
            self.notify("Stop the run first, with Escape.")
            return
        kind = PLACES[place].load()
        if not any(isinstance(screen, kind) for screen in self.screen_stack):
            self.push_screen(kind())
        while not isinstance(self.screen, kind):
            self.pop_screen()

    def action_help(self) -> None:
        from calibtui.tui.dialogs.help import HelpDialog

        if not isinstance(self.screen, ModalScreen):
            self.push_screen(HelpDialog(self.screen))

    def action_interrupt(self) -> None:
        self.exit(return_code=_INTERRUPTED)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        from calibtui.tui.palette_commands import commands

        return commands(self, screen)

    def _load_ahead(self) -> None:
        """Imports the later steps while the user types, so that no key press waits for them."""

        def load() -> None:
            for step in _LATER_STEPS:
                import_module(f"calibtui.tui.screens.{step}")

        self.run_worker(load, thread=True, exit_on_error=False)

    def _notice_hang_up(self) -> None:
        # Under sudo or setsid no signal may come, and Textual would read the dead line for ever.
        if not os.isatty(0):
            self.action_interrupt()

    def _remember_theme(self, theme: Theme) -> None:
        if theme.name != self._remembered_theme:
            self._remembered_theme = theme.name
            with suppress(CalibtuiError):
                self.state.settings = update_settings(theme=theme.name)

    def _fatal_error(self) -> None:
        # Textual's own report prints local variables, and one of them may be an API key.
        from rich.segment import Segments
        from rich.traceback import Traceback

        report = self.console.render(Traceback(show_locals=False, width=None), self.console.options)
        self._exit_renderables.append(Segments(report))
        self._close_messages_no_wait()


def _wide_enough(size: Size) -> Size:
    return size.with_width(max(size.width, _NARROWEST))
