import io
import json
import os
import subprocess
import sys
from argparse import Namespace

import pytest

from calibtui.cli import key
from calibtui.errors import CalibtuiError, InputError
from calibtui.store.settings import Settings, load_settings
from tests.fakes import keyrings
from tests.fakes.keyrings import LockedKeyring, MemoryKeyring

use_keyring = keyrings.use_keyring


@pytest.fixture
def run(use_keyring, monkeypatch, capsys):
    def run(action, endpoint=None, stdin="planted\n", as_json=False):
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        assert key.run(Namespace(action=action, endpoint=endpoint, json=as_json)) == 0
        output = capsys.readouterr()
        assert "planted" not in output.out + output.err
        return json.loads(output.out) if as_json else output.out

    return run


def test_key_is_set_listed_and_removed(run, use_keyring):
    ring = use_keyring(MemoryKeyring())
    assert "saved in the keyring" in run("set", "openai")
    assert ring.entries == {("calibtui", "openai"): "planted"}
    use_keyring(ring)
    assert run("list", "openai") == "openai  from the keyring\n"
    assert "removed" in run("remove", "openai")
    assert (ring.entries, load_settings()) == ({}, Settings())
    assert "not in the keyring" in run("remove", "openai")


def test_list_shows_origins_without_a_keyring(run, monkeypatch):
    monkeypatch.setenv("XAI_API_KEY", "planted")
    origins = {row["endpoint"]: row["origin"] for row in run("list", as_json=True)}
    assert origins.pop("xai") == "the XAI_API_KEY variable"
    assert set(origins.values()) == {None}
    assert "not set (OPENAI_API_KEY)" in run("list")


def test_locked_keyring_is_not_taken_for_an_empty_one(run, use_keyring):
    use_keyring(LockedKeyring())
    assert "cannot tell: the keyring is locked" in run("list", "openai")
    with pytest.raises(CalibtuiError, match="not removed"):
        run("remove", "openai")


def test_variable_that_hides_the_saved_key_is_named(run, use_keyring, monkeypatch):
    use_keyring(MemoryKeyring())
    monkeypatch.setenv("OPENAI_API_KEY", "planted-too")
    assert "OPENAI_API_KEY variable is set" in run("set", "openai")
    assert "OPENAI_API_KEY variable still holds" in run("remove", "openai")


def test_set_with_no_keyring_fails_and_names_the_variable(run):
    with pytest.raises(CalibtuiError, match=r"not saved.*ANTHROPIC_API_KEY") as raised:
        run("set", "anthropic")
    assert raised.value.exit_code == 1


@pytest.mark.parametrize(
    ("endpoint", "stdin", "says"),
    [
        (None, "k", "Name the provider"),
        ("local", "k", "takes no key"),
        ("opnai", "k", "Did you mean"),
        ("openai", "\n", "empty"),
        ("openai", "one\ntwo\n", "line break"),
    ],
)
def test_bad_input_saves_nothing(run, use_keyring, endpoint, stdin, says):
    ring = use_keyring(MemoryKeyring())
    with pytest.raises(InputError, match=says):
        run("set", endpoint, stdin)
    assert not ring.entries


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_key_typed_at_a_terminal_does_not_show():
    script = "from calibtui.cli.key import _read_key; print(len(_read_key('openai')), 'read')"
    screen, terminal = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    with subprocess.Popen([sys.executable, "-c", script], start_new_session=True, **streams):
        os.close(terminal)
        shown = b""
        while b"not show" not in shown:
            shown += os.read(screen, 1000)
        os.write(screen, b"planted\n")
        while b" read" not in shown:
            shown += os.read(screen, 1000)
    os.close(screen)
    assert b"7 read" in shown
    assert b"planted" not in shown
