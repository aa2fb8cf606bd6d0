"""The half-typed form, kept from one start of the app to the next."""

from contextlib import suppress

from calibtui.session.form import Form
from calibtui.store.atomic import replace_privately
from calibtui.store.locations import draft_file


def load_draft() -> Form:
    """An empty form where there is none to be read: a draft is not worth an error."""
    with suppress(OSError, ValueError):
        content = draft_file().read_bytes()
        import msgspec

        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(content, type=Form)
    return Form()


def save_draft(form: Form) -> None:
    import msgspec

    path = draft_file()
    # A home that cannot be written is reported when a session is to be saved.
    with suppress(OSError, UnicodeError):
        if form.question.strip() or form.claim.strip() or form.probes:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            replace_privately(path, msgspec.json.encode(form))
        else:
            path.unlink(missing_ok=True)
