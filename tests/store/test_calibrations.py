import json
import os
import shutil
from dataclasses import replace

import pytest

from calibtui.errors import StoreError
from calibtui.store import calibrations
from calibtui.store.calibrations import (
    DEFAULT_FILE,
    EMBEDDED_MODEL,
    calibration_for,
    default_calibration,
    save_calibration,
    saved_calibrations,
    write_calibration,
)


def own(name, **changes):
    return replace(default_calibration(), name=name, rests_on="Its own cases.", **changes)


def edited(*place, to):
    def damage(content):
        inside = document = json.loads(content)
        for key in place[:-1]:
            inside = inside[key]
        inside[place[-1]] = to
        return json.dumps(document).encode()

    return damage


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """A shipped folder that holds only the default."""
    folder = tmp_path / "shipped"
    folder.mkdir()
    shutil.copy(DEFAULT_FILE, folder)
    monkeypatch.setattr(calibrations, "SHIPPED_FOLDER", folder)
    return folder


@pytest.mark.parametrize("label", [None, "", "openai:gpt-5-mini", "local:other"])
def test_a_model_without_its_own_gets_the_default(label, shipped, home):
    assert calibration_for(label).name == "default"
    assert saved_calibrations() == []
    assert not home.exists()


def test_the_default_says_what_it_rests_on():
    default = default_calibration()
    assert all(words in default.rests_on for words in ("other models", "no probes"))
    assert "ThermoQA (CC BY 4.0)" in default.credit


def test_a_saved_calibration_serves_that_very_model_at_once():
    for cases in (10, 11):
        save_calibration(own("openai:gpt-5", cases=cases))
        assert calibration_for("openai:gpt-5") == own("openai:gpt-5", cases=cases)
    assert calibration_for("openai:gpt-5-mini").name == "default"
    assert saved_calibrations() == [own("openai:gpt-5", cases=11)]


def test_local_models_borrow_the_embedded_one_until_they_have_their_own(shipped):
    embedded = replace(default_calibration(), name=EMBEDDED_MODEL, rests_on="A bank.")
    write_calibration(embedded, shipped / "embedded.json")
    calibrations._shipped.cache_clear()
    assert calibration_for(EMBEDDED_MODEL) == embedded
    assert f"Borrowed from {EMBEDDED_MODEL}" in calibration_for("local:other").rests_on
    assert calibration_for("ollama:other").name == "default"
    save_calibration(own(EMBEDDED_MODEL))
    assert calibration_for(EMBEDDED_MODEL) == own(EMBEDDED_MODEL)


def test_any_label_gets_its_own_file_inside_the_folder(home):
    labels = [
        "a:b",
        "a/b",
        "A:B",
        "../../b",
        "CON",
        "模型",
        "x" * 999,
        "x" * 998,
        "a\0b",
        "default",
    ]
    paths = [save_calibration(own(label)) for label in labels]
    assert {path.parent for path in paths} == {home / "calibrations"}
    assert len({path.name.lower() for path in paths}) == len(labels)
    assert [each.name for each in saved_calibrations()] == sorted(labels)
    assert calibration_for(None).rests_on != "Its own cases."


@pytest.mark.skipif(os.name == "nt", reason="Windows has no mode bits")
def test_only_the_owner_can_read_the_file():
    assert save_calibration(own("m")).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda content: content[:200], "damaged"),
        (lambda content: b"", "damaged"),
        (lambda content: b"[]", "damaged"),
        (lambda content: content.replace(b"Its", b"\xff\xfe"), "damaged"),
        (lambda content: b'{"version": 3, "other": []}', "Upgrade calibtui"),
        (edited("version", to=0), "no format 0"),
        (edited("name", to="another"), "is for another"),
        (edited("groups", to=[]), "lacks"),
        (edited("groups", 0, "basis", to="guessed"), "guessed"),
        (edited("groups", 1, "panel", to=False), "twice"),
        (edited("groups", 0, "highest", to=1.5), "`highest`"),
        (edited("groups", 0, "discount", to=1.5), "`discount`"),
        (edited("groups", 0, "most_repeats", to=0), "`most_repeats`"),
        (edited("groups", 0, "curves", to=[]), "`tolerance`"),
        (edited("groups", 0, "curves", 0, "weights", to=[1, 1]), "`curves`"),
        (edited("groups", 0, "curves", 0, "weights", 0, to=-1), "`curves`"),
        (edited("groups", 0, "curves", 0, "intercept", to=1e300), "`curves`"),
        (edited("groups", 0, "line", "slope", to=-1), "`line`"),
        (edited("groups", 0, "bands", to=[]), "`bands`"),
        (edited("groups", 0, "bands", 0, "floors", 0, to=1.2), "`floors`"),
    ],
)
def test_a_bad_file_is_named_and_never_overwritten(damage, fault):
    path = save_calibration(own("m"))
    content = damage(path.read_bytes())
    path.write_bytes(content)
    for action in (lambda: calibration_for("m"), lambda: save_calibration(own("m"))):
        with pytest.raises(StoreError, match=fault) as raised:
            action()
        assert str(path) in str(raised.value)
        assert "away" in str(raised.value)
    assert path.read_bytes() == content
    assert calibration_for("another model").name == "default"


def test_a_byte_order_mark_is_not_damage():
    path = save_calibration(own("m"))
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes())
    assert calibration_for("m") == own("m")


def test_unsound_figures_are_not_saved():
    save_calibration(own("m"))
    with pytest.raises(StoreError, match="not saved"):
        save_calibration(own("m", groups=()))
    assert calibration_for("m") == own("m")


def test_a_full_disk_keeps_the_earlier_file(monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = save_calibration(own("m"))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StoreError, match="No space left"):
        save_calibration(own("m", cases=1))
    assert calibration_for("m") == own("m")
    assert list(path.parent.iterdir()) == [path]


def test_a_home_that_is_a_file_still_predicts_but_cannot_save(home):
    home.write_text("")
    assert calibration_for("m").name == "default"
    with pytest.raises(StoreError, match="CALIBTUI_HOME"):
        save_calibration(own("m"))
