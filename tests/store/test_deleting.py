"""Deleted means gone from every file."""

import sqlite3
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from calibtui.errors import StoreError
from calibtui.session.form import Form
from calibtui.store import database
from calibtui.store.drafts import load_draft, save_draft
from calibtui.store.exports import rescue
from calibtui.store.history import Query
from calibtui.store.migrations import MIGRATIONS
from calibtui.store.sessions import SessionStore
from calibtui.views.documents.export import export
from tests.replied import concluded

QUESTION = "How many quokkas live on Zanzibar?"
# The index stores a word without the letters that it shares with the word before.
WORDS = (b"uokkas", b"anzibar", b"ylophone", b"armalade", b"ombat")


def secret():
    replies = [f"By xylophone {n}. " * 900 + "\nAnswer: 12" for n in range(3)]
    return replace(concluded(replies, QUESTION), notes="wombat")


def left_in(folder):
    content = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
    return [word for word in WORDS if word in content]


@pytest.fixture
def store():
    with SessionStore() as store:
        yield store


@pytest.fixture
def session(store):
    """Among others, and stored twice, so that an earlier version of it has been replaced."""
    session = secret()
    store.save(replace(session, notes="marmalade"))
    for _ in range(8):
        store.save(concluded(["284"] * 3))
    store.save(session)
    return session


def test_no_word_is_left_though_another_program_has_the_database_open(store, session, home):
    with SessionStore() as other:
        others = [other.load(entry.id) for entry in other.find(Query("playing"))]
        assert left_in(home) == list(WORDS)
        store.delete(session.id)
        assert left_in(home) == []
        assert [other.load(entry.id) for entry in other.find(Query("playing"))] == others
    assert database.check_database(store.path).endswith("sessions: 8")


def test_what_an_earlier_release_deleted_goes_at_the_next_opening(store, session, home):
    store.close()
    with closing(sqlite3.connect(store.path, isolation_level=None)) as old:
        old.executescript(
            f"""PRAGMA foreign_keys = ON; DROP TABLE scrubbed;
            DELETE FROM session_words WHERE rowid = (SELECT key FROM sessions WHERE notes != '');
            DELETE FROM sessions WHERE id = '{session.id}'"""
        )
    assert left_in(home)
    assert len(store.find(Query())) == 8
    assert left_in(home) == []


def test_backup_loses_that_session_alone(store, session, home):
    store.close()
    database.open_database(store.path, [*MIGRATIONS, ()]).close()
    with closing(sqlite3.connect(store.path)) as connection:
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
    store.delete(session.id)
    assert left_in(home) == []
    (backup,) = database.backups(store.path)
    assert database.check_database(backup).endswith("sessions: 8")


def test_its_draft_lock_and_rescued_copy_go_but_not_an_export(
    store, session, home, tmp_path, monkeypatch
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    save_draft(Form(question=f" {QUESTION}\n"))
    (home / ".draft.json.abc.tmp").write_text(QUESTION)
    (home / "locks").mkdir()
    (home / "locks" / f"{session.id}.lock").touch()
    rescued, exported = rescue(session), Path(tmp_path, f"calibtui-{session.id}-reviewed.json")
    exported.write_text(export(session, "json"))
    store.delete(session.id)
    assert (left_in(home), list((home / "locks").iterdir())) == ([], [])
    assert (rescued.exists(), exported.exists()) == (False, True)


def test_draft_of_another_question_stays(store, session):
    save_draft(Form(question="How deep?"))
    store.delete(session.id)
    assert load_draft().question == "How deep?"


def test_reader_that_keeps_the_words_on_disk_is_named_and_they_go_later(
    store, session, home, monkeypatch
):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0)
    store.close()
    with closing(sqlite3.connect(store.path, isolation_level=None)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM sessions").fetchall()
        with pytest.raises(StoreError, match=r"not yet cleared.*Another program"):
            store.delete(session.id)
        reader.execute("COMMIT")
        store.close()
        assert not store.has(session.id)
        assert left_in(home) == []
