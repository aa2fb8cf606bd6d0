"""Sessions in SQLite."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from calibtui.errors import InputError, StoreError, UnwritableError
from calibtui.plaintext import one_line
from calibtui.session.expiry import without_expired
from calibtui.session.reply import Reply
from calibtui.session.session import Session
from calibtui.store import database, indexing, locations
from calibtui.store.locks import session_lock

if TYPE_CHECKING:
    from calibtui.store.history import Entry, Query

_EXPIRED = "SELECT session FROM replies WHERE json_extract(reply, '$.keep_until') < ?"


class SessionStore:
    """Opens the database at first use. Any thread may call it."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or locations.database_file()
        self._connection: sqlite3.Connection | None = None
        self._read_only = False
        self._turn = threading.RLock()

    def __enter__(self) -> "SessionStore":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._turn:
            if self._connection:
                self._connection.close()
            self._connection = None

    def lock(self, session_id: str) -> AbstractContextManager[None]:
        return session_lock(self.path.parent / "locks", session_id)

    def save(self, *sessions: Session) -> None:
        """Adds each session, or brings it up to date. All are saved, or none."""
        with self._writing() as connection:
            for session in sessions:
                _write(connection, session)

    def add(self, session: Session) -> Session | None:
        """Saves it only where its id is free. Otherwise gives the session that has the id."""
        with self._writing() as connection:
            if (key := _key(connection, session.id)) is not None:
                return self._read(connection, key)
            _write(connection, session)
            return None

    def save_reply(self, session_id: str, position: int, reply: Reply) -> None:
        with self._writing() as connection:
            key = _existing_key(connection, session_id)
            _write_reply(connection, key, position, reply)
            connection.execute(
                "UPDATE sessions SET verdict = NULL, answer = NULL WHERE key = ?", [key]
            )

    def delete(self, session_id: str) -> None:
        with self._writing() as connection:
            key = _existing_key(connection, session_id)
            connection.execute("DELETE FROM sessions WHERE key = ?", [key])
            connection.execute("DELETE FROM session_words WHERE rowid = ?", [key])

    def has(self, session_id: str) -> bool:
        with self._reading() as connection:
            return connection is not None and _key(connection, session_id) is not None

    def load(self, session_id: str) -> Session:
        with self._reading() as connection:
            if connection is None:
                raise _no_such_session(session_id)
            return self._read(connection, _existing_key(connection, session_id))

    def find(self, query: "Query") -> list["Entry"]:
        """Newest first."""
        from calibtui.store import history

        with self._reading() as connection:
            return history.find_entries(connection, query) if connection else []

    def model_labels(self) -> list[str]:
        from calibtui.store import history

        with self._reading() as connection:
            return history.model_labels(connection) if connection else []

    def with_truth(self) -> list[Session]:
        """The sessions whose real answer is known, those of studies included. Oldest first."""
        with self._reading() as connection:
            if connection is None:
                return []
            keys = connection.execute(
                "SELECT key FROM sessions WHERE truth IS NOT NULL ORDER BY key"
            ).fetchall()
            return [self._read(connection, key) for (key,) in keys]

    def _read(self, connection: sqlite3.Connection, key: int) -> Session:
        from calibtui.store.decoding import decode_reply, decode_result, decode_session

        session_id, record, verdict = connection.execute(
            "SELECT id, record, verdict FROM sessions WHERE key = ?", [key]
        ).fetchone()
        replies = connection.execute("SELECT position, reply FROM replies WHERE session = ?", [key])
        results = connection.execute(
            "SELECT result FROM results WHERE session = ? ORDER BY number", [key]
        )
        try:
            session = replace(
                decode_session(record),
                replies={at: decode_reply(reply) for at, reply in replies},
                results=tuple(decode_result(result) for (result,) in results),
                finished=verdict is not None,
            )
        except (msgspec.DecodeError, UnicodeError) as error:
            raise database.damaged(self.path, f"session {session_id}: {error}") from None
        # A read-only home, or an app left open, still holds what has expired.
        return without_expired(session, _today())

    def _open(self) -> sqlite3.Connection:
        connection = database.open_database(self.path)
        self._connection, self._read_only = connection, False
        # A full disk or one damaged session must not close the whole history.
        with suppress(StoreError), database.explained(self.path):
            if connection.execute(_EXPIRED, [_today().isoformat()]).fetchone():
                self._remove_expired(connection)
        return connection

    def _remove_expired(self, connection: sqlite3.Connection) -> None:
        with database.transaction(connection):
            for (key,) in set(connection.execute(_EXPIRED, [_today().isoformat()])):
                with suppress(StoreError):
                    _write(connection, self._read(connection, key))

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._turn, database.explained(self.path):
            if self._read_only:
                self.close()
            connection = self._connection or self._open()
            with database.transaction(connection):
                yield connection

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection | None]:
        """None where there is no database yet: looking should not make one."""
        with self._turn, database.explained(self.path):
            if self._connection is None and not os.path.exists(self.path):  # noqa: PTH110
                yield None
                return
            if self._connection is None:
                try:
                    self._connection = self._open()
                except UnwritableError:
                    self._connection, self._read_only = database.open_read_only(self.path), True
            with database.transaction(self._connection, write=False):
                yield self._connection


