import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from calibtui.errors import StoreError, UnwritableError
from calibtui.session.form import Form
from calibtui.store import database
from calibtui.store.drafts import load_draft, save_draft
from calibtui.store.history import Query
from calibtui.store.migrations import MIGRATIONS
from calibtui.store.sessions import SessionStore
from tests.commands import WAIT
from tests.replied import concluded, planned

NEWEST = len(MIGRATIONS)
WRITER = """
import sys
from calibtui.session.reply import Reply
from calibtui.store.sessions import SessionStore
from tests.replied import planned
print(flush=True)
sys.stdin.read()
with SessionStore() as store:
    for session in [planned() for _ in range(5)]:
        store.save(session)
        for call in session.calls:
            store.save_reply(session.id, call.position, Reply("284"))
"""


@pytest.fixture
def path(home):
    with SessionStore() as store:
        store.save(concluded(["284"] * 3))
    return store.path


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchone()


def test_migration_backs_up_first(path):
    step = ("ALTER TABLE sessions ADD COLUMN stars INTEGER DEFAULT 3",)
    database.open_database(path, [*MIGRATIONS, step]).close()
    backup = path.with_name(f"sessions.db.format-{NEWEST}.backup")
    assert (sql(path, "SELECT stars FROM sessions"), sql(path, "PRAGMA user_version")) == (
        (3,),
        (NEWEST + 1,),
    )
    with SessionStore(backup) as store:
        assert len(store.find(Query())) == 1


def test_failed_migration_changes_nothing(path):
    with pytest.raises(StoreError):
        database.open_database(path, [*MIGRATIONS, ("DELETE FROM sessions", "NOT SQL")])
    assert database.check_database(path) == f"format {NEWEST}, sessions: 1"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: sql(path, f"PRAGMA user_version = {NEWEST + 1}"), "newer calibtui"),
        (lambda path: path.write_bytes(b"My notes. " * 500), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: (path.unlink(), sql(path, "CREATE TABLE mine (a)")), "another program"),
        (lambda path: (path.unlink(), sql(path, "PRAGMA user_version = 99")), "another program"),
    ],
)
def test_newer_damaged_or_foreign_file_is_named_and_untouched(path, spoil, cause):
    spoil(path)
    before = path.read_bytes()
    for use in (lambda store: store.save(planned()), lambda store: store.find(Query())):
        with SessionStore() as store, pytest.raises(StoreError, match=cause) as error:
            use(store)
        assert str(path) in str(error.value)
    assert path.read_bytes() == before


def test_sound_database_passes_its_check(path):
    assert database.check_database(path) == f"format {NEWEST}, sessions: 1"


def test_damaged_session_is_named(path):
    sql(path, "UPDATE results SET result = '[]'")
    (session_id,) = sql(path, "SELECT id FROM sessions")
    with SessionStore() as store, pytest.raises(StoreError, match=session_id):
        store.load(session_id)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_every_file_is_its_owners_alone(home):
    with SessionStore() as store, store.lock("abc"):
        store.save(planned())
        save_draft(Form("Half a quest"))
        database.open_database(store.path, [*MIGRATIONS, ()]).close()
        modes = {each.name: stat.S_IMODE(each.stat().st_mode) for each in (home, *home.rglob("*"))}
    assert {"sessions.db-wal", "abc.lock", "draft.json"} <= modes.keys()
    assert set(modes.values()) == {0o600, 0o700}


def test_unwritable_home_names_the_fix(home):
    home.write_text("A file in the folder's place")
    with SessionStore() as store, pytest.raises(UnwritableError, match="CALIBTUI_HOME"):
        store.save(planned())


def test_full_disk_saves_none_of_a_change_and_keeps_the_rest(path):
    with SessionStore() as store:
        store.find(Query())
        store._connection.execute("PRAGMA max_page_count = 1")
        with pytest.raises(UnwritableError, match="full"):
            store.save(planned(), planned("Why? " * 9000))
        assert len(store.find(Query())) == 1


def test_read_only_database_can_be_read_but_not_changed(path):
    with closing(database.open_read_only(path)) as connection:
        assert connection.execute("SELECT count(*) FROM sessions").fetchone() == (1,)
        with pytest.raises(sqlite3.OperationalError, match="readonly"):
            connection.execute("DELETE FROM sessions")


def test_eight_processes_that_start_together_lose_nothing(request):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": request.config.rootpath}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER], **pipes) for _ in range(8)]
    for writer in writers:
        writer.stdout.readline()
        writer.stdout.close()
    for writer in writers:
        writer.stdin.close()
    assert [writer.wait(WAIT) for writer in writers] == [0] * 8
    with SessionStore() as store:
        assert [len(store.load(entry.id).replies) for entry in store.find(Query())] == [5] * 40


def test_draft_survives_until_it_is_emptied_and_damage_is_no_error(home):
    form = Form("Half a quest", probes=("Who?",), search=False)
    save_draft(form)
    assert load_draft() == form
    (home / "draft.json").write_bytes(b"\xff{")
    assert load_draft() == Form()
    save_draft(Form())
    assert list(home.iterdir()) == []


def test_each_commit_reaches_the_disk_so_that_a_power_cut_loses_no_reply(path):
    with closing(database.open_database(path)) as connection:
        assert connection.execute("PRAGMA synchronous").fetchone() == (2,)
