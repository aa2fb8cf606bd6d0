import os
import subprocess
import sys

import pytest

from calibtui.__main__ import main
from calibtui.store.sessions import SessionStore
from calibtui.views.documents.export import FORMATS, export
from tests import commands
from tests.commands import at, scripted
from tests.fakes.server import FakeServer, Turn
from tests.replied import HOURS, PROBE
from tests.views.sample_sessions import sample

calibtui = commands.calibtui


@pytest.fixture(autouse=True)
def session():
    with SessionStore() as store:
        store.save(sample("hostile"))
        return store.load("k3x9f2")


def test_markdown_goes_to_stdout_by_default(session, capsys):
    assert main(["export", "K3X9F2"]) == 0
    assert capsys.readouterr() == (export(session, "md"), "")


@pytest.mark.parametrize("format", FORMATS)
def test_the_files_ending_picks_the_format(session, format, tmp_path, capsys):
    path = tmp_path / f"report.{format}"
    assert main(["export", "k3x9f2", "-o", str(path)]) == 0
    assert path.read_bytes() == export(session, format).encode()
    assert capsys.readouterr() == ("", f"Wrote {path}\n")


def test_an_existing_file_takes_force(session, tmp_path, capsys):
    (path := tmp_path / "report.md").write_text("mine")
    command = ["export", "k3x9f2", "--format", "json", "-o", str(path)]
    assert (main(command), path.read_text()) == (2, "mine")
    assert "--force" in capsys.readouterr().err
    assert (main([*command, "--force"]), path.read_text()) == (0, export(session, "json"))


def test_an_unknown_session_writes_no_file(tmp_path):
    assert main(["export", "nosuch", "-o", str(tmp_path / "a.md")]) == 2
    assert not (tmp_path / "a.md").exists()


def test_a_redirected_export_is_utf8_whatever_the_locale(session):
    command = [sys.executable, "-m", "calibtui", "export", "k3x9f2", "--format", "csv"]
    ran = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True
    )
    assert ran.stdout == export(session, "csv").encode()


@pytest.mark.parametrize("format", ["md", "html", "csv"])
def test_failed_call_does_not_give_away_the_servers_address(calibtui, format):
    with FakeServer("compatible", scripted(probe=Turn("38 points", fault="cut"))) as server:
        asked = calibtui("ask", HOURS, *at(server), "--probe", PROBE, "--json").json
    assert "127.0.0.1" in calibtui("show", asked["id"], "--replies").out
    exported = calibtui("export", asked["id"], "--format", format).out
    assert "127.0.0.1" not in exported.replace("\\", "")
    assert "before the reply was whole" in exported
