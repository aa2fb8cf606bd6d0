"""`start.py`, in a folder of its own whose pip is a fake that lacks some packages."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="The fake Python is a shell script")

FAKE_PYTHON = """#!/bin/sh
case "$*" in
  "-m pip install"*)
    for target; do :; done
    echo "$target" >> installs
    case "$target" in $UNAVAILABLE) echo "No matching distribution"; exit 1;; esac;;
  "-m pip"*) ;;
  *) echo "ran $*";;
esac
"""


@pytest.fixture
def start(tmp_path):
    for name in ("start.py", "pyproject.toml", "requirements.lock"):
        shutil.copy(Path(__file__).parents[1] / name, tmp_path)
    python = tmp_path / ".venv/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(FAKE_PYTHON)
    python.chmod(0o755)

    def start(*arguments, unavailable="*local*"):
        (tmp_path / "installs").write_text("")
        command = [sys.executable, tmp_path / "start.py", *arguments]
        variables = os.environ | {"UNAVAILABLE": unavailable}
        done = subprocess.run(command, env=variables, capture_output=True, text=True)
        return done, (tmp_path / "installs").read_text().split()

    return start


def test_it_goes_on_without_the_embedded_model_and_says_so_once(start):
    done, installs = start("history")
    assert (done.stdout, installs) == ("ran -P -m calibtui history\n", [".[local]", "."])
    assert "installed without the embedded model" in done.stderr
    again, installs = start("history")
    assert (again.stdout, again.stderr, installs) == (done.stdout, "", [])


def test_install_tries_the_embedded_model_again_until_it_is_there(start):
    assert start("install")[1] == [".[local,dev]", ".[dev]"]
    assert start("install", unavailable="nothing")[1] == [".[local,dev]"]
    assert start("install")[1] == []


def test_failure_of_another_kind_stops_it_and_is_not_remembered(start):
    done, _ = start(unavailable="*")
    assert (done.returncode, done.stdout) == (1, "")
    assert start(unavailable="nothing")[1] == [".[local]"]
