"""What the user must supply to reach an endpoint."""

from calibtui.engine.credentials import key_slot, seems_to_have_key
from calibtui.engine.endpoints import find_endpoint
from calibtui.frozen import frozen
from calibtui.providers.catalog import PROVIDERS
from calibtui.providers.keys import environment_variable
from calibtui.store.settings import Settings


@frozen
class Needs:
    advice: str
    key_hint: str
    base_url: str | None
    """The address so far, where it is the user's to give. None where it is the vendor's."""
    default_model: str


def connection_needs(endpoint: str, settings: Settings) -> Needs:
    model = find_endpoint(endpoint, settings)
    info, slot = PROVIDERS[model.provider], key_slot(model)
    advice = "Give the server's address, and press Enter to test it. The test is free."
    key_hint = "optional"
    if info.needs_key:
        source = info.key_page if model.base_url == info.base_url else "that server"
        advice = f"Paste a key from {source} and press Enter. The test is free."
        key_hint = "paste it here"
    if seems_to_have_key(slot, settings):
        key_hint = "leave empty to use the one that is set"
    if variable := environment_variable(slot.variables):
        advice = f"{variable} is set, and wins over any key pasted here. Press Enter to test it."
    if info.needs_key and model.base_url != info.base_url:
        advice = f"The key goes to {model.base_url}, not to {info.title}. {advice}"
    return Needs(advice, key_hint, None if info.needs_key else model.base_url or "", model.name)
