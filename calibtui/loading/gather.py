"""Brings a question's lines together from anywhere in a table, in flat memory."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import msgspec

from calibtui.errors import StoreError
from calibtui.loading.source import MAX_LINE_CHARACTERS, MAX_REPEATS, Source

_SCHEMA = """
PRAGMA journal_mode = OFF;
CREATE TABLE groups (digest BLOB PRIMARY KEY, first INTEGER) WITHOUT ROWID;
CREATE TABLE entries (first INTEGER, line INTEGER, cells BLOB, PRIMARY KEY (first, line));
"""


class Entry(NamedTuple):
    group: str
    """Equal for the lines that make one row."""
    line: int
    cells: dict[str, list[str]]


def gathered(source: Source, entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Each group's entries, in the order of first appearance, once all have been seen."""
    try:
        # With no name, SQLite spills to a private file that goes when it is closed. A generator
        # may be finished by another thread than the one that started it.
        with closing(sqlite3.connect("", check_same_thread=False)) as database:
            database.executescript(_SCHEMA)
            database.executemany("INSERT INTO entries VALUES (?, ?, ?)", _placed(database, entries))
            found = database.execute("SELECT first, line, cells FROM entries ORDER BY first, line")
            for _, lines in groupby(found, itemgetter(0)):
                yield _group(source, lines)
    except sqlite3.Error as error:
        raise StoreError(
            f"Cannot sort {source.name} in the temporary folder: {error}. "
            "Free some room there, or save the rows as JSON Lines."
        ) from None


def _placed(
    database: sqlite3.Connection, entries: Iterable[Entry]
) -> Iterator[tuple[int, int, bytes]]:
    group, first = None, 0
    for entry in entries:
        if entry.group != group:
            group = entry.group
            digest = hashlib.blake2b(group.encode(), digest_size=16).digest()
            # Two statements, since SQLite has RETURNING only from version 3.35.
            database.execute("INSERT OR IGNORE INTO groups VALUES (?, ?)", (digest, entry.line))
            [(first,)] = database.execute("SELECT first FROM groups WHERE digest = ?", (digest,))
        yield first, entry.line, msgspec.json.encode(entry.cells)


def _group(source: Source, lines: Iterable[tuple[int, int, bytes]]) -> list[Entry]:
    entries: list[Entry] = []
    size = 0
    for first, line, cells in lines:
        size += len(cells)
        entries.append(Entry(str(first), line, msgspec.json.decode(cells)))
        if len(entries) > MAX_REPEATS or size > MAX_LINE_CHARACTERS:
            raise source.error(
                line,
                f"The question of line {first} has over {MAX_REPEATS:,} rows, or too much "
                "text. Use fewer repeats, and check that each row has its own question.",
            )
    return entries
