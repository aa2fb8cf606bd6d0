"""Hands text to other programs: the clipboard, here or over SSH, and the user's editor."""

import os
import shlex
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from textual.app import App, SuspendNotSupported

from calibtui.errors import CalibtuiError
from calibtui.plaintext import printable

# Some terminals ignore OSC 52, macOS's own among them, so a local program is tried as well.
_CLIPBOARD_PROGRAMS = (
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
    for variable, command in _CLIPBOARD_PROGRAMS:
        if (variable is None or os.environ.get(variable)) and shutil.which(command[0]):
            with suppress(OSError, subprocess.SubprocessError):
                quiet = subprocess.DEVNULL
                subprocess.run(
                    command, input=text.encode(), stdout=quiet, stderr=quiet, timeout=2, check=True
                )
                return


def edited_outside(app: App[Any], text: str) -> str:
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    if not editor:
        raise CalibtuiError("No editor is set. Set the EDITOR variable, and start again.")
    try:
        with tempfile.TemporaryDirectory(prefix="calibtui-") as folder:
            path = Path(folder, "question.txt")
            path.write_text(text, encoding="utf-8")
            failure = _run_editor(app, [*shlex.split(editor, posix=os.name != "nt"), str(path)])
            if failure is None:
                return path.read_text(encoding="utf-8-sig", errors="replace").rstrip()
    except (OSError, ValueError, SuspendNotSupported) as error:
        failure = str(error)
    raise CalibtuiError(f"The editor {editor} failed ({failure}), so the text is unchanged.")


def _run_editor(app: App[Any], command: list[str]) -> str | None:
    # An error that left `suspend` would leave the app suspended.
    with app.suspend():
        try:
            code = subprocess.run(command, check=False).returncode
        except OSError as error:
            return error.strerror
    return f"exit code {code}" if code else None
