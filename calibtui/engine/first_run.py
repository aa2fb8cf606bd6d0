"""Choosing a model for the first time."""

from contextlib import suppress

from calibtui.engine.default_model import is_set_up
from calibtui.errors import StoreError
from calibtui.store.settings import (
    Settings,
    load_settings,
    mark_notice_seen,
    save_endpoint,
    update_settings,
)

_WELCOME = "welcome"


def is_first_run(settings: Settings) -> bool:
    return _WELCOME not in settings.notices_seen and not is_set_up(settings)


def mark_welcomed(settings: Settings) -> Settings:
    # In a home that cannot be written the welcome comes again, which does no harm.
    with suppress(StoreError):
        return mark_notice_seen(_WELCOME)
    return settings


def adopt_model(
    endpoint: str, name: str, settings: Settings, *, secret: str = "", base_url: str = ""
) -> tuple[Settings, str | None]:
    """Makes it the default. Also gives what the user should know of where the key went."""
    from calibtui.engine.credentials import store_key
    from calibtui.engine.models import choose_model

    label = choose_model(f"{endpoint}:{name}", settings, base_url=base_url or None).label
    if base_url:
        settings = save_endpoint(endpoint, base_url=base_url)
    message = store_key(endpoint, secret, settings).message if secret.strip() else None
    update_settings(model=label)
    return load_settings(), message
