"""Opens a model, importing only the code that its provider needs."""

from pathlib import Path

from calibtui.errors import CalibtuiError
from calibtui.providers.interface import Provider
from calibtui.providers.keys import Key
from calibtui.session.model import PASTE, Model


def open_provider(model: Model, key: Key | None, *, models: Path, silence: float) -> Provider:
    if model.provider == PASTE:
        raise CalibtuiError(
            f"The replies of {model.label} are pasted from a chat website, so it cannot be "
            "called. Run `calibtui` and continue the session in the app."
        )
    if model.provider == "local":
        from calibtui.providers.local import open_local

        return open_local(model, models)
    from calibtui.providers.hosted import open_hosted

    return open_hosted(model, key, silence=silence)


def open_for_listing(model: Model, key: Key | None, *, silence: float) -> Provider:
    """A hosted provider whose `list_models` fails if the key is bad."""
    from calibtui.providers.hosted import open_hosted

    if model.provider != "openrouter":
        return open_hosted(model, key, silence=silence)
    from calibtui.providers.openrouter_key import KeyTestingOpenRouter
    from calibtui.providers.wire.openrouter import OpenRouterWire

    return KeyTestingOpenRouter(OpenRouterWire(model), key, silence)
