import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from calibtui.errors import InputError, StoreError, UnwritableError
from calibtui.store.settings import (
    EndpointSettings,
    Price,
    Settings,
    load_settings,
    mark_notice_seen,
    save_endpoint,
    update_settings,
)

VERSION_1 = Path(__file__).parent / "fixtures" / "settings-v1.toml"
SECRET = "sk-planted0123456789abcdefghij"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes, links and locks")


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.toml"


def test_missing_file_gives_the_defaults_and_creates_nothing(home):
    assert load_settings() == Settings()
    assert not home.exists()


def test_version_1_opens(file):
    file.write_bytes(VERSION_1.read_bytes())
    work = EndpointSettings(
        "compatible", "https://llm.example.com/v1", "WORK_KEY", 0.7, "llama-3.3-70b"
    )
    assert load_settings() == Settings(
        model="work:llama-3.3-70b",
        repeats=7,
        theme="nord",
        max_cost=2.0,
        max_searches=3,
        silence=120.0,
        endpoints={"work": work},
        prices={"work:llama-3.3-70b": Price(0.6, 0.8, 0.3, 0.01)},
        notices_seen=("gemini-search",),
        keyring_entries=("openai",),
    )


def test_example_in_the_manual_opens(file):
    manual = (Path(__file__).parents[2] / "docs" / "settings.md").read_text(encoding="utf-8")
    file.write_text(manual.split("```toml")[1].split("```")[0])
    assert load_settings().endpoints["work"].key_variable == "WORK_API_KEY"


def test_file_from_notepad_opens_and_can_be_changed(file):
    file.write_bytes(b"\xef\xbb\xbf# mine\r\nrepeats = 9\r\n")
    assert load_settings().repeats == 9
    update_settings(theme="nord")
    assert load_settings() == Settings(repeats=9, theme="nord")


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"model = ", "not valid TOML"),
        (b"repeats = 5\nmodel = openai\n", "line 2"),
        ("repeats = 5".encode("utf-16"), "not UTF-8"),
        (b"version = 2\nshiny = true", "newer calibtui"),
        (b'version = "one"', "version must be"),
        (b"repeat = 5", "Did you mean repeats?"),
        (b"repeats = true", "repeats must be a whole number"),
        (b"repeats = 5.5", "repeats must be a whole number"),
        (b"max_cost = nan", "max_cost must be a number"),
        (b"max_cost = -1", "max_cost must be a number"),
        (b"silence = 0", "silence must be a number"),
        (b'notices_seen = "a"', "notices_seen must be a list"),
        (b"endpoints = 3", "endpoints must be a table"),
        (b'[endpoints]\nwork = "http://x"', "endpoints.work must be a table"),
        (b'[endpoints."a:b"]', "endpoint name a:b"),
        (b"[endpoints.work]\nrepeats = 5", "above the first [table]"),
        (b'[endpoints.work]\nbaseurl = "x"', "Did you mean base_url?"),
        (b'[prices."a:b"]\ninput_per_million = 1', "output_per_million is missing"),
        (b"[prices.gpt]", "must name a model in full"),
        pytest.param(b"a = " + b"[" * 100_000, "not valid TOML", id="nested"),
        pytest.param(b"repeats = " + b"9" * 10_000, "not valid TOML", id="digits"),
        pytest.param(b"#" * 1_000_001, "over 1,000,000 bytes", id="huge"),
    ],
)
def test_damaged_or_newer_file_is_named_and_never_overwritten(file, content, named):
    file.write_bytes(content)
    for attempt in (load_settings, lambda: update_settings(repeats=5), lambda: save_endpoint("a")):
        with pytest.raises(StoreError) as raised:
            attempt()
        assert str(file) in str(raised.value)
        assert named in str(raised.value)
    assert file.read_bytes() == content
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    "content",
    [
        'api_key = "planted"',
        'OPENAI_API_KEY = "planted"',
        '[keys]\nopenai = "planted"',
        '[endpoints.work]\nkey = "planted"',
        '[endpoints.work]\nkey_variable = "planted123"',
        '[endpoints.work]\nbase_url = "https://me:planted@example.com"',
        '[endpoints.work]\nbase_url = "https://example.com?key=planted"',
        f'model = "{SECRET}"',
        f"{SECRET} = 1",
        f"[{SECRET}]\n[{SECRET}]",
        f"api_key = {SECRET}",
    ],
)
def test_key_in_the_file_is_refused_without_being_shown(file, content):
    file.write_text(content)
    with pytest.raises(StoreError) as raised:
        load_settings()
    assert "planted" not in str(raised.value)


