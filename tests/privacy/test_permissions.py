"""What calibtui keeps is its owner's alone, whatever the umask."""

import os
import stat
import sys
import tempfile
from contextlib import closing

import pytest

from calibtui.session.form import Form
from calibtui.store.database import open_database
from calibtui.store.drafts import save_draft
from calibtui.store.exports import rescue
from calibtui.store.migrations import MIGRATIONS
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import update_settings
from tests.commands import at
from tests.commands import calibtui as calibtui
from tests.fakes.server import FakeServer

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Needs POSIX permissions.")


@pytest.fixture(autouse=True)
def open_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def shared(*paths):
    return {path: oct(mode) for path in paths if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o77}


def test_every_file_in_the_home_is_private(calibtui, home, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with FakeServer("compatible", lambda _: "284") as server:
        session_id = calibtui("ask", "How many goals?", *at(server), "--json").json["id"]
    update_settings(repeats=4)
    save_draft(Form("How many?"))
    with SessionStore() as store, store.lock(session_id):
        rescued = rescue(store.load(session_id))
        with closing(open_database(store.path, [*MIGRATIONS, ["CREATE TABLE later (a)"]])):
            paths = [home, *home.rglob("*")]
            assert not shared(*paths, rescued)
    assert {path.name for path in paths} >= {
        *(f"sessions.db{ending}" for ending in ("", "-wal", "-shm")),
        f"sessions.db.format-{len(MIGRATIONS)}.backup",
        f"{session_id}.lock",
        "settings.toml",
        "draft.json",
    }


@pytest.mark.parametrize(
    "first_write",
    [
        lambda: update_settings(repeats=4),
        lambda: save_draft(Form("How many?")),
        lambda: open_database(SessionStore().path).close(),
    ],
    ids=["settings", "draft", "database"],
)
def test_whatever_makes_the_home_makes_it_private(home, first_write):
    first_write()
    assert not shared(home, *home.rglob("*"))
