"""Copies text, on this machine or over SSH."""

import os
import shutil
import subprocess
from contextlib import suppress
from typing import Any

from textual.app import App

from calibtui.plaintext import printable

# Some terminals ignore OSC 52, macOS's own among them, so a local program is tried as well.
_PROGRAMS = (
    (None, ("pbcopy",)),
    ("WAYLAND_DISPLAY", ("wl-copy",)),
    ("DISPLAY", ("xclip", "-selection", "clipboard")),
    ("TMUX", ("tmux", "load-buffer", "-w", "-")),
)


def copy(app: App[Any], text: str) -> None:
    text = printable(text)
    app.copy_to_clipboard(text)
    if not app.is_headless:
        app.run_worker(lambda: _copy_locally(text), thread=True)


def _copy_locally(text: str) -> None:
    for variable, command in _PROGRAMS:
        if (variable is None or os.environ.get(variable)) and shutil.which(command[0]):
            with suppress(OSError, subprocess.SubprocessError):
                quiet = subprocess.DEVNULL
                subprocess.run(
                    command, input=text.encode(), stdout=quiet, stderr=quiet, timeout=2, check=True
                )
                return