def _write(connection: sqlite3.Connection, session: Session) -> None:
    session = without_expired(session, _today())
    key = _key(connection, session.id)
    if key is None:
        key = indexing.key_at(session.created_at)
        while connection.execute("SELECT 1 FROM sessions WHERE key = ?", [key]).fetchone():
            key += 1
    else:
        connection.execute("DELETE FROM sessions WHERE key = ?", [key])
        connection.execute("DELETE FROM session_words WHERE rowid = ?", [key])
    labels = [model.label for model in session.plan.models]
    connection.execute(
        "INSERT INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            key,
            session.id,
            session.assessment.verdict.value if session.assessment else None,
            _first_answer(session),
            "\n".join(labels),
            session.study,
            session.truth,
            session.notes,
            session.plan.question,
            _json(replace(session, replies={}, results=(), finished=False)),
        ],
    )
    connection.executemany(
        "INSERT INTO session_models (model, session) VALUES (?, ?)",
        [(label, key) for label in labels],
    )
    for position, reply in session.replies.items():
        _write_reply(connection, key, position, reply)
    connection.executemany(
        "INSERT INTO results VALUES (?, ?, ?)",
        [(key, number, _json(result)) for number, result in enumerate(session.results)],
    )
    connection.execute(
        "INSERT INTO session_words (rowid, words) VALUES (?, ?)",
        [key, indexing.indexed_words(session)],
    )


def _write_reply(connection: sqlite3.Connection, key: int, position: int, reply: Reply) -> None:
    connection.execute("REPLACE INTO replies VALUES (?, ?, ?)", [key, position, _json(reply)])


def _first_answer(session: Session) -> str | None:
    model = session.assessment.models[0] if session.assessment else None
    if not model or not model.consensus:
        return None
    return model.evidence.words(model.consensus.answer)


def _key(connection: sqlite3.Connection, session_id: str) -> int | None:
    wanted = one_line(session_id).lower()
    row = connection.execute("SELECT key FROM sessions WHERE id = ?", [wanted]).fetchone()
    return int(row[0]) if row else None


def _existing_key(connection: sqlite3.Connection, session_id: str) -> int:
    key = _key(connection, session_id)
    if key is None:
        raise _no_such_session(session_id)
    return key


def _no_such_session(session_id: str) -> InputError:
    return InputError(
        f"There is no session {one_line(session_id, 40)!r}. List them with: calibtui history"
    )


def _today() -> date:
    return datetime.now(UTC).date()


def _json(record: object) -> str:
    return msgspec.json.encode(record).decode()
