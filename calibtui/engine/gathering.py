"""Turns a session's readings into the evidence that the method takes."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit

from calibtui.engine.planning import planned_kind
from calibtui.engine.probe_outcomes import probe_result
from calibtui.engine.readings import Readings, in_unit
from calibtui.engine.readings import as_text as as_text
from calibtui.engine.typed import read_typed_answer
from calibtui.errors import InputError
from calibtui.method.evidence import Evidence, Repeat, Search, Status
from calibtui.method.kinds import Answer, Basis, Kind
from calibtui.method.phrases import answer_words
from calibtui.reading.questions.question import infer_basis
from calibtui.reading.reading import Reading
from calibtui.reading.sameness import meaning
from calibtui.session.model import RECORDED, Model
from calibtui.session.plan import Call
from calibtui.session.reply import Source
from calibtui.session.session import Session

_LONG_REPLY = 200
_REDIRECTING_HOSTS = ("vertexaisearch.cloud.google.com",)


def gather_evidence(session: Session, readings: Readings) -> list[Evidence]:
    """One for each model. A call with no reply yet counts as failed."""
    plan = session.plan
    claim = _read_claim(session, plan.claim, readings) if plan.claim else None
    groups = text_groups(session, readings, claim)
    return [_evidence(session, model, readings, groups, claim) for model in plan.models]


def text_answers(session: Session, readings: Readings) -> list[str]:
    if readings.kind is not Kind.TEXT:
        return []
    repeats = (call.position for call in session.calls if call.probe is None)
    found = (session.reading(position, readings.by_position) for position in repeats)
    return [as_text(reading) for reading in found if reading and reading.answer is not None]


def text_groups(session: Session, readings: Readings, extra: Reading | None) -> dict[str, str]:
    """Each text answer of every model, and `extra`, with the wording that names its group."""
    texts = text_answers(session, readings)
    if not texts:
        return {}
    question = session.plan.question
    earliest = meaning.group(question, texts, session.judgements)
    groups = {text: texts[index] for text, index in zip(texts, earliest, strict=True)}
    if extra and as_text(extra) not in groups:
        # Placed afterwards, so that a claim cannot change how the answers are grouped.
        mate = meaning.group(question, [*texts, as_text(extra)], session.judgements)[-1]
        groups[as_text(extra)] = groups[texts[mate]] if mate < len(texts) else as_text(extra)
    return groups


def comparable_answer(reading: Reading, readings: Readings, groups: Mapping[str, str]) -> Answer:
    """A typed answer, ready to compare. In a foreign unit it is words, which equal no number."""
    if readings.kind is Kind.TEXT:
        return groups.get(as_text(reading), as_text(reading))
    converted = in_unit(reading, readings.unit)
    if converted and converted.answer is not None:
        return converted.answer
    return answer_words(reading.value or 0.0, readings.kind, reading.unit)


def site_of(source: Source) -> str:
    try:
        host = urlsplit(source.url).hostname or ""
    except ValueError:
        host = ""
    # Gemini cites through redirects, and gives the site as the title.
    if host in _REDIRECTING_HOSTS or not host:
        host = (source.title or "").strip().lower()
    return host.removeprefix("www.")


def _read_claim(session: Session, claim: str, readings: Readings) -> Reading:
    plan = session.plan
    if readings.kind is Kind.QUANTITY and _has_only_given_answers(session):
        # A file's numbers are taken as they stand, even for a question that says "in millions".
        with suppress(ValueError):
            if math.isfinite(number := float(claim)):
                return Reading(value=number)
    try:
        unit = plan.unit or readings.unit
        return read_typed_answer(plan.question, claim, readings.kind, unit, "claim")
    except InputError:
        if readings.kind is planned_kind(plan):
            raise
        # The answers turned out to be of another kind. They are paid for, and it matches none.
        return Reading(text=claim)


def _has_only_given_answers(session: Session) -> bool:
    repeats = (session.replies.get(call.position) for call in session.calls if call.probe is None)
    is_recorded = session.plan.models[0].provider == RECORDED
    return is_recorded and not any(reply and reply.text for reply in repeats)


def _evidence(
    session: Session,
    model: Model,
    readings: Readings,
    groups: Mapping[str, str],
    claim: Reading | None,
) -> Evidence:
    plan = session.plan
    repeats = session.repeats_of(model.label)
    evidence = Evidence(
        model=model.label,
        kind=readings.kind,
        basis=plan.basis or infer_basis(plan.question),
        tolerance=plan.tolerance,
        repeats=tuple(_repeat(session, call, readings, groups) for call in repeats),
        probes=tuple(
            probe_result(
                probe,
                session.replies.get(call.position),
                session.reading(call.position, readings.by_position),
            )
            for probe, call in zip(plan.probes, session.probes_of(model.label), strict=True)
        ),
        unit=readings.unit,
        claim=comparable_answer(claim, readings, groups) if claim else None,
        search=_search(session, model),
        search_results=plan.search_results,
        identical_replies=_are_identical(session, model),
    )
    if plan.basis is None and evidence.basis is Basis.RECALLED and evidence.earns_researched():
        return replace(evidence, basis=Basis.RESEARCHED)
    return evidence


def _repeat(session: Session, call: Call, readings: Readings, groups: Mapping[str, str]) -> Repeat:
    reply = session.replies.get(call.position)
    reading = session.reading(call.position, readings.by_position)
    if reply is None or reading is None:
        return Repeat(
            Status.FAILED, truncated=bool(reply and reply.truncated), wording=call.wording
        )
    repeat = Repeat(
        Status.DECLINED if reading.declined else Status.UNREADABLE,
        confidence=reading.confidence,
        searched=reply.searched,
        truncated=reply.truncated,
        wording=call.wording,
        sites=tuple(dict.fromkeys(filter(None, map(site_of, reply.sources)))),
    )
    is_number_missing = readings.kind is Kind.QUANTITY and reading.value is None
    if reading.declined or reading.answer is None or is_number_missing:
        return repeat
    converted = in_unit(reading, readings.unit)
    if converted is None:
        return replace(repeat, status=Status.OTHER_UNIT)
    low, high = converted.low, converted.high
    return replace(
        repeat,
        status=Status.ANSWERED,
        answer=comparable_answer(converted, readings, groups),
        spread=None if low is None or high is None else abs(high - low),
        open_ended=reading.bound is not None,
        unsure=reading.doubt is not None,
    )


def _search(session: Session, model: Model) -> Search:
    if any(call.search for call in session.repeats_of(model.label)):
        return Search.OFFERED
    if model.provider == RECORDED:
        return Search.UNKNOWN
    return Search.UNAVAILABLE if session.plan.search else Search.OFF


def _are_identical(session: Session, model: Model) -> bool:
    found = (session.replies.get(call.position) for call in session.repeats_of(model.label))
    replies = [reply for reply in found if reply and not reply.failure]
    texts = [reply.text.strip() for reply in replies if not reply.expired]
    if len(texts) < len(replies) and session.results:
        # The texts that would show it are gone, so the last finding stands.
        earlier = (each.evidence for each in session.results[-1].assessment.models)
        return any(each.identical_replies for each in earlier if each.model == model.label)
    return len(texts) > 1 and len(set(texts)) == 1 and len(texts[0]) > _LONG_REPLY
