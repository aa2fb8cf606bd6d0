"""Asks for a format and a file, and writes a session there."""

from pathlib import Path
from typing import Any

from textual.app import App

from calibtui.errors import InputError
from calibtui.session.session import Session
from calibtui.store.writing import OutputExistsError, write_output
from calibtui.tui.dialogs.choice import ChoiceDialog
from calibtui.tui.dialogs.line import LineDialog
from calibtui.views.documents.export import export, sharing_notices

_FORMATS = (
    ("HTML", "One file with the plots, to attach to a review.", "html"),
    ("Markdown", "For a ticket, a wiki or a repository.", "md"),
    ("JSON", "The whole session. The import command restores it.", "json"),
    ("CSV", "One row for each call, for a spreadsheet.", "csv"),
)


async def export_session(app: App[Any], session: Session) -> Path | None:
    """The file written, or None if the user left. Call it from a worker."""
    caution = " ".join(sharing_notices(session))
    ending = await app.push_screen_wait(ChoiceDialog("Export", caution, _FORMATS))
    if ending is None:
        return None
    warned_of: set[str] = set()

    def write(name: str) -> Path:
        try:
            return write_output(name.strip(), export(session, ending), force=name in warned_of)
        except OutputExistsError:
            warned_of.add(name)
            raise InputError("That file exists. Enter replaces it, or type another name.") from None

    hint = "A bare name is saved in the folder where calibtui was started."
    name = f"calibtui-{session.id}.{ending}"
    return await app.push_screen_wait(LineDialog("Export", hint, "File", write, value=name))
