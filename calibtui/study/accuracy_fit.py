"""Fits the line and the floors of one sort of run."""

import math
from collections.abc import Sequence

from calibtui.method.calibration import DIGITS, Band, Group
from calibtui.method.prediction import Line
from calibtui.method.signals import BANDS, TIERS, band_of, tier_of
from calibtui.study.excerpts import Excerpt

_MISS_RATE = 0.1
# A floor at the ceiling itself would fail on a truth that is rounded another way.
_HIGHEST_FLOOR = 0.99
# A lower one tells nobody anything, and can still fail.
_LOWEST_FLOOR = 0.1
_PRIOR_CASES = 10
_ENOUGH_QUESTIONS = 30

_Cell = tuple[int, int]
"""A band of agreement, and a tier of stability."""
_CELLS = [(band, tier) for band in range(len(BANDS)) for tier in range(len(TIERS))]


def fit_line(excerpts: Sequence[Excerpt], prior: Group | None) -> Line:
    """Weighted least squares. It never slopes down."""
    points = [
        (max(0.0, excerpt.consensus.stability or 0.0), accuracy, excerpt.weight)
        for excerpt, accuracy in _measurable(excerpts)
    ]
    if prior:
        points += [(end, prior.line.at(end), _PRIOR_CASES / 2) for end in (0.0, 1.0)]
    if not points:
        return Line(0.0, 1.0)
    total = math.fsum(weight for _, _, weight in points)
    mean_x = math.fsum(x * weight for x, _, weight in points) / total
    mean_y = math.fsum(y * weight for _, y, weight in points) / total
    variance = math.fsum((x - mean_x) ** 2 * weight for x, _, weight in points)
    covariance = math.fsum((x - mean_x) * (y - mean_y) * weight for x, y, weight in points)
    slope = max(0.0, covariance / variance) if variance / total > 1e-4 else 0.0
    return Line(round(mean_y - slope * mean_x, DIGITS), round(slope, DIGITS))


def fit_bands(
    excerpts: Sequence[Excerpt], most_repeats: int, prior: Group | None
) -> tuple[Band, ...]:
    members: dict[_Cell, list[Excerpt]] = {cell: [] for cell in _CELLS}
    origins: list[set[int]] = [set() for _ in BANDS]
    for excerpt in excerpts:
        band = band_of(excerpt.consensus)
        members[band, tier_of(excerpt.case.run, excerpt.consensus, most_repeats)].append(excerpt)
        origins[band].add(excerpt.origin)
    measured = {
        (band, tier): _floor(inside, prior.bands[band].floors[tier] if prior else None)
        for (band, tier), inside in members.items()
    }
    floors = _monotone({cell: floor for cell, floor in measured.items() if floor is not None})
    return tuple(
        Band(tuple(floors[band, tier] for tier in range(len(TIERS))), len(origins[band]))
        for band in range(len(BANDS))
    )


def _monotone(measured: dict[_Cell, float]) -> dict[_Cell, float]:
    """Lowers floors until less agreement or stability never earns more, then fills the gaps.

    A floor that better runs do not reach comes from one field's quirk, and fails in the next.
    """

    def no_better(cell: _Cell, other: _Cell) -> bool:
        return cell[0] <= other[0] and cell[1] <= other[1]

    lowered = {
        cell: min(floor for other, floor in measured.items() if no_better(cell, other))
        for cell in measured
    }
    return {
        cell: max(
            (floor for other, floor in lowered.items() if no_better(other, cell)), default=0.0
        )
        for cell in _CELLS
    }


def _floor(excerpts: Sequence[Excerpt], prior_floor: float | None) -> float | None:
    """The conformal quantile of accuracy over ceiling. None with too few questions for one."""
    scores = [
        (accuracy / (excerpt.consensus.ceiling or 1.0), excerpt.weight)
        for excerpt, accuracy in _measurable(excerpts)
    ]
    questions = len({excerpt.case.question for excerpt in excerpts})
    highest = _HIGHEST_FLOOR
    if prior_floor is not None and questions < _ENOUGH_QUESTIONS:
        # Few cases can lower the prior's floor, but not raise it.
        scores.append((prior_floor, _PRIOR_CASES))
        questions += _PRIOR_CASES
        highest = prior_floor
    if not scores or _MISS_RATE * (questions + 1) < 1:
        return None
    # One standard error of room, so that nine in ten holds for this fit and not just on average.
    miss_rate = _MISS_RATE - math.sqrt(_MISS_RATE * (1 - _MISS_RATE) / questions)
    may_miss = miss_rate * math.fsum(weight for _, weight in scores)
    for score, weight in sorted(scores):
        may_miss -= weight
        if may_miss < 0:
            return highest if score >= highest else _hundredth_below(score)
    return 0.0


def _hundredth_below(score: float) -> float:
    # Strictly below, so that rounding error cannot fail the cases that tie with the score.
    floor = (math.ceil(score * 100 - 1e-6) - 1) / 100
    return floor if floor >= _LOWEST_FLOOR else 0.0


def _measurable(excerpts: Sequence[Excerpt]) -> list[tuple[Excerpt, float]]:
    # Beside a truth of zero, any other answer is as wrong as can be.
    return [
        (excerpt, excerpt.case.accuracy or 0.0)
        for excerpt in excerpts
        if excerpt.consensus.ceiling is not None
    ]
