import json
import socket
import sys
from argparse import Namespace

import pytest

from calibtui.cli import doctor
from calibtui.store.settings import save_endpoint, update_settings
from tests.fakes import keyrings
from tests.fakes.keyrings import LockedKeyring
from tests.fakes.server import FakeServer

use_keyring = keyrings.use_keyring


@pytest.fixture
def examine(use_keyring, capsys, monkeypatch, tmp_path):
    """The exit code, and each check by its name."""
    monkeypatch.setenv("CALIBTUI_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("CALIBTUI_MODEL", "paste:ChatGPT")
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)

    def examine(offline=False):
        code = doctor.run(Namespace(json=True, offline=offline))
        output = capsys.readouterr()
        assert "planted" not in output.out + output.err
        report = json.loads(output.out)
        assert report["ok"] == (code == 0)
        return code, {check["name"]: check for check in report["checks"]}

    return examine


@pytest.fixture
def openai(monkeypatch):
    with FakeServer("openai", None, key="planted-key", models=["gpt-6.1-terra"]) as fake:
        monkeypatch.setenv("OPENAI_BASE_URL", fake.base_url)
        monkeypatch.setenv("OPENAI_API_KEY", "planted-key")
        yield fake


def test_fresh_home_is_sound_and_stays_untouched_and_offline(examine, home, monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("It went online."))
    code, checks = examine()
    assert code == 0
    assert checks["Keyring"]["status"] == checks["Embedded model"]["status"] == "note"
    assert not {"openai", "ollama"} & checks.keys()
    assert not home.exists()


def test_key_is_tested_without_a_paid_call(examine, openai):
    code, checks = examine()
    assert (code, checks["openai"]["status"]) == (0, "ok")
    assert "OPENAI_API_KEY" in checks["openai"]["detail"]
    assert (len(openai.listings), openai.requests) == (1, [])


def test_offline_contacts_nothing(examine, openai):
    assert "not contacted" in examine(offline=True)[1]["openai"]["detail"]
    assert not openai.listings


def test_rejected_key_is_broken_and_names_its_origin(examine, openai):
    openai.key = "another"
    code, checks = examine()
    assert (code, checks["openai"]["status"]) == (1, "broken")
    assert "Set OPENAI_API_KEY" in checks["openai"]["detail"]


def test_default_model_that_is_not_offered_is_a_warning(examine, openai, monkeypatch):
    monkeypatch.setenv("CALIBTUI_MODEL", "openai:retired")
    code, checks = examine()
    assert (code, checks["openai"]["status"]) == (0, "warning")
    assert "retired" in checks["openai"]["detail"]


def test_server_that_is_down_is_broken(examine):
    with FakeServer("compatible", None) as fake:
        save_endpoint("work", base_url=fake.base_url)
    code, checks = examine()
    assert (code, checks["work"]["status"]) == (1, "broken")


def test_key_over_plain_http_is_a_warning(examine, monkeypatch):
    save_endpoint("work", base_url="http://llm.example.com/v1", key_variable="WORK_API_KEY")
    monkeypatch.setenv("WORK_API_KEY", "planted")
    assert "unencrypted" in examine(offline=True)[1]["work"]["detail"]


@pytest.mark.parametrize(
    ("name", "check"),
    [
        ("settings.toml", "Settings"),
        ("sessions.db", "Database"),
        ("calibrations/mine.json", "Calibrations"),
    ],
)
def test_damaged_file_is_named_and_left_alone(examine, home, name, check):
    file = home / name
    file.parent.mkdir(parents=True)
    file.write_text("damaged " * 100)
    code, checks = examine()
    assert (code, checks[check]["status"]) == (1, "broken")
    assert str(file) in checks[check]["detail"]
    assert file.read_text() == "damaged " * 100


def test_home_that_is_a_file_is_broken(examine, home):
    home.write_text("")
    assert examine()[1]["Folder"]["status"] == "broken"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes")
def test_settings_that_others_can_read_are_a_warning(examine, home):
    update_settings(repeats=5)
    assert "Permissions" not in examine()[1]
    (home / "settings.toml").chmod(0o644)
    assert "chmod 600" in examine()[1]["Permissions"]["fix"]


def test_locked_keyring_is_a_warning(examine, use_keyring):
    use_keyring(LockedKeyring())
    code, checks = examine()
    assert (code, checks["Keyring"]["status"]) == (0, "warning")


@pytest.mark.parametrize(
    ("name", "value", "status"),
    [
        ("HTTPS_PROXY", "http://me:planted@proxy:3128", "ok"),
        ("https_proxy", "planted:pl@nted@proxy:3128", "ok"),
        ("ALL_PROXY", "http://me:a/planted@proxy:3128", "broken"),
        ("HTTP_PROXY", "ftp://proxy?token=planted", "broken"),
        ("SSL_CERT_FILE", __file__, "broken"),
        ("REQUESTS_CA_BUNDLE", "no-such-file", "broken"),
        ("SSL_CERT_DIR", "no-such-folder", "broken"),
    ],
)
def test_network_variables_are_checked_and_hide_logins(examine, monkeypatch, name, value, status):
    monkeypatch.setenv(name, value)
    assert examine(offline=True)[1]["Network"]["status"] == status


@pytest.mark.parametrize("terminal", ["0", "1"])
def test_report_in_words_says_what_is_broken(examine, monkeypatch, capsys, terminal):
    monkeypatch.setenv("TTY_COMPATIBLE", terminal)
    monkeypatch.setenv("CALIBTUI_MODEL", "[/opnai]:x")
    assert doctor.run(Namespace(json=False, offline=True)) == 1
    output = capsys.readouterr().out
    assert "[/opnai]" in output
    assert output.endswith("Broken: Default model.\n")
