"""At a terminal, nothing is erased before the user says yes."""

import io
import sys
from datetime import date

import pytest

from calibtui.session.reply import Reply
from calibtui.store.sessions import SessionStore
from tests import commands
from tests.replied import concluded

calibtui = commands.calibtui


@pytest.mark.parametrize("command", ["delete", "prune"])
@pytest.mark.parametrize(
    ("typed", "flags", "code"),
    [("y\n", [], 0), ("\n", [], 130), ("no\n", [], 130), ("", [], 130), ("", ["--yes"], 0)],
)
def test_it_asks_first(calibtui, monkeypatch, command, typed, flags, code):
    session = concluded([Reply("284", keep_until=date(2020, 1, 1))] * 3)
    with SessionStore() as store:
        store.save(session)
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        for stream in (sys.stdin, sys.stderr):
            monkeypatch.setattr(stream, "isatty", lambda: True)
        ran = calibtui(command, *[session.id] * (command == "delete"), *flags)
        assert (ran.code, "[y/N]" in ran.err) == (code, not flags)
        assert (store.has(session.id) and store.load(session.id) == session) == bool(code)
