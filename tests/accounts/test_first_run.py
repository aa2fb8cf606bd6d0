import pytest

from calibtui.accounts import default_model as first_run
from calibtui.errors import InputError
from calibtui.store.settings import Settings, load_settings


def test_welcome_comes_once():
    assert first_run.is_first_run(load_settings())
    first_run.mark_welcomed(Settings())
    assert not first_run.is_first_run(load_settings())


def test_unwritable_home_does_not_stop_the_welcome(home):
    home.write_text("A file in the folder's place")
    assert first_run.mark_welcomed(Settings()) == Settings()


def test_adopted_model_becomes_the_default_and_its_key_reaches_no_file(home):
    address, secret = "http://127.0.0.1:8080/v1", "sk-0123456789abcdef"
    settings, message = first_run.adopt_model(
        "compatible", "m", Settings(), secret=secret, base_url=address
    )
    assert (settings.model, settings.endpoints["compatible"].base_url) == ("compatible:m", address)
    assert "COMPATIBLE_API_KEY" in message
    assert secret not in (home / "settings.toml").read_text()


def test_bad_choice_saves_nothing(home):
    with pytest.raises(InputError):
        first_run.adopt_model("compatible", "m", Settings(), base_url="ftp://127.0.0.1")
    assert not home.exists()
