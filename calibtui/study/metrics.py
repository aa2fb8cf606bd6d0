"""How well predictions held. Each figure is None where the cases cannot give one."""

import math
import random
import statistics
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")
_ROUNDING = 1e-9


@dataclass(frozen=True)
class ReliabilityBin:
    low: float
    high: float
    cases: int
    chance: float
    """The mean chance that was given."""
    right: float
    """The share that turned out right."""


@dataclass(frozen=True)
class Interval:
    low: float
    high: float


def auroc(scores: Sequence[float], right: Sequence[bool]) -> float | None:
    """How often a right case outscores a wrong one. A tie counts as half."""
    wins, rights, wrongs = 0.0, 0, 0
    for _, tied in groupby(sorted(zip(scores, right, strict=True)), key=lambda pair: pair[0]):
        outcomes = [outcome for _, outcome in tied]
        right_here = sum(outcomes)
        wrong_here = len(outcomes) - right_here
        wins += right_here * (wrongs + wrong_here / 2)
        rights += right_here
        wrongs += wrong_here
    return wins / (rights * wrongs) if rights and wrongs else None


def reliability_bins(
    chances: Sequence[float], right: Sequence[bool], bins: int = 10
) -> list[ReliabilityBin]:
    """Bins of equal width, without the empty ones."""
    members = defaultdict(list)
    for chance, outcome in zip(chances, right, strict=True):
        members[min(bins - 1, int(chance * bins))].append((chance, outcome))
    return [
        ReliabilityBin(
            index / bins,
            (index + 1) / bins,
            len(inside),
            statistics.fmean(chance for chance, _ in inside),
            statistics.fmean(outcome for _, outcome in inside),
        )
        for index, inside in sorted(members.items())
    ]


def expected_calibration_error(
    chances: Sequence[float], right: Sequence[bool], bins: int = 10
) -> float | None:
    """The gap between the chance and the share right, averaged over the cases' bins."""
    filled = reliability_bins(chances, right, bins)
    gaps = math.fsum(each.cases * abs(each.chance - each.right) for each in filled)
    return gaps / len(chances) if filled else None


def r_squared(xs: Sequence[float], ys: Sequence[float]) -> float | None:
    """Of the least-squares line of `ys` on `xs`."""
    if len(set(xs)) < 2 or len(set(ys)) < 2:
        return None
    return min(1.0, statistics.correlation(xs, ys) ** 2)


def floor_coverage(floors: Sequence[float], accuracies: Sequence[float]) -> float | None:
    """The share of cases whose accuracy, clipped at 0, reached their floor."""
    held = [max(0.0, a) >= floor - _ROUNDING for floor, a in zip(floors, accuracies, strict=True)]
    return statistics.fmean(held) if held else None


def cluster_bootstrap(
    items: Sequence[T],
    question_of: Callable[[T], Hashable],
    statistic: Callable[[list[T]], float | None],
    *,
    draws: int = 1000,
    level: float = 0.95,
    seed: int = 0,
) -> Interval | None:
    """A percentile interval. Whole questions are drawn, since models err on the same ones.

    None with one question, or where most draws have no figure.
    """
    by_question = defaultdict(list)
    for item in items:
        by_question[question_of(item)].append(item)
    clusters = list(by_question.values())
    if len(clusters) < 2:
        return None
    chooser = random.Random(seed)
    drawn = (
        statistic([item for each in chooser.choices(clusters, k=len(clusters)) for item in each])
        for _ in range(draws)
    )
    figures = sorted(figure for figure in drawn if figure is not None)
    if len(figures) <= draws / 2:
        return None
    tail = int((1 - level) / 2 * len(figures))
    return Interval(figures[tail], figures[-1 - tail])
