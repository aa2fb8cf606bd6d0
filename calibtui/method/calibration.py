"""A calibration's fitted figures, and the prediction that they give for a run."""

import math
from dataclasses import dataclass

from calibtui.method.consensus import Consensus
from calibtui.method.kinds import Basis, Kind
from calibtui.method.prediction import Line, Prediction, Run
from calibtui.method.signals import (
    BANDS,
    TIERS,
    Signals,
    band_of,
    consensus_of,
    is_unanimous,
    signals_of,
    tier_of,
)

FORMAT_VERSION = 1
RESEARCHED_CAP = 0.94
"""No miss in the source post's 52 cases supports at most 1 - 3/52 (the rule of three)."""
NO_FLOORS = (0.0,) * len(TIERS)
_LEAST_DOUBT = 0.001
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Curve:
    """A logistic curve: the chance that the consensus is within `tolerance` of the truth."""

    tolerance: float
    intercept: float
    weights: tuple[float, ...]
    """One for each of the Signals, none below zero."""
    unanimity: float = 1.0
    """Scales the chance of identical answers, where those did plainly worse than the curve.

    A model that repeats one round estimate is no nearer the truth for it.
    """

    def at(self, signals: Signals) -> float:
        log_odds = self.intercept + sum(w * s for w, s in zip(self.weights, signals, strict=True))
        return (1 + math.tanh(log_odds / 2)) / 2


EVEN_ODDS = Curve(0.0, 0.0, (0.0,) * len(Signals._fields))


@dataclass(frozen=True)
class Band:
    floors: tuple[float, ...]
    """One for each of TIERS, as a share of the run's ceiling."""
    cases: int


@dataclass(frozen=True)
class Group:
    """The figures for one basis and kind."""

    basis: Basis
    kind: Kind
    cases: int
    most_repeats: int
    """The longest run that the cases speak for."""
    curves: tuple[Curve, ...]
    """From tolerance 0 upward."""
    line: Line
    bands: tuple[Band, ...]
    """One for each of BANDS."""
    share_right: float = 0.0
    """Of all its cases, whatever their agreement."""
    discount: float = 1.0
    """Scales borrowed figures down for a model that fell short of them elsewhere."""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Calibration:
    version: int
    name: str
    """`default`, or the label of the model that it was fitted to."""
    rests_on: str
    cases: int
    groups: tuple[Group, ...]
    credit: str = ""


def predict(calibration: Calibration, run: Run) -> Prediction:
    group = nearest_group(calibration, run.basis, run.kind)
    consensus = consensus_of(run)
    band = group.bands[band_of(consensus)]
    chance = _chance(group, run, consensus)
    notes = [*_borrowing_notes(group, run, consensus), *group.notes]
    if run.basis is Basis.RESEARCHED:
        cap, note = _researched_cap(group)
        chance = min(chance, cap)
        notes.insert(0, note)
    ceiling = consensus.ceiling
    if ceiling is None or consensus.stability is None:
        return Prediction(chance, None, None, None, group.line, band.cases, tuple(notes))
    ceiling = min(1.0, max(0.0, ceiling))
    floor = band.floors[tier_of(run, consensus, group.most_repeats)] * ceiling
    # The floor has a measured coverage and the line has none, so the line gives way.
    predicted = min(ceiling, max(floor, group.line.at(consensus.stability)))
    return Prediction(chance, predicted, floor, ceiling, group.line, band.cases, tuple(notes))


def nearest_group(calibration: Calibration, basis: Basis, kind: Kind) -> Group:
    """Researched borrows worked, and text borrows exact. No other pair is alike enough."""
    bases = (basis, Basis.WORKED) if basis is Basis.RESEARCHED else (basis,)
    kinds = (kind, Kind.EXACT) if kind is Kind.TEXT else (kind,)
    groups = {(group.basis, group.kind): group for group in calibration.groups}
    nearest = (groups[b, k] for b in bases for k in kinds if (b, k) in groups)
    return next(nearest, None) or _group_without_cases(basis, kind)


def _group_without_cases(basis: Basis, kind: Kind) -> Group:
    note = f"The calibration has no {basis} {kind} cases, so the chance is only even odds."
    bands = (Band(NO_FLOORS, 0),) * len(BANDS)
    return Group(basis, kind, 0, 50, (EVEN_ODDS,), Line(0.0, 1.0), bands, notes=(note,))


def _chance(group: Group, run: Run, consensus: Consensus) -> float:
    allowed = 0.0
    if run.kind is Kind.QUANTITY:
        allowed = run.tolerance.share_of(float(consensus.answer)) * (1 + _ROUNDING)
    # What is within a strict tolerance is within a loose one, so curves that cross do no harm.
    fitted = max(
        curve.at(signals_of(run, consensus, curve.tolerance, group.most_repeats))
        * (curve.unanimity if is_unanimous(consensus) else 1)
        for curve in group.curves
        if curve.tolerance <= allowed
    )
    return _LEAST_DOUBT + (1 - 2 * _LEAST_DOUBT) * fitted * group.discount


def _researched_cap(group: Group) -> tuple[float, str]:
    own = group.cases if group.basis is Basis.RESEARCHED else 0
    if own and 1 - 3 / own > RESEARCHED_CAP:
        return 1 - 3 / own, f"The chance is capped at what {own} researched cases can support."
    source = "lean on" if own else "borrow"
    return RESEARCHED_CAP, (
        f"Researched answers {source} the record of worked problems. The chance is capped at "
        f"{RESEARCHED_CAP:.0%}: the source post's 52 cases cannot support more."
    )


def _borrowing_notes(group: Group, run: Run, consensus: Consensus) -> list[str]:
    notes = []
    if group.kind is not run.kind:
        notes.append("There are no cases with text answers, so those with exact answers stand in.")
    if consensus.counted > group.most_repeats:
        notes.append(
            f"The calibration's cases have up to {group.most_repeats} repeats, "
            f"so these {consensus.counted} count for no more than that."
        )
    return notes
