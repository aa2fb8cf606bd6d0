import json
from argparse import Namespace

import pytest

from calibtui.cli import models
from calibtui.errors import InputError
from calibtui.providers.local import NAMES
from calibtui.store.settings import save_endpoint
from tests.fakes import keyrings
from tests.fakes.server import FakeServer

use_keyring = keyrings.use_keyring
EMBEDDED = [f"local:{name}" for name in NAMES]


@pytest.fixture
def run(use_keyring, capsys):
    def run(endpoint=None, base_url=None, as_json=False):
        code = models.run(Namespace(endpoint=endpoint, base_url=base_url, json=as_json))
        return code, *capsys.readouterr()

    return run


def test_models_print_as_labels_and_as_json(run):
    with FakeServer("ollama", None, models=["qwen3:8b", "red\x1b[31m"]) as fake:
        code, out, _ = run("ollama", fake.base_url)
        rows = json.loads(run("ollama", fake.base_url, as_json=True)[1])
    assert (code, out) == (0, "ollama:qwen3:8b\nollama:red␛[31m\n")
    assert rows[0] == {
        "model": "ollama:qwen3:8b",
        "endpoint": "ollama",
        "name": "qwen3:8b",
        "can_search": False,
    }


def test_with_nothing_set_up_the_embedded_models_and_a_hint_show(run):
    code, out, err = run()
    assert (code, out.split()) == (0, EMBEDDED)
    assert "key set" in err


def test_failing_endpoint_does_not_hide_the_others(run):
    with (
        FakeServer("compatible", None, models=["m"]) as good,
        FakeServer("compatible", None, key="wanted") as bad,
    ):
        save_endpoint("bad", base_url=bad.base_url)
        save_endpoint("good", base_url=good.base_url)
        code, out, err = run()
    assert (code, out.split()) == (1, ["good:m", *EMBEDDED])
    assert "calibtui key set bad" in err


def test_base_url_is_not_tried_with_every_key(run):
    with FakeServer("compatible", None) as fake, pytest.raises(InputError, match="a provider"):
        run(base_url=fake.base_url)
    assert not fake.listings
