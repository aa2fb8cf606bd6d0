"""A home whose embedded model is a tiny one, on a hub of the test's own."""

import threading
from contextlib import contextmanager

from tests.providers.local.conftest import Hub
from tests.providers.local.tiny_llama import random_weights, write_checkpoint


@contextmanager
def tiny_hub(home):
    with Hub(write_checkpoint(home.folder / "hub", random_weights())) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        home.variables |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}
        del home.variables["HF_HUB_OFFLINE"]
        home.prelude += [
            "from calibtui.providers import local",
            "from calibtui.providers.local.known_models import HubFile, Origin",
            f"local.find_release = lambda _: {hub.origin!r}",
        ]
        try:
            yield hub
        finally:
            hub.release.set()
            hub.shutdown()
