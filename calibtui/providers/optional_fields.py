"""The fields of a call that the user did not ask for, and which of them a server has rejected."""

from collections.abc import Set

from calibtui.providers.transport.rejection import RejectionError
from calibtui.providers.wire.protocol import Call

_UNKNOWN_FIELD = (
    r"(unknown|extra|unrecogni[sz]ed|unexpected|additional|unsupported) "
    r"(request )?(field|param|input|propert|arg|key|name)"
)
_ABOUT_THE_ACCOUNT = (401, 402, 403, 429)
_ABOUT_THE_BODY = (400, 422)


def to_drop(
    call: Call, rejection: RejectionError, bypass: Set[str], *, litellm: bool, explained: bool
) -> Set[str]:
    """The optional fields to leave out of the next attempt, if any may be the cause.

    `bypass` names those that get past LiteLLM's cache, and `litellm` says that this server is
    one. `explained` says that the rejection has some other, known cause.
    """
    if rejection.status in _ABOUT_THE_ACCOUNT:
        return set()
    sent = bypass & set(call.optional)
    others = [name for name in call.optional if name not in bypass]
    about_body = rejection.status in _ABOUT_THE_BODY
    unknown = rejection.says(_UNKNOWN_FIELD)
    if (about_body or unknown) and any(_is_named(name, call, rejection) for name in sent):
        return sent
    if named := [name for name in others if _is_named(name, call, rejection)]:
        return {named[0]}
    # A strict server may give no reason. LiteLLM itself never objects to its own fields.
    if sent and not litellm and (unknown or (about_body and not explained)):
        return sent
    return set(others[:1]) if unknown else set()


def _is_named(name: str, call: Call, rejection: RejectionError) -> bool:
    inner = call.body[name] if isinstance(call.body[name], dict) else ()
    return rejection.says(rf"\b({'|'.join([name, *inner])})\b")
