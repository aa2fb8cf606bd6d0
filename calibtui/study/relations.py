"""How accuracy goes with each signal, over all of a study's cases."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from calibtui.method.context_rules import SPARSE_TOPIC_RESULTS
from calibtui.method.kinds import Basis, Kind
from calibtui.study import estimates
from calibtui.study.estimates import Estimate, Fit, Pair
from calibtui.study.observations import Gate, Point

STABLE_AGREEMENT = 0.9
_NEGLIGIBLE_GAIN = 0.02

Signal = Callable[[Point], float | None]
_Key = TypeVar("_Key", bound=Hashable)
SIGNALS: dict[str, Signal] = {
    "stability": lambda point: point.stability,
    "agreement": lambda point: point.agreement,
    "self_confidence": lambda point: point.self_confidence,
    "probes": lambda point: point.probes_known,
}


@dataclass(frozen=True)
class Lines:
    """Accuracy on stability, before and after the probe filter."""

    model: str | None
    cases: int
    cases_after: int
    before: Fit | None
    after: Fit | None


@dataclass(frozen=True)
class Stratum:
    basis: Basis
    kind: Kind
    cases: int
    right: int
    stable: int
    stable_but_wrong: int
    on_stability: Fit | None
    on_agreement: Fit | None


@dataclass(frozen=True)
class SelfConfidence:
    cases: int
    fit: Fit | None
    mean_stated: Estimate | None
    share_right: Estimate | None


@dataclass(frozen=True)
class SearchResults:
    cases: int
    fit: Fit | None
    """On the count's logarithm."""
    sparse_accuracy: Estimate | None
    rich_accuracy: Estimate | None


class Effect(StrEnum):
    NO_PROBES = "no_probes"
    REMOVED_NOTHING = "removed_nothing"
    TOO_LITTLE_DATA = "too_little_data"
    NO_DIFFERENCE = "no_difference"
    HELPED = "helped"
    HURT = "hurt"


@dataclass(frozen=True)
class ProbeFilter:
    effect: Effect
    removed: int
    r_squared_gain: Estimate | None
    kept_accuracy: Estimate | None
    removed_accuracy: Estimate | None


@dataclass(frozen=True)
class Ranking:
    signal: str
    cases: int
    auroc: Estimate | None


def against_accuracy(points: Sequence[Point], signal: Signal) -> list[Pair]:
    return [
        (point.question, value, point.accuracy)
        for point in points
        if (value := signal(point)) is not None and point.accuracy is not None
    ]


def log_results(point: Point) -> float | None:
    return None if point.search_results is None else math.log10(max(1, point.search_results))


def is_stable(point: Point) -> bool:
    return point.agreement >= STABLE_AGREEMENT


def grouped(points: Sequence[Point], key: Callable[[Point], _Key]) -> dict[_Key, list[Point]]:
    groups = defaultdict(list)
    for point in points:
        groups[key(point)].append(point)
    return groups


def stability_lines(points: Sequence[Point], model: str | None = None) -> Lines:
    kept = [point for point in points if point.gate.is_open]
    before = _line(points, SIGNALS["stability"])
    after = before if len(kept) == len(points) else _line(kept, SIGNALS["stability"])
    return Lines(model, len(points), len(kept), before, after)


def strata(points: Sequence[Point]) -> tuple[Stratum, ...]:
    groups = grouped(points, lambda point: (point.basis, point.kind))
    return tuple(
        Stratum(
            basis,
            kind,
            len(inside),
            sum(point.right for point in inside),
            sum(map(is_stable, inside)),
            sum(is_stable(point) and not point.right for point in inside),
            _line(inside, SIGNALS["stability"]),
            _line(inside, SIGNALS["agreement"]),
        )
        for (basis, kind), inside in sorted(groups.items())
    )


def self_confidence(points: Sequence[Point]) -> SelfConfidence:
    stated = [point for point in points if point.self_confidence is not None]
    return SelfConfidence(
        len(stated),
        _line(stated, SIGNALS["self_confidence"]),
        estimates.mean([(point.question, point.self_confidence or 0.0) for point in stated]),
        share_right(stated),
    )


def search_results(points: Sequence[Point]) -> SearchResults:
    counted = [point for point in points if point.search_results is not None]
    sides = grouped(counted, lambda point: (point.search_results or 0) < SPARSE_TOPIC_RESULTS)
    return SearchResults(
        len(counted),
        _line(counted, log_results),
        mean_accuracy(sides[True]),
        mean_accuracy(sides[False]),
    )


def probe_filter(points: Sequence[Point]) -> ProbeFilter:
    """It helped where the line fits better without the cases that it removes, beyond chance."""
    sides = grouped(points, lambda point: point.gate.is_open)
    kept, removed = (against_accuracy(sides[side], SIGNALS["stability"]) for side in (True, False))
    gain = None
    if all(estimates.is_enough([pair[0] for pair in side]) for side in (kept, removed)):
        is_kept = [True] * len(kept) + [False] * len(removed)
        gain = estimates.r_squared_gain([*kept, *removed], is_kept)
    if all(point.gate is Gate.UNPROBED for point in points):
        effect = Effect.NO_PROBES if points else Effect.TOO_LITTLE_DATA
    else:
        effect = _effect(gain) if sides[False] else Effect.REMOVED_NOTHING
    return ProbeFilter(
        effect, len(sides[False]), gain, mean_accuracy(sides[True]), mean_accuracy(sides[False])
    )


def rankings(points: Sequence[Point]) -> tuple[Ranking, ...]:
    found = []
    for name, signal in SIGNALS.items():
        pairs = [
            (point.question, value, float(point.right))
            for point in points
            if (value := signal(point)) is not None
        ]
        found.append(Ranking(name, len(pairs), estimates.auroc(pairs)))
    return tuple(found)


def share_right(points: Sequence[Point]) -> Estimate | None:
    return estimates.mean([(point.question, float(point.right)) for point in points])


def mean_accuracy(points: Sequence[Point]) -> Estimate | None:
    return estimates.mean(
        [(point.question, point.accuracy) for point in points if point.accuracy is not None]
    )


def _line(points: Sequence[Point], signal: Signal) -> Fit | None:
    return estimates.line(against_accuracy(points, signal))


def _effect(gain: Estimate | None) -> Effect:
    if gain is None or gain.low is None or gain.high is None:
        return Effect.TOO_LITTLE_DATA
    if gain.low > 0:
        return Effect.HELPED
    if gain.high < 0:
        return Effect.HURT
    is_negligible = max(-gain.low, gain.high) < _NEGLIGIBLE_GAIN
    return Effect.NO_DIFFERENCE if is_negligible else Effect.TOO_LITTLE_DATA