def test_folder_in_place_of_the_file_is_named(file):
    file.mkdir()
    with pytest.raises(StoreError, match="Cannot read the settings file"):
        load_settings()


def test_changes_keep_comments_and_stay_out_of_the_tables(file):
    file.write_text('# mine\nrepeats = 5  # why\n\n[endpoints.work]  # office\nmodel = "m"\n')
    update_settings(repeats=7, model="work", notices_seen=("a",))
    save_endpoint("work", temperature=0.5)
    returned = save_endpoint("lab", base_url="http://lab:1/v1")
    assert returned == load_settings()
    assert (returned.repeats, returned.model, returned.notices_seen) == (7, "work", ("a",))
    assert returned.endpoints == {
        "work": EndpointSettings(temperature=0.5, model="m"),
        "lab": EndpointSettings(base_url="http://lab:1/v1"),
    }
    assert all(kept in file.read_text() for kept in ("# mine", "# why", "# office", "version = 1"))


@pytest.mark.parametrize(
    "content",
    [
        "",
        'endpoints = {a = {model = "m"}}',
        'endpoints.a.model = "m"',
        'endpoints.a.model = "m"\nrepeats = 5',
        '[endpoints.a]\nmodel = "m"\n[prices]\n[endpoints.b]\n',
    ],
)
def test_endpoint_is_saved_whichever_way_the_tables_are_written(file, content):
    file.write_text(content)
    save_endpoint("a", model="m", temperature=1)
    save_endpoint("new", model="n")
    endpoints = load_settings().endpoints
    assert endpoints["a"] == EndpointSettings(model="m", temperature=1)
    assert endpoints["new"] == EndpointSettings(model="n")


def test_none_removes_a_setting():
    update_settings(model="openai", repeats=4)
    assert update_settings(model=None) == Settings(repeats=4)


@pytest.mark.parametrize(
    "change", [{"repeats": 0}, {"colour": "red"}, {"model": SECRET}, {"theme": "\ud800"}]
)
def test_change_that_could_not_be_read_back_is_not_saved(change):
    update_settings(repeats=4)
    with pytest.raises(InputError, match="not saved") as raised:
        update_settings(**change)
    assert SECRET not in str(raised.value)
    assert load_settings() == Settings(repeats=4)


def test_full_disk_leaves_the_old_file_whole(home, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    update_settings(repeats=4)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UnwritableError, match="No space left"):
        update_settings(repeats=9)
    assert load_settings().repeats == 4
    assert [path.name for path in home.iterdir()] == ["settings.toml"]


@posix
def test_file_and_folder_are_for_their_owner_alone(home):
    update_settings(repeats=4)
    assert home.stat().st_mode & 0o777 == 0o700
    (home / "settings.toml").chmod(0o644)
    update_settings(repeats=5)
    assert (home / "settings.toml").stat().st_mode & 0o777 == 0o600


@posix
def test_linked_file_stays_a_link(file, tmp_path):
    dotfile = tmp_path / "dotfile.toml"
    dotfile.write_text("repeats = 4\n")
    file.symlink_to(dotfile)
    update_settings(repeats=6)
    assert file.is_symlink()
    assert "repeats = 6" in dotfile.read_text()


def test_notice_is_marked_once():
    mark_notice_seen("a")
    assert mark_notice_seen("a").notices_seen == ("a",)


@posix
def test_processes_lose_none_of_each_others_changes():
    script = (
        "import sys; from calibtui.store.settings import mark_notice_seen\n"
        "for n in range(10): mark_notice_seen(f'{sys.argv[1]}{n}')"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script, name]) for name in "abcd"]
    assert [writer.wait() for writer in writers] == [0] * 4
    assert len(load_settings().notices_seen) == 40
