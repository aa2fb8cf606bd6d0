"""What the user must be told before a run."""

from calibtui.engine.budget import limit_notices
from calibtui.engine.models import own_model, pending_download
from calibtui.errors import InputError, StoreError
from calibtui.providers.gemini_terms import NOTICE as GEMINI_NOTICE
from calibtui.session.model import Model
from calibtui.session.session import Session
from calibtui.store.settings import Settings, mark_notice_seen

_GEMINI_TERMS = "gemini_grounding"
EMBEDDED_NOTICE = (
    "The embedded model is tiny and cannot search. It shows how calibtui works, "
    "but do not rely on its answers."
)


def notices(session: Session, settings: Settings) -> list[str]:
    """Covers the calls that are still missing."""
    found = []
    for label in dict.fromkeys(call.model for call in session.missing_calls):
        found += model_notices(session.model(label)) + _moved(session.model(label), settings)
    if _is_first_gemini_search(session, settings):
        found.append(GEMINI_NOTICE)
    return list(dict.fromkeys([*found, *limit_notices(session, settings)]))


def model_notices(model: Model) -> list[str]:
    if model.provider != "local":
        return []
    size = pending_download(model)
    download = f"First it downloads {size / 1e6:,.0f} MB from huggingface.co, once." if size else ""
    return [f"{EMBEDDED_NOTICE} {download}".strip()]


def mark_notices_given(session: Session, settings: Settings) -> Settings:
    if not _is_first_gemini_search(session, settings):
        return settings
    try:
        return mark_notice_seen(_GEMINI_TERMS)
    except StoreError:
        # It will be given again next time, which does no harm.
        return settings


def _moved(model: Model, settings: Settings) -> list[str]:
    try:
        address = own_model(model, settings).base_url
    except InputError:
        # The run says why, before any call.
        return []
    if not address or address == model.base_url:
        return []
    return [
        f"This session was imported. {model.label} is asked at {address}, as your own settings "
        "say, and not at the address in the file."
    ]


def _is_first_gemini_search(session: Session, settings: Settings) -> bool:
    return _GEMINI_TERMS not in settings.notices_seen and any(
        call.search and session.model(call.model).provider == "gemini"
        for call in session.missing_calls
    )
