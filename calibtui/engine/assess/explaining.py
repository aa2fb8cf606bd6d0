"""What to do about a verdict: the step that could settle it, or the replies that explain it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from calibtui.method.assessment import Flag, ModelAssessment, Verdict
from calibtui.method.consensus import agrees
from calibtui.method.diagnosis import Ratio, telling_ratio
from calibtui.method.evidence import Repeat, Search, Status
from calibtui.method.kinds import Answer, Basis, Kind, Match
from calibtui.reading.confidence import stated_confidence
from calibtui.reading.markup import visible
from calibtui.session.plan import CallKind
from calibtui.session.session import Session

Spans = tuple[tuple[int, int], ...]


class Step(Enum):
    RESUME = auto()
    ADD_PROBE = auto()
    ADD_MODEL = auto()
    READ_REPLIES = auto()
    COMPARE_REPLIES = auto()
    RULE = auto()
    ASK_MORE = auto()
    SHARPEN = auto()


@dataclass(frozen=True)
class Side:
    position: int | None
    """None for the claim."""
    model: str
    answer: Answer | None
    text: str
    marks: Spans
    """Its answer, and the numbers that the other side lacks. They may overlap."""
    written: str | None = None


@dataclass(frozen=True)
class Contrast:
    odd: Side
    typical: Side
    ratio: Ratio | None


_STEPS = {
    Flag.PROBE_REFUSED: Step.ADD_MODEL,
    Flag.UNSTABLE: Step.COMPARE_REPLIES,
    Flag.CLAIM_DIFFERS: Step.COMPARE_REPLIES,
    Flag.MODELS_DISAGREE: Step.COMPARE_REPLIES,
    Flag.ANSWERS_UNCLEAR: Step.RULE,
    Flag.CLAIM_UNCLEAR: Step.RULE,
    Flag.MODELS_UNCLEAR: Step.RULE,
    Flag.CLAIM_DIGITS: Step.SHARPEN,
    Flag.READER_UNSURE: Step.READ_REPLIES,
    Flag.PROBE_UNCLEAR: Step.READ_REPLIES,
    Flag.MODEL_UNSURE: Step.SHARPEN,
    Flag.LOW_TEMPERATURE: Step.SHARPEN,
    Flag.NO_PROBES: Step.ADD_PROBE,
    Flag.PROBES_MISSED: Step.ADD_MODEL,
    Flag.WIDE_RANGE: Step.SHARPEN,
    Flag.IDENTICAL_REPLIES: Step.SHARPEN,
}


def settling_step(session: Session) -> Step | None:
    assessment = session.assessment
    if assessment is None:
        return Step.RESUME
    if assessment.verdict is Verdict.SUPPORTED:
        return None
    model = next(each for each in assessment.models if each.verdict is assessment.verdict)
    causes = [flag for flag in model.flags if flag.causes is model.verdict]
    # A weak record is the hardest to mend, and a probe can lift it by earning `researched`.
    flag = next((each for each in causes if each is not Flag.WEAK_RECORD), Flag.WEAK_RECORD)
    if flag in _STEPS:
        return _STEPS[flag]
    if flag is Flag.WEAK_RECORD:
        return _step_for_weak_record(model)
    if session.missing_calls:
        return Step.RESUME
    return Step.ADD_PROBE if flag is Flag.PROBE_VOID else Step.READ_REPLIES


def contrasts(session: Session) -> list[Contrast]:
    """Each reply that breaks with the first model's consensus, beside one that gave it."""
    models = (
        [each for each in session.assessment.models if each.consensus] if session.assessment else []
    )
    if not models or models[0].consensus is None:
        return []
    evidence, usual = models[0].evidence, models[0].consensus.answer
    sides = [side for model in models for side in _sides(session, model)]
    typical = next(side for side in sides if side.answer == usual)
    apart = {model for model, match in evidence.versus if match is not Match.SAME}
    odd = [
        side
        for side in sides
        if side.answer is None
        or side.model in apart
        or not agrees(side.answer, usual, evidence.kind, evidence.tolerance)
    ]
    if {Flag.CLAIM_DIFFERS, Flag.CLAIM_UNCLEAR, Flag.CLAIM_DIGITS} & {*models[0].flags}:
        odd.insert(
            0, Side(None, "", evidence.claim, session.plan.claim or "", (), evidence.claim_words)
        )
    return [_contrast(side, typical, evidence.kind) for side in odd]


def _step_for_weak_record(model: ModelAssessment) -> Step:
    evidence = model.evidence
    if evidence.basis is Basis.ESTIMATED or evidence.search is Search.OFF:
        return Step.SHARPEN
    if evidence.basis is Basis.RECALLED:
        return Step.SHARPEN if evidence.search is Search.OFFERED else Step.ADD_MODEL
    return Step.ASK_MORE


def _sides(session: Session, model: ModelAssessment) -> list[Side]:
    def takes_a_side(repeat: Repeat) -> bool:
        return repeat.status not in (Status.FAILED, Status.UNREADABLE)

    label = model.evidence.model
    readings = session.result.readings if session.result else {}

    def answer_span(position: int) -> Spans:
        reading = session.reading(position, readings)
        return (reading.span,) if reading and reading.span else ()

    return [
        Side(
            call.position,
            label,
            repeat.answer,
            session.replies[call.position].text,
            answer_span(call.position),
            repeat.written,
        )
        for call, repeat in zip(
            session.calls_of(CallKind.REPEAT, label), model.evidence.repeats, strict=True
        )
        if takes_a_side(repeat)
    ]


def _contrast(odd: Side, typical: Side, kind: Kind) -> Contrast:
    ratio = None
    if kind is Kind.QUANTITY and odd.answer is not None and typical.answer is not None:
        is_number = not isinstance(odd.answer, str)
        ratio = telling_ratio(float(odd.answer), float(typical.answer)) if is_number else None
    return Contrast(_marked(odd, typical), _marked(typical, odd), ratio)


def _marked(side: Side, other: Side) -> Side:
    marks = tuple(sorted({*side.marks, *numbers_not_in(side.text, other.text)}))
    return replace(side, marks=marks)


_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")


def numbers_not_in(reply: str, other: str) -> tuple[tuple[int, int], ...]:
    """The spans of the numbers that `other` lacks."""
    shared = {_canonical(match[0]) for match in _numbers(other)}
    return tuple(match.span() for match in _numbers(reply) if _canonical(match[0]) not in shared)


def _numbers(reply: str) -> Iterator[re.Match[str]]:
    """Links, citations and the stated confidence are no part of the working."""
    letters = list(text := visible(reply))
    for start, end in stated_confidence(text).spans:
        letters[start:end] = " " * (end - start)
    return _NUMBER.finditer("".join(letters))


def _canonical(digits: str) -> str:
    plain = digits.replace(",", "")
    return plain.rstrip("0").rstrip(".") if "." in plain else plain
