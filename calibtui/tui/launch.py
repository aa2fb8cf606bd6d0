"""Starts the app in a terminal."""

import sys

from calibtui.errors import InputError
from calibtui.store.settings import load_settings


def launch() -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError('The app needs a terminal. In a script, use: calibtui ask "QUESTION"')
    settings = load_settings()
    from calibtui.tui.app import CalibtuiApp

    app = CalibtuiApp(settings)
    app.run()
    return app.return_code or 0
