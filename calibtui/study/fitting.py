"""Fits a calibration to cases: from nothing, or for one model on top of a prior."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from calibtui.errors import InputError
from calibtui.method.calibration import (
    FORMAT_VERSION,
    NO_FLOORS,
    Calibration,
    Group,
    nearest_group,
    predict,
)
from calibtui.method.kinds import Basis, Kind
from calibtui.method.prediction import Line
from calibtui.method.signals import FEWEST_ANSWERS
from calibtui.study.accuracy_fit import fit_bands, fit_line
from calibtui.study.cases import Case
from calibtui.study.chance_fit import DIGITS, fit_curves
from calibtui.study.excerpts import excerpts_of

FEW_CASES = 50
_SHORTFALL_PRIOR_CASES = 10
_CASES_FOR_A_LONGER_RUN = 30
_RECAST_NOTE = "There are no such cases with exact answers, so numbers that had to match stand in."


def fit(
    cases: Iterable[Case],
    *,
    name: str,
    rests_on: str,
    prior: Calibration | None = None,
    credit: str = "",
) -> Calibration:
    """Cases with under three answers, or a truth that does not suit their kind, are left out."""
    usable = [case for case in cases if _usable(case)]
    if not usable:
        raise InputError(
            "There is no case to fit. Each needs a true answer and at least three readable answers."
        )
    by_group: dict[tuple[Basis, Kind], list[Case]] = defaultdict(list)
    for case in usable:
        by_group[case.run.basis, case.run.kind].append(case)
    if prior is None:
        groups = _fit_afresh(by_group)
    else:
        groups = _refit(by_group, prior, _discount(usable, prior))
        credit = credit or prior.credit
        if len(usable) < FEW_CASES:
            rests_on = f"{rests_on} With so few cases, it leans on the {prior.name} calibration."
    groups.sort(key=lambda group: (group.basis, group.kind))
    return Calibration(FORMAT_VERSION, name, rests_on.strip(), len(usable), tuple(groups), credit)


def _usable(case: Case) -> bool:
    values = (*case.run.answers, case.truth)
    return len(case.run.answers) >= FEWEST_ANSWERS and all(
        case.run.kind is not Kind.QUANTITY if isinstance(value, str) else math.isfinite(value)
        for value in values
    )


def _fit_afresh(by_group: dict[tuple[Basis, Kind], list[Case]]) -> list[Group]:
    groups = [_fit_group(cases, None) for cases in by_group.values()]
    for (basis, kind), cases in by_group.items():
        if kind is Kind.QUANTITY and (basis, Kind.EXACT) not in by_group:
            # The quantity figures would not do: they give a near miss most of the credit.
            recast = [replace(case, run=replace(case.run, kind=Kind.EXACT)) for case in cases]
            groups.append(replace(_fit_group(recast, None), notes=(_RECAST_NOTE,)))
    return groups


def _refit(
    by_group: dict[tuple[Basis, Kind], list[Case]], prior: Calibration, discount: float
) -> list[Group]:
    groups = []
    for (basis, kind), cases in by_group.items():
        group = _fit_group(cases, _discounted(nearest_group(prior, basis, kind), discount))
        if len(cases) < FEW_CASES:
            count = "1 case" if len(cases) == 1 else f"{len(cases)} cases"
            note = f"This model has {count} like this, so the {prior.name} figures still weigh in."
            group = replace(group, notes=(note,))
        groups.append(group)
    for group in prior.groups:
        if (group.basis, group.kind) not in by_group:
            note = f"This model has no cases like this, so the {prior.name} figures stand in"
            if discount < 1:
                note += ", lowered because it fell short of them on other questions"
            groups.append(replace(_discounted(group, discount), notes=(f"{note}.", *group.notes)))
    return groups


def _fit_group(cases: Sequence[Case], prior: Group | None) -> Group:
    excerpts = excerpts_of(cases)
    counts = sorted((len(case.run.answers) + case.run.against for case in cases), reverse=True)
    enough = counts[_CASES_FOR_A_LONGER_RUN - 1 :]
    most_repeats = enough[0] if enough else counts[-1]
    if prior:
        most_repeats = max(most_repeats, prior.most_repeats) if enough else prior.most_repeats
    return Group(
        cases[0].run.basis,
        cases[0].run.kind,
        len(cases),
        most_repeats,
        fit_curves(excerpts, most_repeats, prior),
        fit_line(excerpts, prior),
        fit_bands(excerpts, most_repeats, prior),
        round(sum(case.right for case in cases) / len(cases), DIGITS),
    )


def _discount(cases: Sequence[Case], prior: Calibration) -> float:
    """Right answers as a share of those that the prior expected, on the model's worst basis."""
    shares = [1.0]
    for basis in Basis:
        inside = [case for case in cases if case.run.basis is basis]
        right = sum(case.right for case in inside)
        shares.append(_share_met(right, [predict(prior, case.run).chance for case in inside]))
        # A model that always scatters meets each low chance, yet is nothing like the prior's
        # models. Its questions may be harder, so it need only be right half as often.
        usual = [nearest_group(prior, basis, case.run.kind).share_right for case in inside]
        shares.append(_share_met(right, [share / 2 for share in usual]))
    return round(min(shares), DIGITS)


def _share_met(right: int, chances: Sequence[float]) -> float:
    # Two standard deviations of bad luck are forgiven, so only a plain shortfall counts.
    luck = 2 * math.sqrt(math.fsum(chance * (1 - chance) for chance in chances))
    return (right + luck + _SHORTFALL_PRIOR_CASES) / (math.fsum(chances) + _SHORTFALL_PRIOR_CASES)


def _discounted(group: Group, discount: float) -> Group:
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
