"""A calibration's fitted figures, and the prediction that they give for a run."""

import math
from collections import Counter
from dataclasses import dataclass, replace

from calibtui.method.consensus import Consensus
from calibtui.method.kinds import Basis, Kind
from calibtui.method.phrases import counted
from calibtui.method.prediction import Line, Prediction, Run, Sort
from calibtui.method.signals import (
    BANDS,
    FEWEST_ANSWERS,
    TIERS,
    Signals,
    band_of,
    consensus_of,
    is_unanimous,
    signals_of,
    tier_of,
)
from calibtui.method.tolerance import DEFAULT_TOLERANCE

FORMAT_VERSION = 2
DIGITS = 4
NO_FLOORS = (0.0,) * len(TIERS)
_NO_OWN_CASES = "This model has no cases like this"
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
    """The figures for one sort of run."""

    basis: Basis
    kind: Kind
    cases: int
    most_repeats: int
    """The most repeats of one vendor that the cases speak for."""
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
    two_sided: bool = False
    panel: bool = False
    highest: float = 1.0
    """No miss in n questions supports a chance of at most 1 - 3/n (the rule of three)."""

    @property
    def sort(self) -> Sort:
        return Sort(self.basis, self.kind, self.two_sided, self.panel)


@dataclass(frozen=True)
class Calibration:
    version: int
    name: str
    """`default`, or the label of the model or panel that it was fitted to."""
    rests_on: str
    cases: int
    groups: tuple[Group, ...]
    credit: str = ""


def predict(calibration: Calibration, run: Run) -> Prediction:
    group, consensus = nearest_group(calibration, run.sort), consensus_of(run)
    notes = [*group.notes]
    if run.sort.panel and not group.panel:
        notes.append("No such cases have several vendors, so these count as repeats of one model.")
    if not group.panel:
        run = replace(run, vendors=())
    chance = _chance(group, run, consensus)
    if group.panel and consensus.agreement == 1:
        # Vendors that agree are worth at least as much as that many repeats of one.
        alone = replace(run, vendors=())
        chance = max(chance, _chance(nearest_group(calibration, alone.sort), alone, consensus))
    band = band_of(consensus)
    # A run that is longer than the recorded ones can fall in a band that holds none of them.
    cases = next((each.cases for each in group.bands[band::-1] if each.cases), group.cases)
    said = (*_borrowing_notes(group, run), *notes)
    ceiling = consensus.ceiling
    if ceiling is None or consensus.stability is None:
        return Prediction(chance, None, None, None, group.line, cases, said)
    ceiling = min(1.0, max(0.0, ceiling))
    floor = group.bands[band].floors[tier_of(run, consensus, group.most_repeats)] * ceiling
    # The floor has a measured coverage and the line has none, so the line gives way.
    predicted = min(ceiling, max(floor, group.line.at(consensus.stability)))
    return Prediction(chance, predicted, floor, ceiling, group.line, cases, said)


def nearest_group(calibration: Calibration, sort: Sort) -> Group:
    """Text borrows exact, and a panel one model's record. Else only memory's record is lent."""
    can_borrow = sort.basis is Basis.DERIVED or (
        sort.kind is Kind.CHOICE and sort.basis is not Basis.ESTIMATED
    )
    wanted = (
        Sort(basis, kind, sort.two_sided, panel)
        for basis in (sort.basis, *[Basis.RECALLED] * can_borrow)
        for panel in (sort.panel, False)
        for kind in (sort.kind, *[Kind.EXACT] * (sort.kind is Kind.TEXT))
    )
    groups = {group.sort: group for group in calibration.groups}
    return next((groups[each] for each in wanted if each in groups), _group_without_cases(sort))


def share_of_default(own: Calibration, default: Calibration) -> float:
    """How much of the default's chance a model keeps for agreeing repeats, where it does worst."""
    shares = [1.0, *(group.discount for group in own.groups)]
    for sort in (group.sort for group in own.groups if not (is_borrowed(group) or group.panel)):
        run = Run(sort.kind, sort.basis, DEFAULT_TOLERANCE, (1.0,) * 5, two_sided=sort.two_sided)
        # Where even the default is mostly wrong, the ratio would be noise.
        if (usual := predict(default, run).chance) > 0.5:
            shares.append(predict(own, run).chance / usual)
    return min(shares)


def completed(own: Calibration, default: Calibration) -> Calibration:
    """With figures for each sort of run that the default has gained since `own` was fitted."""
    groups = {group.sort: group for group in own.groups}
    lacking = [group for group in default.groups if group.sort not in groups]
    if not lacking:
        return own
    measured = [group.sort for group in own.groups if not is_borrowed(group)]
    # A model that fell well short of the default is no more trusted on a new sort of question.
    discount = share_of_default(own, default)
    added = []
    for group in lacking:
        # Calculations counted as recalled before `derived` was told apart.
        former = Sort(Basis.RECALLED, group.kind)
        if group.sort == former._replace(basis=Basis.DERIVED) and former in measured:
            note = "This model's recalled cases stand in. Calibrate it again for derived ones."
            added.append(replace(groups[former], basis=Basis.DERIVED, notes=(note,)))
        else:
            added.append(borrowed(group, default.name, discount))
    return replace(own, groups=(*own.groups, *added))


def borrowed(group: Group, lender: str, discount: float) -> Group:
    """Another calibration's figures, for a sort of run that has no cases of its own."""
    note = f"{_NO_OWN_CASES}, so the {lender} figures stand in"
    if discount < 1:
        note += ", lowered because it fell short of them on other questions"
    return replace(discounted(group, discount), notes=(f"{note}.", *group.notes))


def is_borrowed(group: Group) -> bool:
    return any(note.startswith(_NO_OWN_CASES) for note in group.notes)


def discounted(group: Group, discount: float) -> Group:
    # A floor needs nine in ten to hold, which a model this far behind cannot be assumed to reach.
    keeps_floors = discount >= 0.9
    return replace(
        group,
        discount=round(group.discount * discount, DIGITS),
        line=Line(*(round(v * discount, DIGITS) for v in (group.line.intercept, group.line.slope))),
        bands=tuple(
            band if keeps_floors else replace(band, floors=NO_FLOORS) for band in group.bands
        ),
    )


def _group_without_cases(sort: Sort) -> Group:
    alone = sort._replace(panel=False)
    note = f"The calibration has no {alone} cases, so the chance is only even odds."
    bands, line = (Band(NO_FLOORS, 0),) * len(BANDS), Line(0.0, 1.0)
    group = Group(sort.basis, sort.kind, 0, 50, (EVEN_ODDS,), line, bands, notes=(note,))
    return replace(group, two_sided=sort.two_sided)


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
    if group.most_repeats < FEWEST_ANSWERS and not group.panel:
        # A record of single answers holds no split, so it speaks only for the share that agrees.
        fitted *= consensus.agreement
    return min(group.highest, _LEAST_DOUBT + (1 - 2 * _LEAST_DOUBT) * fitted * group.discount)


def _borrowing_notes(group: Group, run: Run) -> list[str]:
    notes = []
    if group.kind is not run.kind:
        notes.append("There are no cases with text answers, so those with exact answers stand in.")
    if group.basis is not run.basis:
        notes.append(f"There are no {run.basis} cases like this, so {group.basis} ones stand in.")
    longest = max(Counter(run.counted_vendors).values())
    if longest > group.most_repeats:
        each = " of each vendor" if group.panel else ""
        notes.append(
            f"The calibration's cases have up to {counted(group.most_repeats, 'repeat')}{each}, "
            f"so these {longest} count for no more than that."
        )
    return notes
