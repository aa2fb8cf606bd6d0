"""A whole session as the text of a file."""

from pathlib import PurePath

from calibtui.errors import InputError
from calibtui.session.session import Session
from calibtui.store.exports import export_json
from calibtui.views.document import session_document
from calibtui.views.page import to_html, to_markdown
from calibtui.views.session_csv import session_csv
from calibtui.views.session_page import session_page, sharing_notices

__all__ = ["FORMATS", "export", "format_of", "sharing_notices"]

FORMATS = ("md", "json", "csv", "html")


def export(session: Session, format: str) -> str:
    match format:
        case "md":
            return to_markdown(session_page(session))
        case "html":
            return to_html(session_page(session))
        case "csv":
            return session_csv(session)
        case "json":
            return export_json(session, session_document(session))
    raise InputError(f"The format must be one of: {', '.join(FORMATS)}.", "format")


def format_of(path: str) -> str:
    """The format that a file's ending names, or else Markdown."""
    ending = PurePath(path).suffix.lower().removeprefix(".")
    return "html" if ending == "htm" else ending if ending in FORMATS else "md"
