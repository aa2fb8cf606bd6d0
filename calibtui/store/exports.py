"""The JSON export: a whole session, which `import` restores."""

import json
import os
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from calibtui.errors import InputError, UnwritableError
from calibtui.plaintext import one_line
from calibtui.session.session import Session

FORMAT = "calibtui session"
VERSION = 1

_MAKE_ONE = "Make one with: calibtui export ID --format json"


def export_json(session: Session, summary: Mapping[str, object] | None = None) -> str:
    """`summary` adds keys for scripts, which an import ignores."""
    export = {"format": FORMAT, "version": VERSION, **(summary or {}), "session": record(session)}
    # ASCII, so that no encoding can spoil it and no escape can act.
    return json.dumps(export, indent=1, allow_nan=False) + "\n"


def record(session: Session) -> dict[str, Any]:
    """The session as JSON values: the same whichever computer holds it."""
    in_order = replace(session, replies=dict(sorted(session.replies.items())))
    fields: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(in_order))
    for model in fields["plan"]["models"]:
        model.pop("imported", None)
    return fields


def parse_export(text: str) -> Session:
    """The session, with each model marked as imported. Only its types have been checked."""
    written = _session_in(text)
    try:
        session = msgspec.json.decode(msgspec.json.encode(written), type=Session)
    except msgspec.DecodeError as error:
        raise damaged_export(str(error).replace("`$", "`session")) from None
    if unknown := _first_unknown(written, record(session)):
        raise InputError(
            f"The export holds session{one_line(unknown, 80)}, which this calibtui would lose. "
            "Upgrade calibtui, and import it again."
        )
    return as_imported(session)


def as_imported(session: Session) -> Session:
    models = tuple(replace(model, imported=True) for model in session.plan.models)
    return replace(session, plan=replace(session.plan, models=models))


def damaged_export(cause: str) -> InputError:
    return InputError(f"The export is damaged: {one_line(cause, 200)}. Export the session again.")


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


def remove_rescued(session_id: str) -> None:
    """An export that the user made has a summary too, and stays. Raises `OSError`."""
    for path in Path(tempfile.gettempdir()).glob(f"calibtui-{session_id}-*.json"):
        keys = None
        # The folder is shared, so the file may be anyone's, or anything.
        with suppress(OSError, ValueError, TypeError):
            keys = set(json.loads(path.read_bytes())) if path.is_file() else None
        if keys == {"format", "version", "session"}:
            path.unlink(missing_ok=True)


def _session_in(text: str) -> object:
    try:
        export = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        if FORMAT in text[:100]:
            raise damaged_export(str(error)) from None
        export = None
    if not isinstance(export, dict) or export.get("format") != FORMAT:
        raise InputError(f"This is not a session's JSON export. {_MAKE_ONE}")
    version = export.get("version")
    if type(version) is not int or version < 1:
        raise damaged_export("it has no version")
    if version > VERSION:
        raise InputError(
            f"A newer calibtui made this export: this one reads formats up to {VERSION}. "
            "Upgrade calibtui, and import it again."
        )
    if "session" not in export:
        raise damaged_export("it holds no session")
    return export["session"]


def _first_unknown(written: object, kept: Any) -> str:
    """The path of a key that decoding dropped, or nothing."""
    if isinstance(written, dict):
        for key, value in written.items():
            if key not in kept:
                return f".{key}"
            if path := _first_unknown(value, kept[key]):
                return f".{key}{path}"
    elif isinstance(written, list):
        for index, value in enumerate(written):
            if path := _first_unknown(value, kept[index]):
                return f"[{index}]{path}"
    return ""
