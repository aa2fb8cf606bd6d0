"""Fits a calibration to cases: from nothing, or for one model on top of a prior."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from calibtui.errors import InputError
from calibtui.method.calibration import (
    DIGITS,
    FORMAT_VERSION,
    Calibration,
    Group,
    borrowed,
    discounted,
    nearest_group,
    predict,
)
from calibtui.method.kinds import Basis, Kind
from calibtui.method.phrases import counted
from calibtui.method.prediction import Sort
from calibtui.method.signals import FEWEST_ANSWERS
from calibtui.study.accuracy_fit import fit_bands, fit_line
from calibtui.study.cases import Case
from calibtui.study.chance_fit import fit_curves
from calibtui.study.excerpts import excerpts_of, repeats_of

FEW_CASES = 50
_EVEN_ODDS = 0.5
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
    by_sort: dict[Sort, list[Case]] = defaultdict(list)
    for case in usable:
        by_sort[case.run.sort].append(case)
    if prior is None:
        groups = _fit_afresh(by_sort)
    else:
        groups = _refit(by_sort, prior, _discount(usable, prior))
        credit = credit or prior.credit
        if len(usable) < FEW_CASES:
            rests_on = f"{rests_on} With so few cases, it leans on the {prior.name} calibration."
    groups.sort(key=lambda group: group.sort)
    return Calibration(FORMAT_VERSION, name, rests_on.strip(), len(usable), tuple(groups), credit)


def _usable(case: Case) -> bool:
    run = case.run
    # The recordings of choices hold one answer of each model.
    fewest = 1 if run.kind is Kind.CHOICE and repeats_of(run) == 1 else FEWEST_ANSWERS
    return len(run.answers) >= fewest and all(
        run.kind is not Kind.QUANTITY if isinstance(value, str) else math.isfinite(value)
        for value in (*run.answers, case.truth)
    )


def _fit_afresh(by_sort: dict[Sort, list[Case]]) -> list[Group]:
    groups = [_fit_group(cases, None) for cases in by_sort.values()]
    for sort, cases in by_sort.items():
        # A derived value is never exact: it differs in the digits of the properties used.
        is_wanted = (
            sort.basis is not Basis.DERIVED and sort._replace(kind=Kind.EXACT) not in by_sort
        )
        if sort.kind is Kind.QUANTITY and is_wanted:
            # The quantity figures would not do: they give a near miss most of the credit.
            recast = [replace(case, run=replace(case.run, kind=Kind.EXACT)) for case in cases]
            groups.append(replace(_fit_group(recast, None), notes=(_RECAST_NOTE,)))
    return groups


def _refit(by_sort: dict[Sort, list[Case]], prior: Calibration, discount: float) -> list[Group]:
    groups = []
    for sort, cases in by_sort.items():
        group = _fit_group(cases, discounted(nearest_group(prior, sort), discount))
        if len(cases) < FEW_CASES:
            count = counted(len(cases), "case")
            note = f"This model has {count} like this, so the {prior.name} figures still weigh in."
            group = replace(group, notes=(note,))
        groups.append(group)
    lacking = (group for group in prior.groups if group.sort not in by_sort)
    return groups + [borrowed(group, prior.name, discount) for group in lacking]


def _fit_group(cases: Sequence[Case], prior: Group | None) -> Group:
    excerpts, sort = excerpts_of(cases), cases[0].run.sort
    most_repeats = _most_repeats(cases, prior)
    supported = max(_EVEN_ODDS, 1 - 3 / len({case.question for case in cases}))
    return Group(
        sort.basis,
        sort.kind,
        len(cases),
        most_repeats,
        fit_curves(excerpts, most_repeats, prior),
        fit_line(excerpts, prior),
        fit_bands(excerpts, most_repeats, prior),
        round(sum(case.right for case in cases) / len(cases), DIGITS),
        two_sided=sort.two_sided,
        panel=sort.panel,
        # The prior's cases stand behind a refit too.
        highest=max(_rounded_down(supported), prior.highest if prior and prior.cases else 0.0),
    )


def _most_repeats(cases: Sequence[Case], prior: Group | None) -> int:
    sort = cases[0].run.sort
    if sort.panel and sort.kind is Kind.CHOICE:
        # One vendor's picks are too alike for a second to add to the first.
        return 1
    counts = sorted(
        (max(Counter(each.run.counted_vendors).values()) for each in cases), reverse=True
    )
    enough = counts[_CASES_FOR_A_LONGER_RUN - 1 :]
    if prior:
        return max([*enough[:1], prior.most_repeats])
    return enough[0] if enough else counts[-1]


def _rounded_down(share: float) -> float:
    return float(math.floor(share * 10**DIGITS) / 10**DIGITS)


def _discount(cases: Sequence[Case], prior: Calibration) -> float:
    """Right answers as a share of those that the prior expected, on the model's worst basis."""
    shares = [1.0]
    for basis in Basis:
        inside = [case for case in cases if case.run.basis is basis]
        right = sum(case.right for case in inside)
        shares.append(_share_met(right, [predict(prior, case.run).chance for case in inside]))
        # A model that always scatters meets each low chance, yet is nothing like the prior's
        # models. Its questions may be harder, so it need only be right half as often.
        usual = [nearest_group(prior, case.run.sort).share_right for case in inside]
        shares.append(_share_met(right, [share / 2 for share in usual]))
    return round(min(shares), DIGITS)


def _share_met(right: int, chances: Sequence[float]) -> float:
    # Two standard deviations of bad luck are forgiven, so only a plain shortfall counts.
    luck = 2 * math.sqrt(math.fsum(chance * (1 - chance) for chance in chances))
    return (right + luck + _SHORTFALL_PRIOR_CASES) / (math.fsum(chances) + _SHORTFALL_PRIOR_CASES)
