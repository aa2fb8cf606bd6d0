"""Turns a session's readings into the evidence that the method takes."""

from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import urlsplit

from calibtui.engine.readings import Readings, in_unit
from calibtui.engine.typed import read_probe_truth, read_typed_answer
from calibtui.method import formulas
from calibtui.method.consensus import agrees
from calibtui.method.evidence import Evidence, Repeat, Search, Status
from calibtui.method.kinds import Answer, Basis, Kind
from calibtui.method.phrases import answer_words
from calibtui.method.probes import Outcome, Probe, ProbeResult
from calibtui.method.tolerance import DEFAULT_TOLERANCE
from calibtui.reading import meaning
from calibtui.reading.question import infer_basis
from calibtui.reading.reading import Reading
from calibtui.session.model import RECORDED, Model
from calibtui.session.plan import Call
from calibtui.session.reply import Reply, Source
from calibtui.session.session import Session

_LONG_REPLY = 200
_REDIRECTING_HOSTS = ("vertexaisearch.cloud.google.com",)


def gather_evidence(session: Session, readings: Readings) -> list[Evidence]:
    """One for each model. A call with no reply yet counts as failed."""
    plan = session.plan
    claim = None
    if plan.claim:
        claim = read_typed_answer(plan.question, plan.claim, readings.kind, readings.unit, "claim")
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
    if extra:
        texts.append(as_text(extra))
    earliest = meaning.group(session.plan.question, texts, session.judgements)
    return {text: texts[index] for text, index in zip(texts, earliest, strict=True)}


def as_text(reading: Reading) -> str:
    if reading.text or reading.value is None:
        return reading.text or ""
    return answer_words(reading.value, Kind.EXACT, reading.unit)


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
            _probe_result(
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
        identical_replies=_are_identical([session.replies.get(call.position) for call in repeats]),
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
        unsure=reading.doubt is not None,
    )


def _probe_result(probe: Probe, reply: Reply | None, reading: Reading | None) -> ProbeResult:
    if reply is None or reading is None:
        return ProbeResult(probe, Outcome.FAILED)
    if reply.searched:
        return ProbeResult(probe, Outcome.SEARCHED, reading.answer)
    if reading.declined:
        return ProbeResult(probe, Outcome.REFUSED)
    if reading.answer is None:
        # Cut off before any answer, it may have been about to refuse.
        is_silent = reply.truncated or not any(map(str.isalnum, reply.text))
        return ProbeResult(probe, Outcome.FAILED if is_silent else Outcome.ANSWERED)
    return _checked(probe, reading)


def _checked(probe: Probe, reading: Reading) -> ProbeResult:
    unchecked = ProbeResult(probe, Outcome.ANSWERED, reading.answer)
    known = read_probe_truth(probe)
    if known is None:
        return unchecked
    kind, truth = known
    converted = in_unit(reading, truth.unit)
    answer = converted.answer if converted else None
    accuracy = None
    if kind is Kind.TEXT:
        match = meaning.compare(probe.text, as_text(truth), as_text(reading))
        right = match is meaning.Match.SAME
        if match is meaning.Match.UNCLEAR:
            return unchecked
    elif answer is None or truth.answer is None:
        right = False
    else:
        right = agrees(answer, truth.answer, kind, DEFAULT_TOLERANCE)
        if kind is Kind.QUANTITY and not isinstance(answer, str) and truth.value is not None:
            accuracy = formulas.accuracy(answer, truth.value)
    return replace(
        unchecked, outcome=Outcome.CORRECT if right else Outcome.WRONG, accuracy=accuracy
    )


def _search(session: Session, model: Model) -> Search:
    if any(call.search for call in session.repeats_of(model.label)):
        return Search.OFFERED
    if model.provider == RECORDED:
        return Search.UNKNOWN
    return Search.UNAVAILABLE if session.plan.search else Search.OFF


def _are_identical(replies: list[Reply | None]) -> bool:
    texts = [reply.text.strip() for reply in replies if reply and not reply.failure]
    return len(texts) > 1 and len(set(texts)) == 1 and len(texts[0]) > _LONG_REPLY
