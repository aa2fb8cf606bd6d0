"""Every analysis of a study. The field names are the keys of its JSON, and may not change."""

from collections.abc import Sequence
from dataclasses import dataclass

from calibtui.store.calibrations import default_calibration
from calibtui.study import held_out, relations
from calibtui.study.estimates import Estimate
from calibtui.study.held_out import CalibrationTest, LineTest
from calibtui.study.observations import Observation, Point, observe, point_of
from calibtui.study.panels import Vendors, joined_sessions, vendors_worth
from calibtui.study.planning import Trial
from calibtui.study.probe_grid import Cell, probe_grid
from calibtui.study.relations import (
    Lines,
    ProbeFilter,
    Ranking,
    SearchResults,
    SelfConfidence,
    Stratum,
)


@dataclass(frozen=True)
class Counts:
    questions: int
    runs: int
    """One for each question, model and run. Those that are not left out are the cases."""
    cases: int
    right: int
    unfinished: int
    too_few_answers: int
    truth_incomparable: int
    without_line: int
    """Cases with no stability or no accuracy: answers of both signs, or a truth of zero."""
    failed_calls: int


@dataclass(frozen=True)
class Analysis:
    seed: int
    models: tuple[str, ...]
    counts: Counts
    cost: float | None
    share_right: Estimate | None
    mean_accuracy: Estimate | None
    stability: Lines
    stability_by_model: tuple[Lines, ...]
    by_basis: tuple[Stratum, ...]
    self_confidence: SelfConfidence
    search_results: SearchResults
    probe_filter: ProbeFilter
    probe_grid: tuple[Cell, ...]
    signals: tuple[Ranking, ...]
    test_half: LineTest
    fitted_calibration: CalibrationTest
    default_calibration: CalibrationTest
    stable_but_wrong: tuple[Point, ...]
    """The worst first."""
    points: tuple[Point, ...]
    vendors: Vendors


def analyse(trials: Sequence[Trial], seed: int = 0) -> Analysis:
    names = _question_names(trials)
    answered = [
        (trial, observe(trial.session, name))
        for trial, name in zip(trials, names, strict=True)
        if trial.is_answered
    ]
    observed = [(trial, each) for trial, found in answered for each in found]
    joined = map(observe, joined_sessions(trial.session for trial, _ in answered))
    cases = _cases(observed, seed)
    points = [point for _, point in cases]
    by_model = relations.grouped(points, lambda point: point.model)
    models = sorted({model.label for trial in trials for model in trial.session.plan.models})
    misled = [point for point in points if relations.is_stable(point) and not point.right]
    costs = [trial.session.cost for trial in trials if not trial.is_recorded]
    default = default_calibration()
    return Analysis(
        seed=seed,
        models=tuple(models),
        counts=_counts(trials, len(set(names)), [each for _, each in observed], points),
        cost=None if not costs or None in costs else sum(cost or 0.0 for cost in costs),
        share_right=relations.share_right(points),
        mean_accuracy=relations.mean_accuracy(points),
        stability=relations.stability_lines(points),
        stability_by_model=tuple(relations.stability_lines(by_model[m], m) for m in models),
        by_basis=relations.strata(points),
        self_confidence=relations.self_confidence(points),
        search_results=relations.search_results(points),
        probe_filter=relations.probe_filter(points),
        probe_grid=probe_grid((trial.topic, each.evidence) for trial, each in observed),
        signals=relations.rankings(points),
        test_half=held_out.line_test(points),
        fitted_calibration=held_out.calibration_test(cases, held_out.fitted_on_half(cases)),
        default_calibration=held_out.calibration_test(cases, lambda _: default),
        stable_but_wrong=tuple(sorted(misled, key=lambda point: point.accuracy or 0.0)),
        points=tuple(points),
        vendors=vendors_worth([*(found for _, found in answered), *joined], default),
    )


def _question_names(trials: Sequence[Trial]) -> list[str]:
    """One name for a question however it is cased or spaced, lest it land in both halves."""
    first: dict[str, str] = {}
    texts = (trial.session.plan.question or trial.where for trial in trials)
    return [first.setdefault(held_out.question_key(text), text) for text in texts]


def _cases(
    observed: Sequence[tuple[Trial, Observation]], seed: int
) -> list[tuple[Observation, Point]]:
    bases: dict[str, str] = {}
    for _, each in observed:
        bases[each.question] = min(each.evidence.basis, bases.get(each.question, "~"))
    halves = held_out.halves(bases, seed)
    cases = []
    for trial, each in observed:
        source = trial.where if trial.is_recorded else trial.session.id
        if point := point_of(each, trial.topic, source, halves[each.question]):
            cases.append((each, point))
    return cases


def _counts(
    trials: Sequence[Trial], questions: int, observed: list[Observation], points: list[Point]
) -> Counts:
    incomparable = sum(each.truth is None for each in observed)
    replies = (reply for trial in trials for reply in trial.session.replies.values())
    runs = sum(len(trial.session.plan.models) for trial in trials)
    return Counts(
        questions=questions,
        runs=runs,
        cases=len(points),
        right=sum(point.right for point in points),
        unfinished=runs - len(observed),
        too_few_answers=len(observed) - incomparable - len(points),
        truth_incomparable=incomparable,
        without_line=sum(point.stability is None or point.accuracy is None for point in points),
        failed_calls=sum(bool(reply.failure) for reply in replies),
    )
