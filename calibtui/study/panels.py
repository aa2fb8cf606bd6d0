"""Several models' runs at one question as a panel, and what each further vendor was worth."""

import statistics
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from calibtui.method.assessment import Flag, ModelAssessment
from calibtui.method.calibration import Calibration
from calibtui.method.consensus import agrees
from calibtui.method.evidence import Evidence
from calibtui.method.kinds import Answer, Match
from calibtui.method.panel import match_with, panel_label, pooled
from calibtui.method.verdict import assess
from calibtui.providers.families import vendor_of
from calibtui.session.model import RECORDED
from calibtui.session.session import Session
from calibtui.study.cases import Case
from calibtui.study.observations import Observation

_MOST_VENDORS = 3


@dataclass(frozen=True)
class Agreement:
    """The runs that the panels' first so many vendors make."""

    vendors: int
    one_call_each: bool
    """Only each model's first repeat is taken."""
    runs: int
    agreed: int
    """Every repeat gave an answer, and all the answers agree."""
    wrong: int
    mean_chance: float | None
    """Of the runs that agreed, by the default calibration."""


@dataclass(frozen=True)
class Vendors:
    panels: int
    """Those with two or more vendors whose gates did not fail."""
    agreement: tuple[Agreement, ...]
    agreed_but_wrong: int
    """The first model's runs."""
    caught_by_second: int
    caught: int
    """Of those, how many the second vendor, or either of the next two, answered differently."""


def label_of_panel(session: Session) -> str | None:
    """None for the models of one vendor, whose own calibrations give their chance."""
    labels = [model.label for model in session.plan.models]
    return panel_label(labels) if len(set(map(vendor_of, labels))) > 1 else None


def joined_sessions(sessions: Iterable[Session]) -> list[Session]:
    """A study asks each model in a session of its own. Their first runs join, and so on."""
    alike: dict[object, dict[str, list[Session]]] = defaultdict(lambda: defaultdict(list))
    for session in sessions:
        plan, (model, *others) = session.plan, session.plan.models
        if session.study and not others and model.provider != RECORDED:
            asked = plan.question, plan.unit, plan.kind, plan.repeats, plan.search, plan.probes
            alike[asked, plan.basis, plan.tolerance, session.truth][model.label].append(session)
    runs = (run for by_model in alike.values() for run in zip_longest(*by_model.values()))
    return [_joined(members) for run in runs if len(members := list(filter(None, run))) > 1]


def panel_case(observed: Sequence[Observation]) -> Case | None:
    """Of one session's models. A verdict gives no credit to one whose gate failed."""
    if not all(each.gate.is_open for each in observed):
        return None
    case = replace(observed[0], evidence=pooled([each.evidence for each in observed])).case
    return case if case and case.run.sort.panel else None


def vendors_worth(panels: Iterable[Sequence[Observation]], default: Calibration) -> Vendors:
    teams = [
        (team, truth)
        for observed in panels
        if (truth := observed[0].truth) is not None and len(team := _team(observed)) > 1
    ]
    rows = [_agreement(teams, size, default) for size in range(1, _MOST_VENDORS + 1)]
    if any(len(each.repeats) > 1 for team, _ in teams for each in team):
        firsts = [(_first_repeats(team), truth) for team, truth in teams]
        rows.append(replace(_agreement(firsts, _MOST_VENDORS, default), one_call_each=True))
    dissent = [
        [bool(each.answers) and match_with(each, first) is Match.DIFFERENT for each in others]
        for (first, *others), truth in teams
        if (alone := _agreed([first], default)) and _is_wrong(alone, truth)
    ]
    return Vendors(
        panels=len(teams),
        agreement=tuple(row for row in rows if row.runs),
        agreed_but_wrong=len(dissent),
        caught_by_second=sum(each[0] for each in dissent),
        caught=sum(map(any, dissent)),
    )


def _joined(members: Sequence[Session]) -> Session:
    models = tuple(member.plan.models[0] for member in members)
    asked = list(enumerate((member, call) for member in members for call in member.calls))
    return replace(
        members[0],
        plan=replace(members[0].plan, models=models),
        calls=tuple(replace(call, position=at) for at, (_, call) in asked),
        replies={at: member.replies[call.position] for at, (member, call) in asked},
        corrections={
            at: member.corrections[call.position]
            for at, (member, call) in asked
            if call.position in member.corrections
        },
        judgements=tuple(each for member in members for each in member.judgements),
        results=(),
        finished=False,
    )


def _team(observed: Sequence[Observation]) -> list[Evidence]:
    """Each vendor's first model, in the order given, so that a panel makes one run of a size."""
    first: dict[str, Evidence] = {}
    for each in observed:
        if each.gate.is_open:
            first.setdefault(each.evidence.vendor, each.evidence)
    return list(first.values())[:_MOST_VENDORS]


def _first_repeats(team: Sequence[Evidence]) -> list[Evidence]:
    """With the models held against each other afresh, since their answers may have changed."""
    cut = [replace(each, repeats=each.repeats[:1], versus=()) for each in team]
    answering = [each for each in cut if each.answers]

    def versus(own: Evidence) -> tuple[tuple[str, Match], ...]:
        others = (each for each in answering if each is not own and own.answers)
        return tuple((other.model, match_with(own, other)) for other in others)

    return [replace(each, versus=versus(each)) for each in cut]


def _agreement(
    teams: Sequence[tuple[list[Evidence], Answer]], size: int, default: Calibration
) -> Agreement:
    runs = [(team[:size], truth) for team, truth in teams if len(team) >= size]
    agreed = [(found, truth) for team, truth in runs if (found := _agreed(team, default))]
    chances = [each.prediction.chance for each, _ in agreed if each.prediction]
    return Agreement(
        vendors=size,
        one_call_each=False,
        runs=len(runs),
        agreed=len(agreed),
        wrong=sum(_is_wrong(*each) for each in agreed),
        mean_chance=statistics.fmean(chances) if chances else None,
    )


def _agreed(team: Sequence[Evidence], default: Calibration) -> ModelAssessment | None:
    if any(len(each.answers) < len(each.repeats) for each in team):
        return None
    overall = assess(team, lambda _: default).overall
    is_whole = overall.consensus and overall.consensus.agreement == 1
    return overall if is_whole and Flag.MODELS_DISAGREE not in overall.flags else None


def _is_wrong(assessed: ModelAssessment, truth: Answer) -> bool:
    evidence, consensus = assessed.evidence, assessed.consensus
    return not (consensus and agrees(consensus.answer, truth, evidence.kind, evidence.tolerance))
