"""Removes the replies that a provider's terms no longer let anyone keep."""

from dataclasses import replace
from datetime import date

from calibtui.session.reply import Reply
from calibtui.session.session import Session

NOTE = "This reply was removed: the provider's terms limit how long it may be kept."


def without_expired(session: Session, today: date) -> Session:
    """Verdicts, readings and corrections stay as they were given."""
    due = {
        position: reply
        for position, reply in session.replies.items()
        if reply.keep_until and reply.keep_until < today
    }
    if not due:
        return session
    replies = {
        at: _removed(reply, session.last_reading(at) is not None) for at, reply in due.items()
    }
    texts = sorted({reply.text for reply in due.values() if reply.text}, key=len, reverse=True)
    asides = session.asides
    for text in texts:
        # A request to extract an answer quotes the whole reply.
        asides = tuple(replace(each, prompt=each.prompt.replace(text, NOTE)) for each in asides)
    return replace(session, replies={**session.replies, **replies}, asides=asides)


def _removed(reply: Reply, was_read: bool) -> Reply:
    reply = replace(reply, sources=(), suggestions=(), keep_until=None, expired=True)
    if was_read:
        return replace(reply, text=NOTE)
    # Nothing is left of it, so resuming must ask again.
    return replace(reply, text="", failure=reply.failure or NOTE)
