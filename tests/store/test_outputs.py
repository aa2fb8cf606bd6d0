import errno
import os
import stat
import sys
from pathlib import Path

import pytest

from calibtui.errors import InputError, UnwritableError
from calibtui.store.writing import OutputExistsError, write_output

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "report.md").write_text("old")
    return tmp_path / "report.md"


def failing(code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    return fail


def test_text_is_written_as_utf8_with_its_own_line_ends(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    assert write_output("~/a.csv", "é\r\nb\n") == tmp_path / "a.csv"
    assert [each.read_bytes() for each in tmp_path.iterdir()] == ["é\r\nb\n".encode()]


def test_a_file_is_replaced_only_by_force(old):
    with pytest.raises(OutputExistsError, match="--force"):
        write_output(old, "new")
    assert old.read_text() == "old"
    write_output(old, "new", force=True)
    assert [each.read_text() for each in old.parent.iterdir()] == ["new"]


def test_a_full_disk_leaves_the_old_file_and_no_other(old, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(UnwritableError, match="No space"):
        write_output(old, "new", force=True)
    assert [each.read_text() for each in old.parent.iterdir()] == ["old"]


def test_a_drive_without_links_is_written_and_still_guarded(old, monkeypatch):
    monkeypatch.setattr(Path, "hardlink_to", failing(errno.EPERM))
    assert write_output(old.with_name("other.md"), "new").read_text() == "new"
    with pytest.raises(OutputExistsError):
        write_output(old, "new")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("", "names a folder"), ("new/", "names a folder"), ("no/a.md", "no such"), ("a\0", "Name")],
)
def test_an_unusable_path_is_explained(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        write_output(f"{tmp_path}/{name}", "text", force=True)
    assert list(tmp_path.iterdir()) == []


@posix
def test_forcing_keeps_a_link_and_the_permissions(old):
    old.chmod(0o600)
    link = old.with_name("link.md")
    link.symlink_to(old)
    write_output(link, "new", force=True)
    assert (link.is_symlink(), old.read_text()) == (True, "new")
    assert stat.S_IMODE(old.stat().st_mode) == 0o600


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_output(pipe, "text", force=True)
        assert (reader.read(), pipe.is_fifo()) == (b"text", True)
