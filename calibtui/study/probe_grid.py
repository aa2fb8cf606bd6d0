"""What each model made of the probes, by topic and year."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from calibtui.method.evidence import Evidence
from calibtui.method.probes import Outcome, Probe, ProbeResult

NEAR_ACCURACY = 0.9
_YEAR = re.compile(r"\b(?:in|of|for|during|the) ((?:19|20)\d\d)\b", re.I)


class Grade(StrEnum):
    RIGHT = "right"
    NEAR = "near"
    FAR = "far"
    ANSWERED = "answered"
    """With no truth to check it against."""
    REFUSED = "refused"
    UNCLEAR = "unclear"
    SEARCHED = "searched"
    FAILED = "failed"


@dataclass(frozen=True)
class Cell:
    topic: str | None
    year: str | None
    """Or whatever else filled the probe's braces."""
    model: str
    grades: dict[Grade, int]


def probe_grid(runs: Iterable[tuple[str | None, Evidence]]) -> tuple[Cell, ...]:
    """`runs` pairs each run's topic with its evidence."""
    cells: dict[tuple[str | None, str | None, str], Counter[Grade]] = defaultdict(Counter)
    for topic, evidence in runs:
        for result in evidence.probes:
            cells[topic, _year(result.probe), evidence.model][_grade(result)] += 1
    return tuple(
        Cell(*key, {grade: cells[key][grade] for grade in Grade if cells[key][grade]})
        for key in sorted(cells, key=lambda key: [part or "" for part in key])
    )


def _year(probe: Probe) -> str | None:
    match = _YEAR.search(probe.text)
    return probe.variant or (match[1] if match else None)


def _grade(result: ProbeResult) -> Grade:
    if result.outcome is Outcome.CORRECT:
        return Grade.RIGHT
    if result.outcome is Outcome.WRONG:
        return Grade.NEAR if (result.accuracy or 0.0) >= NEAR_ACCURACY else Grade.FAR
    return Grade(result.outcome.value)
