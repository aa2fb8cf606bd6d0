"""The database's schema, as the steps that build it. A released step never changes."""

from collections.abc import Sequence

Migration = Sequence[str]
"""Statements that run in one transaction, and raise the schema version by one."""

MIGRATIONS: tuple[Migration, ...] = (
    (
        # `key` is the time of creation in microseconds, so that every index, the full-text one
        # included, gives the newest sessions first without sorting.
        """CREATE TABLE sessions (
            key INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            verdict TEXT,
            answer TEXT,
            models TEXT NOT NULL,
            study TEXT,
            truth TEXT,
            notes TEXT NOT NULL,
            question TEXT NOT NULL,
            record TEXT NOT NULL
        )""",
        "CREATE INDEX sessions_by_verdict ON sessions (study, verdict, key)",
        "CREATE INDEX sessions_by_study ON sessions (study, key)",
        "CREATE INDEX sessions_with_truth ON sessions (key) WHERE truth IS NOT NULL",
        # The columns are in the key's order: otherwise SQLite 3.40's check reports false damage.
        """CREATE TABLE session_models (
            session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
            model TEXT NOT NULL,
            PRIMARY KEY (session, model)
        ) WITHOUT ROWID""",
        "CREATE INDEX sessions_by_model ON session_models (model, session)",
        """CREATE TABLE replies (
            session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
            position INTEGER NOT NULL,
            reply TEXT NOT NULL,
            PRIMARY KEY (session, position)
        )""",
        """CREATE INDEX replies_by_expiry ON replies (json_extract(reply, '$.keep_until'))
            WHERE json_extract(reply, '$.keep_until') IS NOT NULL""",
        """CREATE TABLE results (
            session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
            number INTEGER NOT NULL,
            result TEXT NOT NULL,
            PRIMARY KEY (session, number)
        )""",
        """CREATE VIRTUAL TABLE session_words USING fts5 (
            words, tokenize = 'unicode61 remove_diacritics 2', prefix = '1 2 3 4'
        )""",
    ),
)
