"""What a session is filed under: its moment, and its words."""

from datetime import UTC, datetime, timedelta

from calibtui.session.session import Session

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_INDEXED_REPLY_CHARACTERS = 20_000
# These scripts put no spaces between words, so each character is indexed as one.
_UNSPACED = (("\u0e00", "\u0e7f"), ("\u3040", "\u30ff"), ("\u3400", "\u9fff"))


def key_at(moment: datetime) -> int:
    return (moment - _EPOCH) // _MICROSECOND


def moment_of(key: int) -> datetime:
    return _EPOCH + key * _MICROSECOND


def indexed_words(session: Session) -> str:
    plan = session.plan
    parts = [
        session.id,
        *plan.wordings,
        plan.claim or "",
        session.notes,
        *(probe.text for probe in plan.probes),
        *(model.label for model in plan.models),
        *(reply.text[:_INDEXED_REPLY_CHARACTERS] for reply in session.replies.values()),
    ]
    return with_word_breaks("\n".join(dict.fromkeys(parts)))


def with_word_breaks(text: str) -> str:
    spaced = {
        ord(character): f" {character} "
        for character in set(text)
        if not character.isascii() and any(low <= character <= high for low, high in _UNSPACED)
    }
    return text.translate(spaced) if spaced else text
