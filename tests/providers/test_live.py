"""Two paid calls for each model in CALIBTUI_LIVE_MODELS, with the key in its usual variable."""

import os

import pytest

from calibtui.providers.catalog import PROVIDERS
from calibtui.providers.keys import find_key
from tests.providers.calling import ask, provider_at

pytestmark = pytest.mark.live


@pytest.mark.parametrize("label", os.environ.get("CALIBTUI_LIVE_MODELS", "").split())
async def test_real_provider_lists_answers_and_searches(label):
    provider, _, name = label.partition(":")
    info = PROVIDERS[provider]
    url = os.environ.get(info.base_url_variable or "") or info.base_url
    key = find_key(provider, info.key_variables)
    async with provider_at(url, provider, key=key, name=name, silence=300) as model:
        assert await model.list_models()
        probe = await ask(model, "What is 17 + 25? Answer in digits.")
        assert "42" in probe.text
        assert not probe.searched
        assert probe.usage.output_tokens and probe.model_version
        if info.can_search:
            prompt = "Search the web: what is the newest stable release of Python? Cite a source."
            repeat = await ask(model, prompt, search=True)
            assert repeat.text and repeat.searched and repeat.sources
