"""Starts the app in a terminal."""

import io
import sys
from typing import Any

from calibtui.errors import InputError
from calibtui.stand_ins import STAND_INS
from calibtui.store.settings import load_settings

# A thread writes each frame out, and at Python's usual 5 ms it waits for the next to be drawn.
_THREAD_TURN_SECONDS = 0.001


class _Terminal(io.FileIO):
    """Once it is closed, what is drawn on it is dropped."""

    def write(self, drawn: Any) -> int:
        try:
            return super().write(drawn)
        except OSError:
            return len(drawn)


def launch() -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError('The app needs a terminal. In a script, use: calibtui ask "QUESTION"')
    settings = load_settings()
    from calibtui.tui.app import CalibtuiApp

    if sys.platform != "win32":
        # Textual draws on this stream. Its own may be redirected, and hangs the app if it fails.
        terminal = io.BufferedWriter(_Terminal(sys.stdout.fileno(), "w", closefd=False))
        sys.__stderr__ = io.TextIOWrapper(terminal, sys.stdout.encoding, STAND_INS)  # type: ignore[misc]
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    app = CalibtuiApp(settings)
    app.run()
    return app.return_code or 0
