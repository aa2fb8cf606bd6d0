"""Fits the line and the floors of one basis and kind."""

import math
from collections.abc import Sequence
from itertools import accumulate

from calibtui.method.calibration import Band, Group
from calibtui.method.prediction import Line
from calibtui.method.signals import BANDS, band_of
from calibtui.study.chance_fit import DIGITS
from calibtui.study.excerpts import Excerpt

_MISS_RATE = 0.1
# A floor at the ceiling itself would fail on a truth that is rounded another way.
_HIGHEST_FLOOR = 0.99
_PRIOR_CASES = 10
_ENOUGH_QUESTIONS = 30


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


def fit_bands(excerpts: Sequence[Excerpt], prior: Group | None) -> tuple[Band, ...]:
    members: list[list[Excerpt]] = [[] for _ in BANDS]
    for excerpt in excerpts:
        members[band_of(excerpt.consensus)].append(excerpt)
    floors = [
        _floor(inside, prior.bands[band].floor if prior else None)
        for band, inside in enumerate(members)
    ]
    # Less agreement never earns a higher floor. A band without cases has no say in that.
    limits = [
        floor if inside or prior else 1.0 for floor, inside in zip(floors, members, strict=True)
    ]
    limits = list(accumulate(reversed(limits), min))[::-1]
    return tuple(
        Band(min(floor, limit), len({excerpt.origin for excerpt in inside}))
        for floor, limit, inside in zip(floors, limits, members, strict=True)
    )


def _floor(excerpts: Sequence[Excerpt], prior_floor: float | None) -> float:
    """The conformal quantile of accuracy over ceiling, counting questions as the sample size."""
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
        return 0.0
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
    return max(0, math.ceil(score * 100 - 1e-6) - 1) / 100


def _measurable(excerpts: Sequence[Excerpt]) -> list[tuple[Excerpt, float]]:
    # Beside a truth of zero, any other answer is as wrong as can be.
    return [
        (excerpt, excerpt.case.accuracy or 0.0)
        for excerpt in excerpts
        if excerpt.consensus.ceiling is not None
    ]
