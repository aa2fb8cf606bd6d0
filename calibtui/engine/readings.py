"""Reads a session's replies, and settles the kind and the unit that its answers share."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from calibtui.engine.answer_kind import kind_borne_out
from calibtui.engine.long_replies import read_within_limit
from calibtui.engine.planning import planned_kind
from calibtui.engine.typed import read_probe_truth
from calibtui.frozen import frozen
from calibtui.method.kinds import Kind
from calibtui.method.phrases import answer_words
from calibtui.method.probes import Probe
from calibtui.reading.prose.probe import read_probe
from calibtui.reading.questions.asked import asked_by
from calibtui.reading.reading import Reading
from calibtui.reading.values import units
from calibtui.session.plan import Call
from calibtui.session.reply import Reply
from calibtui.session.session import Session

# A run is assessed again as each reply arrives.
_read = lru_cache(maxsize=256)(read_within_limit)
_probed = lru_cache(maxsize=256)(read_probe)


@frozen
class Readings:
    kind: Kind
    unit: str | None
    by_position: dict[int, Reading]
    """The reader's own. A failed or missing reply has none."""


def read_session(session: Session) -> Readings:
    plan = session.plan
    kind = planned_kind(plan)
    if plan.kind is None:
        first_look = _read_repeats(session, None if kind is Kind.TEXT else kind)
        kind = kind_borne_out(session, kind, first_look)
    readings = _read_repeats(session, kind)
    unit = None if kind is Kind.TEXT else _shared_unit(session, readings)
    for call in session.calls:
        if call.probe is not None and (reading := read_call(session, call)):
            readings[call.position] = reading
    return Readings(kind, unit, readings)


def read_call(session: Session, call: Call) -> Reading | None:
    """A first look at one reply, before the others settle the kind and the unit."""
    return _read_call(session, call, planned_kind(session.plan))


def as_text(reading: Reading) -> str:
    if reading.text or reading.value is None:
        return reading.text or ""
    return answer_words(reading.value, Kind.EXACT, reading.unit)


def in_unit(reading: Reading, unit: str | None) -> Reading | None:
    """The reading with its numbers in `unit`, or None where they cannot be converted."""
    if reading.value is None or not reading.unit or not unit or reading.unit == unit:
        return reading
    value, low, high = (
        None if number is None else units.convert(number, reading.unit, unit)
        for number in (reading.value, reading.low, reading.high)
    )
    return None if value is None else replace(reading, value=value, low=low, high=high, unit=unit)


def _read_call(session: Session, call: Call, kind: Kind | None) -> Reading | None:
    plan, reply = session.plan, session.replies.get(call.position)
    if reply is None or reply.failure:
        return None
    if reply.expired:
        return session.last_reading(call.position)
    if call.probe is not None:
        return _read_probe(plan.probes[call.probe], reply)
    if not reply.text:
        return Reading()
    return _read(plan.question, reply.text, kind=kind, unit=plan.unit, truncated=reply.truncated)


def _read_repeats(session: Session, kind: Kind | None) -> dict[int, Reading]:
    return {
        call.position: reading
        for call in session.calls
        if call.probe is None and (reading := _read_call(session, call, kind))
    }


def _read_probe(probe: Probe, reply: Reply) -> Reading:
    kind, truth = read_probe_truth(probe) or (None, Reading())
    return _probed(probe.text, reply.text, kind=kind, unit=truth.unit, truncated=reply.truncated)


def _counting(session: Session, readings: Mapping[int, Reading]) -> list[Reading]:
    """The repeats' answers, corrections included."""
    found = (session.reading(position, readings) for position in readings)
    return [reading for reading in found if reading and reading.answer is not None]


def _shared_unit(session: Session, readings: Mapping[int, Reading]) -> str | None:
    plan = session.plan
    if plan.unit:
        wanted = asked_by(plan.question, Kind.QUANTITY, plan.unit)
        # The reader multiplies "million" out, so what it read is no longer in millions.
        was_scaled = wanted.scale != 1 and any(each.span for each in _counting(session, readings))
        return wanted.unit if was_scaled else plan.unit
    stated = Counter(reading.unit for reading in _counting(session, readings) if reading.unit)
    asked = units.asked_unit(plan.question)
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
