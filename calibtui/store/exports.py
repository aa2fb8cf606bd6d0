"""The JSON export: a whole session, which `import` restores."""

import os
import tempfile
from pathlib import Path

import msgspec

from calibtui.errors import UnwritableError
from calibtui.session.session import Session

FORMAT = "calibtui session"
VERSION = 1


def export_json(session: Session) -> str:
    export = {"format": FORMAT, "version": VERSION, "session": session}
    return msgspec.json.format(msgspec.json.encode(export), indent=1).decode() + "\n"


def rescue(session: Session) -> Path:
    """Exports a session that the database would not take, to the temporary folder."""
    try:
        handle, name = tempfile.mkstemp(prefix=f"calibtui-{session.id}-", suffix=".json")
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(export_json(session))
    except OSError as error:
        raise UnwritableError(
            f"The temporary folder cannot be written: {error.strerror}."
        ) from None
    return Path(name)
