"""Which replies are past the date until which their provider lets them be kept."""

from collections.abc import Sequence

from calibtui.method.phrases import counted
from calibtui.plaintext import one_line
from calibtui.session.expiry import overdue_replies
from calibtui.session.session import Session

WHAT_STAYS = "The verdicts, and the answers that were read, stay."
BY_COMMAND = "To remove them: calibtui prune"
_NAMED = 3


def overdue_notice(counts: dict[str, int], remedy: str = BY_COMMAND) -> str:
    """`counts` is by session. Empty where no reply is past its date."""
    ids = [session_id for session_id, count in counts.items() if count]
    if not ids:
        return ""
    where = ", ".join(ids[:_NAMED]) + (f" and {len(ids) - _NAMED:,} more" if ids[_NAMED:] else "")
    total = sum(counts.values())
    return (
        f"{_replies(total)} in {where} {'is' if total == 1 else 'are'} past the date until which "
        f"the provider's terms let you keep {'it' if total == 1 else 'them'}. {remedy}"
    )


def overdue_notices(session: Session) -> list[str]:
    return list(filter(None, [overdue_notice({session.id: len(overdue_replies(session))})]))


def overdue_line(session: Session) -> str:
    replies = overdue_replies(session)
    day = min(reply.keep_until for reply in replies if reply.keep_until)
    question = one_line(session.plan.question, 28)
    return f"{session.id}  {_replies(len(replies))}, due {day}  {question}"


def removed_words(sessions: Sequence[Session]) -> str:
    total = sum(len(overdue_replies(session)) for session in sessions)
    return f"Removed {_replies(total)} from {counted(len(sessions), 'session')}."


def _replies(count: int) -> str:
    return counted(count, "reply", "replies")
