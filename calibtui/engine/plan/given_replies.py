"""Makes a session of replies that were collected elsewhere, so that one path assesses both."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime

from calibtui.engine.assess.readings import first_kind, kind_borne_out, read_session
from calibtui.engine.plan.planning import MAX_TEXT, planned_kind
from calibtui.errors import InputError
from calibtui.loading.rows import ProbeRow, Row
from calibtui.method.kinds import Answer, Kind
from calibtui.method.probes import Probe, Role, default_role
from calibtui.method.tolerance import DEFAULT_TOLERANCE
from calibtui.reading.prose.refusal import find_refusal
from calibtui.reading.reader import read_typed
from calibtui.reading.results import Reading
from calibtui.reading.values.numerals import uses_decimal_comma
from calibtui.reading.values.valuation import step_of
from calibtui.session.model import RECORDED, Model
from calibtui.session.plan import Call, Plan
from calibtui.session.reply import Reply
from calibtui.session.session import Correction, Corrector, Session

_DECIMAL = re.compile(r"\d{1,15}\.\d{1,15}")


def session_from_row(row: Row) -> Session:
    """It has no id and no verdict. The row's truth is left out, so it cannot sway one."""
    model = Model("", row.model or "", RECORDED)
    given = row.replies if row.replies is not None else row.answers or ()
    plan = Plan(
        question=row.question[:MAX_TEXT],
        models=(model,),
        repeats=len(given),
        claim=None if row.claim is None else typed_form(row.claim, row.question),
        probes=tuple(_probe(probe, row.question) for probe in row.probes),
        unit=row.unit,
        tolerance=row.tolerance or DEFAULT_TOLERANCE,
        tolerance_given=row.tolerance is not None,
        kind=row.kind,
        basis=row.basis,
        search=row.searched is not None,
        search_results=row.search_results,
    )
    searched, truncated = (_for_each(flag, len(given)) for flag in (row.searched, row.truncated))
    texts = row.replies if row.replies is not None else [None] * len(given)
    replies = [
        _reply(text, did_search, was_cut) if row.replies else Reply(searched=did_search)
        for text, did_search, was_cut in zip(texts, searched, truncated, strict=True)
    ]
    calls = [Call(position, model.label, "", plan.search) for position in range(len(replies))]
    for index, probe in enumerate(row.probes):
        calls.append(Call(len(calls), model.label, probe.text, probe=index))
        replies.append(_reply(probe.reply, probe.searched, truncated=False))
    session = Session(
        id="",
        created_at=datetime.now(UTC),
        plan=plan,
        calls=tuple(calls),
        replies=dict(enumerate(replies)),
    )
    return replace(session, corrections=_given_readings(row, session))


def typed_form(answer: Answer, question: str) -> str:
    """A number from a file, in a spelling that no reader can take two ways."""
    if isinstance(answer, str):
        return answer
    if float(answer).is_integer() and abs(answer) <= 2**53:
        return str(int(answer))
    if not uses_decimal_comma(question):
        return repr(answer)
    # With three decimals, the point could be a separator of thousands.
    return re.sub(r"\.\d{3}(?!\d)", r"\g<0>0", repr(answer))


@contextmanager
def located(row: Row) -> Iterator[None]:
    """Says which row an error is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{row.where}: {error}") from None


def _for_each(flag: bool | tuple[bool, ...] | None, repeats: int) -> tuple[bool, ...]:
    return flag if isinstance(flag, tuple) else (bool(flag),) * repeats


def _probe(row: ProbeRow, question: str) -> Probe:
    role = Role(row.role) if row.role else default_role(row.text, question[:MAX_TEXT])
    return Probe(row.text, role, row.truth)


def _reply(text: str | None, searched: bool, truncated: bool) -> Reply:
    if text is None or not text.strip():
        return Reply(failure="The reply is empty.")
    return Reply(text, searched=searched, truncated=truncated)


def _given_readings(row: Row, session: Session) -> dict[int, Correction]:
    if row.replies is not None and row.confidences is None:
        return {}
    if row.replies is None:
        readings = _given(row.answers or (), session)
    else:
        # Read as the verdict would read them, so that a confidence changes no answer.
        own = read_session(session).by_position
        readings = {at: own[at] for at in range(len(row.replies)) if at in own}
    for position, confidence in enumerate(row.confidences or ()):
        if confidence is not None and position in readings:
            readings[position] = replace(readings[position], confidence=confidence)
    return {at: Correction(reading, Corrector.FILE) for at, reading in readings.items()}


def _given(answers: Sequence[Answer | None], session: Session) -> dict[int, Reading]:
    """Each text is read as an `Answer:` line, once the answers have settled their kind."""
    plan = session.plan

    def read(answer: Answer | None, kind: Kind | None) -> Reading:
        if not isinstance(answer, str):
            return Reading(value=None if answer is None else float(answer))
        if kind is Kind.QUANTITY and _DECIMAL.fullmatch(answer):
            return Reading(float(answer), step=step_of(answer, float(answer)))
        if find_refusal(plan.question, f"Answer: {answer}"):
            return Reading(declined=True)
        return read_typed(plan.question, answer, kind=kind, unit=plan.unit)

    first_look = {answer: read(answer, first_kind(plan)) for answer in set(answers)}
    kind = plan.kind or kind_borne_out(
        plan, planned_kind(plan), [(first_look[each], str(each)) for each in answers]
    )
    settled = {answer: read(answer, kind) for answer in first_look}
    return {at: settled[answer] for at, answer in enumerate(answers)}
