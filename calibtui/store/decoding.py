"""Turns stored JSON back into records, with their types checked."""

from dataclasses import dataclass

import msgspec

from calibtui.session.reply import Reply
from calibtui.session.session import Result, Session


@dataclass(frozen=True)
class _ResolvedSession(Session):
    """msgspec needs the type that `Session` names without importing it."""

    results: tuple[Result, ...] = ()


def decode_session(text: str | bytes) -> Session:
    return Session(**vars(msgspec.json.decode(text, type=_ResolvedSession)))


def decode_reply(text: str) -> Reply:
    return msgspec.json.decode(text, type=Reply)


def decode_result(text: str) -> Result:
    return msgspec.json.decode(text, type=Result)
