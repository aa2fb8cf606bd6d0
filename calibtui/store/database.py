"""Opens the SQLite file safely: private, migrated with a backup, and never overwritten.

SQLite leaves deleted words in the full-text index, in the slack of its pages and in its log, so a
database is scrubbed after a deletion. An empty table marks one that owes no scrubbing. Any other
is scrubbed when it is opened, such as one whose scrubbing was cut short.
"""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from calibtui.errors import StoreError, UnwritableError
from calibtui.store.migrations import MIGRATIONS, Migration

_APPLICATION_ID = 0x63616C69  # "cali"
_BUSY_SECONDS = 20
_MARK_SCRUBBED = "CREATE TABLE IF NOT EXISTS scrubbed (unused)"
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def open_database(path: Path, migrations: Sequence[Migration] = MIGRATIONS) -> sqlite3.Connection:
    with explained(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _create_private(path)
        connection = _connect(path, "mode=rw")
        try:
            version = _checked_version(connection, path, len(migrations))
            _use_write_ahead_log(connection)
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA secure_delete = ON")
            if version < len(migrations):
                _migrate(connection, path, migrations)
            connection.execute("PRAGMA foreign_keys = ON")
            if not is_scrubbed(connection):
                _catch_up_on_scrubbing(connection, path)
        except BaseException:
            connection.close()
            raise
        return connection


def open_read_only(path: Path) -> sqlite3.Connection:
    """For a home that cannot be written, where SQLite may be unable to make its side files."""
    with explained(path):
        # A full disk leaves an empty log behind.
        has_log = _size(path.with_name(path.name + "-wal")) > 0
        connection = _connect(path, "mode=ro" if has_log else "immutable=1")
        try:
            if _checked_version(connection, path, len(MIGRATIONS)) < len(MIGRATIONS):
                raise _unwritable(path, "it must be upgraded before it can be read")
        except BaseException:
            connection.close()
            raise
        return connection


def backups(path: Path) -> list[Path]:
    """The copies that were made before each upgrade of the format."""
    return sorted(path.parent.glob(f"{path.name}.format-*.backup"))


def open_backup(path: Path) -> sqlite3.Connection:
    """In the format that it has."""
    with explained(path):
        connection = _connect(path, "mode=rw")
        connection.execute("PRAGMA foreign_keys = ON")
        return connection


def scrub(connection: sqlite3.Connection, path: Path) -> None:
    """Clears the files of what was deleted, by rewriting the whole database, or says why not."""
    try:
        with explained(path):
            connection.execute("INSERT INTO session_words (session_words) VALUES ('rebuild')")
            connection.execute("VACUUM")
            _empty_log(connection, path)
            connection.execute(_MARK_SCRUBBED)
    except StoreError as cause:
        raise StoreError(
            f"It is removed, but its words are not yet cleared from the disk. {cause} "
            "To clear them afterwards, run: calibtui history"
        ) from None


def check_database(path: Path) -> str:
    """A summary of a sound database. It changes nothing."""
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on a closed folder
        return "no sessions yet"
    with explained(path), closing(_connect(path, "mode=ro")) as connection:
        version = _checked_version(connection, path, len(MIGRATIONS))
        if version == 0:
            return "no sessions yet"
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise damaged(path, " ".join(verdict.split()))
        (count,) = connection.execute("SELECT count(*) FROM sessions").fetchone()
        return f"format {version}, sessions: {count:,}"


@contextmanager
def transaction(connection: sqlite3.Connection, *, write: bool = True) -> Iterator[None]:
    # A writer locks at once: upgrading a read lock later fails without waiting its turn.
    connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        yield
        connection.execute("COMMIT")
    finally:
        if connection.in_transaction:
            connection.execute("ROLLBACK")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns SQLite's and the system's errors into ones that name the file and the fix."""
    try:
        yield
    except OSError as error:
        raise _unwritable(path, error.strerror or str(error)) from None
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in _DAMAGED:
            raise damaged(path, str(error)) from None
        if code == sqlite3.SQLITE_BUSY:
            raise UnwritableError(
                f"Another program keeps {path} locked. Close it, and try again."
            ) from None
        raise _unwritable(path, str(error)) from None


def damaged(path: Path, cause: str) -> StoreError:
    return StoreError(
        f"The database {path} is damaged ({cause}), and has been left as it is. "
        "Restore it from a backup, or move it aside to start a new one."
    )


def _unwritable(path: Path, cause: str) -> UnwritableError:
    return UnwritableError(
        f"Cannot write to {path}: {cause}. "
        "Free some space, or set CALIBTUI_HOME to a folder that you can write to."
    )


def _create_private(path: Path) -> None:
    # Closing any handle on an open database drops this process's locks, so never open one twice.
    try:
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    except FileExistsError:
        return


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _connect(path: Path, options: str) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{path.absolute().as_uri()}?{options}",
        uri=True,
        timeout=_BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )


def _checked_version(connection: sqlite3.Connection, path: Path, newest: int) -> int:
    version, application, tables = connection.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if not tables and _size(path) == 1:
        # SQLite takes a file of one byte for an empty one.
        raise damaged(path, "file is not a database")
    if (tables or version) and application != _APPLICATION_ID:
        raise damaged(path, "it is another program's database")
    if version > newest:
        raise StoreError(
            f"The database {path} is from a newer calibtui (format {version}; this one reads "
            f"up to {newest}), and has been left as it is. Upgrade calibtui to open it."
        )
    return int(version)


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # This one statement ignores the busy time-out, and processes may start together.
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _catch_up_on_scrubbing(connection: sqlite3.Connection, path: Path) -> None:
    # A full disk or another program must not close the history. The next opening tries again.
    connection.execute("PRAGMA busy_timeout = 0")
    with suppress(StoreError):
        scrub(connection, path)
    connection.execute(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000}")


def _migrate(connection: sqlite3.Connection, path: Path, migrations: Sequence[Migration]) -> None:
    with transaction(connection):
        # Another process may have migrated while this one waited for the lock.
        version = _checked_version(connection, path, len(migrations))
        if 0 < version < len(migrations):
            _back_up(path, version)
        for migration in migrations[version:]:
            for statement in migration:
                connection.execute(statement)
        if version == 0:
            connection.execute(_MARK_SCRUBBED)
        connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(migrations)}")


def _back_up(path: Path, version: int) -> None:
    backup = path.with_name(f"{path.name}.format-{version}.backup")
    _create_private(backup)
    with closing(_connect(path, "mode=ro")) as source, closing(_connect(backup, "mode=rw")) as copy:
        source.backup(copy)


def is_scrubbed(connection: sqlite3.Connection) -> bool:
    return bool(
        connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'scrubbed'").fetchone()
    )


def mark_unscrubbed(connection: sqlite3.Connection) -> None:
    """Call it in the transaction that deletes."""
    connection.execute("DROP TABLE IF EXISTS scrubbed")


def _empty_log(connection: sqlite3.Connection, path: Path) -> None:
    (milliseconds,) = connection.execute("PRAGMA busy_timeout").fetchone()
    deadline = time.monotonic() + milliseconds / 1000
    # This statement waits for readers, but not for another process that is giving it too.
    while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
        if time.monotonic() >= deadline:
            raise StoreError(f"Another program is reading {path}. Close it.")
        time.sleep(0.01)
