import pytest

from calibtui.accounts.models import choose_model, connect, list_models
from calibtui.errors import CalibtuiError
from calibtui.providers.catalog import PROVIDERS
from calibtui.providers.interface import Request
from calibtui.store.settings import Settings
from tests.fakes import keyrings, server
from tests.fakes.server import FakeServer, Raw

use_keyring = keyrings.use_keyring
pytestmark = pytest.mark.usefixtures("use_keyring")
DEFAULTS = Settings()


@pytest.mark.parametrize("provider", server.PROVIDERS)
async def test_each_provider_is_reached_with_its_own_key_alone(provider, monkeypatch):
    for info in PROVIDERS.values():
        for variable in info.key_variables:
            monkeypatch.setenv(variable, f"key-of-{info.name}")
    with FakeServer(provider, lambda _: "284", key=f"key-of-{provider}", models=["m"]) as fake:
        assert await list_models(provider, DEFAULTS, base_url=fake.base_url) == ["m"]
        opened = connect(choose_model(f"{provider}:m", DEFAULTS, base_url=fake.base_url), DEFAULTS)
        reply = await opened.complete(Request("How many?"), lambda _: None)
        await opened.aclose()
    assert reply.text == "284"


@pytest.mark.parametrize("provider", server.PROVIDERS)
async def test_entered_key_is_tested_in_place_of_the_working_one(provider, monkeypatch):
    monkeypatch.setenv(PROVIDERS[provider].key_variables[0], "good")
    with FakeServer(provider, None, key="good") as fake:
        with pytest.raises(CalibtuiError, match="rejected the key from what you") as raised:
            await list_models(provider, DEFAULTS, base_url=fake.base_url, secret="planted-key")
        assert await list_models(provider, DEFAULTS, base_url=fake.base_url)
    assert "planted" not in str(raised.value)


async def test_openrouters_public_list_does_not_vouch_for_a_key(monkeypatch):
    def like_openrouter(handler):
        if handler.path.endswith("/models"):
            handler._send(Raw({"data": [{"id": "a/b"}]}))
        elif handler.headers["Authorization"] == "Bearer good":
            handler._send(Raw({"data": {"usage": 0}}))
        else:
            handler._send(Raw({"error": {"code": 401, "message": "User not found."}}, 401))

    monkeypatch.setattr(server._Handler, "do_GET", like_openrouter)
    with FakeServer("openrouter", None) as fake:
        url = fake.base_url
        assert await list_models("openrouter", DEFAULTS, base_url=url, secret="good") == ["a/b"]
        with pytest.raises(CalibtuiError, match="rejected the key"):
            await list_models("openrouter", DEFAULTS, base_url=url, secret="wrong")


async def test_chat_models_come_first():
    offered = ["dall-e-3", "gpt-b", "a-embedding", "olive", "gpt-a-tts", "gpt-a"]
    with FakeServer("compatible", None, models=offered) as fake:
        names = await list_models("compatible", DEFAULTS, base_url=fake.base_url)
    assert names == ["gpt-a", "gpt-b", "olive", "a-embedding", "dall-e-3", "gpt-a-tts"]
