"""Clears a database's files of all that has been deleted from it.

SQLite leaves deleted words in the full-text index, in the slack of its pages and in its log.
An empty table marks a database that owes no scrubbing. So one that an earlier version deleted
from is scrubbed when it is opened, as is one whose scrubbing was cut short.
"""

import sqlite3
import time

MARK_SCRUBBED = "CREATE TABLE IF NOT EXISTS scrubbed (unused)"


class LogInUseError(Exception):
    """Another program is reading the log, so it cannot be emptied."""


def is_scrubbed(connection: sqlite3.Connection) -> bool:
    return bool(
        connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'scrubbed'").fetchone()
    )


def mark_unscrubbed(connection: sqlite3.Connection) -> None:
    """Call it in the transaction that deletes."""
    connection.execute("DROP TABLE IF EXISTS scrubbed")


def scrub(connection: sqlite3.Connection) -> None:
    """Rewrites the whole database, so it takes longer as that grows."""
    connection.execute("INSERT INTO session_words (session_words) VALUES ('rebuild')")
    connection.execute("VACUUM")
    _empty_log(connection)
    connection.execute(MARK_SCRUBBED)


def _empty_log(connection: sqlite3.Connection) -> None:
    (milliseconds,) = connection.execute("PRAGMA busy_timeout").fetchone()
    deadline = time.monotonic() + milliseconds / 1000
    # This statement waits for readers, but not for another process that is giving it too.
    while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
        if time.monotonic() >= deadline:
            raise LogInUseError
        time.sleep(0.01)
