"""Reads a session's replies, and settles the kind and the unit that its answers share."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from calibtui.engine.planning import planned_kind
from calibtui.engine.typed import read_probe_truth
from calibtui.method.kinds import Kind
from calibtui.method.probes import Probe
from calibtui.reading import units
from calibtui.reading.reader import read_reply
from calibtui.reading.reading import Reading
from calibtui.reading.refusal import find_refusal
from calibtui.session.plan import Call
from calibtui.session.reply import Reply
from calibtui.session.session import Session

_YEARS = range(1000, 2200)
_UP_TO_LAST_SENTENCE_END = re.compile(r".*[.!?](?=\s)", re.DOTALL)
# A run is assessed again as each reply arrives.
_read = lru_cache(maxsize=256)(read_reply)


@dataclass(frozen=True)
class Readings:
    kind: Kind
    unit: str | None
    by_position: dict[int, Reading]
    """The reader's own. A failed or missing reply has none."""


def read_session(session: Session) -> Readings:
    plan = session.plan
    kind = planned_kind(plan)
    if plan.kind is None:
        kind = _kind_borne_out(session, kind)
    readings = _read_repeats(session, kind)
    unit = None if kind is Kind.TEXT else _shared_unit(session, readings)
    for call in session.calls:
        reply = session.replies.get(call.position)
        if call.probe is not None and reply and not reply.failure:
            readings[call.position] = _read_probe(plan.probes[call.probe], reply)
    return Readings(kind, unit, readings)


def read_call(session: Session, call: Call) -> Reading | None:
    """A first look at one reply, before the others settle the kind and the unit."""
    plan, reply = session.plan, session.replies.get(call.position)
    if reply is None or reply.failure:
        return None
    if call.probe is not None:
        return _read_probe(plan.probes[call.probe], reply)
    kind = planned_kind(plan)
    return _read(plan.question, reply.text, kind=kind, unit=plan.unit, truncated=reply.truncated)


def in_unit(reading: Reading, unit: str | None) -> Reading | None:
    """The reading with its numbers in `unit`, or None where they cannot be converted."""
    if reading.value is None or not reading.unit or not unit or reading.unit == unit:
        return reading
    if not units.comparable(reading.unit, unit):
        return None
    source = reading.unit

    def converted(number: float | None) -> float | None:
        result = None if number is None else units.convert(number, source, unit)
        # Two names for a plain count have no conversion. Twelve digits drop the float noise.
        return number if result is None else float(f"{result:.12g}")

    value, low, high = converted(reading.value), converted(reading.low), converted(reading.high)
    return replace(reading, value=value, low=low, high=high, unit=unit)


def _read_repeats(session: Session, kind: Kind | None) -> dict[int, Reading]:
    plan = session.plan
    return {
        call.position: _read(
            plan.question, reply.text, kind=kind, unit=plan.unit, truncated=reply.truncated
        )
        if reply.text
        else Reading()
        for call in session.calls
        if call.probe is None and (reply := session.replies.get(call.position))
        if not reply.failure
    }


def _read_probe(probe: Probe, reply: Reply) -> Reading:
    kind, truth = read_probe_truth(probe) or (None, Reading())
    reading = _read(probe.text, reply.text, kind=kind, unit=truth.unit, truncated=reply.truncated)
    if not reply.truncated or reading.declined or reading.answer is not None:
        return reading
    # A probe has no closing line to wait for: its whole sentences show whether it answered.
    if refusal := find_refusal(probe.text, reply.text):
        return Reading(declined=True, span=refusal)
    whole = _UP_TO_LAST_SENTENCE_END.match(reply.text)
    return _read(probe.text, whole[0], kind=kind, unit=truth.unit) if whole else reading


def _counting(session: Session, readings: Mapping[int, Reading]) -> list[Reading]:
    """The repeats' answers, corrections included."""
    found = (session.reading(position, readings) for position in readings)
    return [reading for reading in found if reading and reading.answer is not None]


def _kind_borne_out(session: Session, inferred: Kind) -> Kind:
    """An inferred kind gives way where most of the answers are plainly of another."""
    if inferred is Kind.EXACT:
        return inferred
    answers = _counting(
        session, _read_repeats(session, None if inferred is Kind.TEXT else inferred)
    )
    numbers = [reading for reading in answers if reading.value is not None]
    if inferred is Kind.QUANTITY:
        return Kind.TEXT if len(numbers) * 2 < len(answers) else inferred
    if len(numbers) * 2 <= len(answers):
        return inferred
    return Kind.EXACT if _look_like_years(numbers) else Kind.QUANTITY


def _look_like_years(numbers: Sequence[Reading]) -> bool:
    return all(not reading.unit and reading.value in _YEARS for reading in numbers)


def _shared_unit(session: Session, readings: Mapping[int, Reading]) -> str | None:
    if session.plan.unit:
        return session.plan.unit
    stated = Counter(reading.unit for reading in _counting(session, readings) if reading.unit)
    asked = units.asked_unit(session.plan.question)
    if asked and (not stated or any(units.comparable(unit, asked) for unit in stated)):
        return asked
    # The commonest dimension first: three units of length outvote two answers in kilograms.
    return max(
        stated,
        key=lambda unit: (
            sum(count for other, count in stated.items() if units.comparable(other, unit)),
            stated[unit],
        ),
        default=None,
    )
