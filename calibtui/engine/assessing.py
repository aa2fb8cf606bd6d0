"""Gives a session its verdict."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime

from calibtui.engine.gathering import gather_evidence
from calibtui.engine.readings import read_session
from calibtui.frozen import frozen
from calibtui.method.calibration import Calibration
from calibtui.method.consensus import Consensus
from calibtui.method.evidence import Evidence
from calibtui.method.verdict import assess, consensus_of
from calibtui.reading.reading import Reading
from calibtui.session.result import Result
from calibtui.session.session import Session
from calibtui.store.calibrations import calibration_for

Calibrations = Callable[[str], Calibration]


@frozen
class Standing:
    """What the replies so far say, with no verdict."""

    readings: dict[int, Reading]
    models: tuple[tuple[Evidence, Consensus | None], ...]


def conclude(session: Session, calibrations: Calibrations = calibration_for) -> Session:
    """The session with a new result. Earlier ones stay as they were given."""
    readings = read_session(session)
    evidence = gather_evidence(session, readings)
    assessment = assess([(each, calibrations(each.model)) for each in evidence])
    result = Result(datetime.now(UTC), assessment, readings.by_position)
    return replace(session, results=(*session.results, result), finished=True)


def standing(session: Session) -> Standing:
    """A finished session's is the one that its verdict was given on."""
    if result := session.result:
        models = result.assessment.models
        return Standing(result.readings, tuple((each.evidence, each.consensus) for each in models))
    readings = read_session(session)
    evidence = gather_evidence(session, readings)
    return Standing(readings.by_position, tuple((each, consensus_of(each)) for each in evidence))
