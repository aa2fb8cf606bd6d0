"""The replies that a provider's terms no longer let anyone keep. Only the user removes them."""

from dataclasses import replace
from datetime import UTC, date, datetime

from calibtui.session.reply import Reply
from calibtui.session.session import Aside, Session

NOTE = "This reply was removed: the provider's terms limit how long it may be kept."


def today() -> date:
    return datetime.now(UTC).date()


def is_overdue(reply: Reply) -> bool:
    return reply.keep_until is not None and reply.keep_until < today()


def overdue_replies(session: Session) -> list[Reply]:
    replies = [*session.replies.values(), *(aside.reply for aside in session.asides)]
    return list(filter(is_overdue, replies))


def without_overdue(session: Session) -> Session:
    """Verdicts, readings and corrections stay as they were given."""
    texts = {reply.text for reply in overdue_replies(session) if reply.text}
    replies = {
        at: _removed(reply, session.last_reading(at) is not None) if is_overdue(reply) else reply
        for at, reply in session.replies.items()
    }
    return replace(
        session, replies=replies, asides=tuple(_unquoted(each, texts) for each in session.asides)
    )


def _unquoted(aside: Aside, texts: set[str]) -> Aside:
    prompt = aside.prompt
    for text in sorted(texts, key=len, reverse=True):
        # A request to extract an answer quotes the whole reply.
        prompt = prompt.replace(text, NOTE)
    reply = _removed(aside.reply, was_read=True) if is_overdue(aside.reply) else aside.reply
    return replace(aside, prompt=prompt, reply=reply)


def _removed(reply: Reply, was_read: bool) -> Reply:
    reply = replace(reply, sources=(), suggestions=(), keep_until=None, expired=True)
    if was_read:
        return replace(reply, text=NOTE)
    # Nothing is left of it, so resuming must ask again.
    return replace(reply, text="", failure=reply.failure or NOTE)
