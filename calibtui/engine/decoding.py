"""Refuses typed text that the system could not decode, since a model would be sent it garbled."""

from calibtui.errors import InputError


def decoded(text: str, subject: str, field: str | None = None) -> str:
    """The text, if it is whole. It is never quoted, since a key may have been typed there."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"{subject} holds bytes that are not valid text, at character {error.start + 1}. "
            "Type it again, with the terminal or the script that it came from set to UTF-8.",
            field,
        ) from None
    return text
