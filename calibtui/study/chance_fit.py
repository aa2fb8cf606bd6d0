"""Fits the chance curves of one sort of run."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from calibtui.method.calibration import DIGITS, EVEN_ODDS, Curve, Group
from calibtui.method.consensus import agrees
from calibtui.method.kinds import Basis, Kind
from calibtui.method.prediction import Run
from calibtui.method.signals import Signals, consensus_of, is_unanimous, signals_of
from calibtui.method.tolerance import DEFAULT_TOLERANCE, Tolerance
from calibtui.study.excerpts import Excerpt
from calibtui.study.logistic import fit_logistic

TOLERANCES = (0.0, 0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.5)
# How many cases a prior is worth. Trust is lost faster than it is won.
_PRIOR_CASES_IF_WORSE = 20
_PRIOR_CASES_IF_BETTER = 60
_CASES_TO_JUDGE_UNANIMITY = 20
_PULL = (0.05, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0)
# Where the cases show no gain from agreement, it still breaks ties.
_LEAST_WEIGHTS = Signals(0.01, 0.0, 0.0, 0.0, 0.0, 0.0)


def fit_curves(
    excerpts: Sequence[Excerpt], most_repeats: int, prior: Group | None
) -> tuple[Curve, ...]:
    quantities = excerpts[0].case.run.kind is Kind.QUANTITY
    tolerances = TOLERANCES if quantities else (0.0,)
    return tuple(_fit_curve(excerpts, tolerance, most_repeats, prior) for tolerance in tolerances)


def _fit_curve(
    excerpts: Sequence[Excerpt], tolerance: float, most_repeats: int, prior: Group | None
) -> Curve:
    within = Tolerance(tolerance)
    points: dict[tuple[Signals, float], float] = defaultdict(float)
    unanimous = []
    for excerpt in excerpts:
        run, consensus = excerpt.case.run, excerpt.consensus
        right = agrees(consensus.answer, excerpt.case.truth, run.kind, within)
        signals = signals_of(run, consensus, tolerance, most_repeats)
        points[signals, right] += excerpt.weight
        if is_unanimous(consensus):
            unanimous.append((signals, right, excerpt.weight))
    # Without a prior, Laplace's one hit and one miss keep a few lucky cases from looking certain.
    curve, worth, cap, discount = EVEN_ODDS, 2, 1.0, 1.0
    if prior:
        curve = [curve for curve in prior.curves if curve.tolerance <= tolerance][-1]
        cap, discount = prior.highest, prior.discount
        surplus = sum(
            weight * (right - min(cap, curve.at(signals)))
            for (signals, right), weight in points.items()
        )
        worth = _PRIOR_CASES_IF_BETTER if surplus > 0 else _PRIOR_CASES_IF_WORSE
    longest = prior.most_repeats if prior else most_repeats
    for anchor, share in _anchors(run.kind, run.basis):
        if run.sort.panel:
            anchor = replace(
                anchor, vendors=tuple(str(at % 3) for at in range(len(anchor.answers)))
            )
        signals = signals_of(anchor, consensus_of(anchor), tolerance, longest)
        points[signals, min(cap, curve.at(signals)) * discount] += worth * share
    intercept, *weights = fit_logistic(
        [signals for signals, _ in points],
        [outcome for _, outcome in points],
        list(points.values()),
        (curve.intercept, *curve.weights),
        _PULL,
        _LEAST_WEIGHTS,
    )
    fitted = Curve(tolerance, round(intercept, DIGITS), tuple(round(w, DIGITS) for w in weights))
    return replace(fitted, unanimity=_unanimity(fitted, unanimous, curve.unanimity))


def _unanimity(curve: Curve, runs: list[tuple[Signals, bool, float]], prior: float) -> float:
    """The share of the curve's promise that identical answers kept, forgiving ordinary bad luck."""
    if math.fsum(weight for _, _, weight in runs) < _CASES_TO_JUDGE_UNANIMITY:
        return prior
    chances = [(curve.at(signals), weight) for signals, _, weight in runs]
    expected = math.fsum(chance * weight for chance, weight in chances)
    luck = 2 * math.sqrt(math.fsum(chance * (1 - chance) * weight for chance, weight in chances))
    kept = math.fsum(right * weight for _, right, weight in runs) + luck
    return round(kept / expected, DIGITS) if kept < expected else 1.0


def _anchors(kind: Kind, basis: Basis) -> Iterator[tuple[Run, float]]:
    """The shapes of run at which a fit is held to its prior, with shares that sum to 1.

    Half goes to runs that all agree, since only those can be supported.
    """
    counts, gaps = (3, 5, 10), (0.03, 0.3, 1.0)
    for count in counts:
        yield Run(kind, basis, DEFAULT_TOLERANCE, (1.0,) * count), 1 / (2 * len(counts))
        for strays in range(1, count):
            for gap in gaps:
                others = [(1 + gap) ** ((-1) ** i * (i // 2 + 1)) for i in range(strays)]
                run = Run(kind, basis, DEFAULT_TOLERANCE, (1.0,) * (count - strays) + (*others,))
                yield run, 1 / (2 * len(counts) * (count - 1) * len(gaps))
