"""Brings a JSON export into the history, whole, and never over another session."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from calibtui.engine.soundness import check_sound
from calibtui.errors import InputError
from calibtui.frozen import frozen
from calibtui.plaintext import one_line
from calibtui.session.session import Session, id_from
from calibtui.store.exports import as_imported, parse_export, record
from calibtui.store.files import read_text
from calibtui.store.sessions import SessionStore


@frozen
class Restored:
    session: Session
    exported_id: str
    is_new: bool

    @property
    def message(self) -> str:
        session = self.session
        question = one_line(session.plan.question, 60)
        if not self.is_new:
            return f"Nothing changed: {session.id} is this very session. {question}"
        if session.id == self.exported_id:
            return f"Imported {session.id}: {question}"
        return f"Imported as {session.id}, since {self.exported_id} differs from it: {question}"


def restore_file(store: SessionStore, path: str) -> Restored:
    """`-` is standard input."""
    text = read_text(path)
    try:
        session = parse_export(text)
        check_sound(session)
    except InputError as error:
        name = "standard input" if path == "-" else one_line(path)
        raise InputError(f"{name}: {error}") from None
    copies = (replace(session, id=each) for each in _ids(session))
    while True:
        copy = next(copies)
        holder = store.add(copy)
        if holder is None or as_imported(holder) == copy:
            return Restored(holder or copy, session.id, is_new=holder is None)


def _ids(session: Session) -> Iterator[str]:
    """Its own, then ones that follow from its content, so that a second import finds the first."""
    yield session.id
    content = json.dumps(record(session), sort_keys=True).encode()
    for attempt in count():
        digest = hashlib.sha256(content + str(attempt).encode()).digest()
        yield id_from(digest)
