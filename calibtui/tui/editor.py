"""Opens a text in the user's own editor."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from textual.app import App, SuspendNotSupported

from calibtui.errors import CalibtuiError


def edited_outside(app: App[Any], text: str) -> str:
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    if not editor:
        raise CalibtuiError("No editor is set. Set the EDITOR variable, and start again.")
    try:
        with tempfile.TemporaryDirectory(prefix="calibtui-") as folder:
            path = Path(folder, "question.txt")
            path.write_text(text, encoding="utf-8")
            failure = _run(app, [*shlex.split(editor, posix=os.name != "nt"), str(path)])
            if failure is None:
                return path.read_text(encoding="utf-8-sig", errors="replace").rstrip()
    except (OSError, ValueError, SuspendNotSupported) as error:
        failure = str(error)
    raise CalibtuiError(f"The editor {editor} failed ({failure}), so the text is unchanged.")


def _run(app: App[Any], command: list[str]) -> str | None:
    # An error that left `suspend` would leave the app suspended.
    with app.suspend():
        try:
            code = subprocess.run(command, check=False).returncode
        except OSError as error:
            return error.strerror
    return f"exit code {code}" if code else None
