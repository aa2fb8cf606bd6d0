"""Reads a session's replies, and settles the kind and the unit that its answers share."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from calibtui.engine.answer_kind import kind_borne_out
from calibtui.engine.long_replies import read_within_limit
from calibtui.engine.planning import planned_kind
from calibtui.engine.typed import read_probe_truth
from calibtui.frozen import frozen
from calibtui.method.kinds import Kind
from calibtui.method.probes import Probe
from calibtui.reading.prose.probe import read_probe
from calibtui.reading.questions.asked import asked_by, asks_for_a_difference
from calibtui.reading.questions.question import infer_kind
from calibtui.reading.reading import Reading
from calibtui.reading.values import units
from calibtui.reading.values.valuation import in_unit
from calibtui.session.plan import Call, Plan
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
    is_difference: bool = False
    """The question asks for a difference of temperatures, which converts with no offset."""

    def in_shared_unit(self, reading: Reading) -> Reading | None:
        return in_unit(reading, self.unit, difference=self.is_difference)


def read_session(session: Session) -> Readings:
    plan = session.plan
    kind = planned_kind(plan)
    if plan.kind is None:
        first_look = _read_repeats(session, first_kind(plan))
        counting = (
            (session.reading(at, first_look), session.replies[at].text) for at in first_look
        )
        kind = kind_borne_out(plan, kind, [(each, text) for each, text in counting if each])
    readings = _read_repeats(session, kind)
    unit = None if kind is Kind.TEXT else _shared_unit(session, readings)
    for call in session.calls:
        if call.probe is not None and (reading := read_call(session, call)):
            readings[call.position] = reading
    return Readings(kind, unit, readings, asks_for_a_difference(plan.question))


def expected_at(session: Session, position: int, readings: Readings) -> tuple[Kind, str | None]:
    """The kind and the unit in which to read an answer that is given for this call."""
    index = session.calls[position].probe
    if index is None:
        return readings.kind, session.plan.unit
    probe = session.plan.probes[index]
    kind, truth = read_probe_truth(probe) or (infer_kind(probe.text), Reading())
    return kind, truth.unit


def first_kind(plan: Plan) -> Kind | None:
    """The kind to read by at first. None leaves it to each answer."""
    return plan.kind or (Kind.EXACT if planned_kind(plan) is Kind.EXACT else None)


def read_call(session: Session, call: Call) -> Reading | None:
    """A first look at one reply, before the others settle the kind and the unit."""
    return _read_call(session, call, planned_kind(session.plan))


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
    """The one that was asked for or else the commonest, as gauge or RMS if most answers are."""
    unit = _plain_unit(session, readings)
    stated = (reading.unit for reading in _counting(session, readings) if reading.unit)
    commonest = Counter(each for each in stated if units.comparable(each, unit)).most_common(1)
    is_open = unit and commonest and not units.qualifiers_of(unit)
    return units.qualified_like(unit or "", commonest[0][0]) if is_open else unit


def _plain_unit(session: Session, readings: Mapping[int, Reading]) -> str | None:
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
