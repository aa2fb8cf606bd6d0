"""Fits on one half of the questions, and measures the predictions on the other."""

import hashlib
import statistics
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from calibtui.method.assessment import Verdict
from calibtui.method.calibration import Calibration
from calibtui.method.prediction import Line
from calibtui.method.verdict import assess
from calibtui.store.calibrations import default_calibration
from calibtui.study import estimates, metrics
from calibtui.study.cases import Case
from calibtui.study.estimates import Estimate, Fit
from calibtui.study.fitting import fit
from calibtui.study.metrics import ReliabilityBin
from calibtui.study.observations import Observation, Point
from calibtui.study.relations import SIGNALS, against_accuracy

FITTING, TEST = "fitting", "test"
# Over ten bins, fewer cases than this give an error that is mostly noise.
_FEWEST_FOR_RELIABILITY = 20


@dataclass(frozen=True)
class LineTest:
    """The source post's test: the fitting half's line, on the test half, after the probe filter."""

    cases: int
    line: Fit | None
    mean_error: Estimate | None
    largest_error: float | None
    mean_error_without_line: Estimate | None
    """Of predicting the fitting half's mean accuracy every time."""
    runs_over_90: Estimate | None
    runs_over_98: Estimate | None
    answers_over_90: Estimate | None
    answers_over_98: Estimate | None


@dataclass(frozen=True)
class VerdictCount:
    verdict: Verdict
    cases: int
    right: int


@dataclass(frozen=True)
class CalibrationTest:
    cases: int
    mean_chance: float | None
    share_right: float | None
    calibration_error: float | None
    auroc: Estimate | None
    reliability: tuple[ReliabilityBin, ...]
    floor_coverage: Estimate | None
    floors_above_zero: int
    coverage_above_zero: Estimate | None
    """A floor of zero cannot fail, so this is the stricter figure."""
    verdicts: tuple[VerdictCount, ...]


def question_key(question: str) -> str:
    return " ".join(question.casefold().split())


def halves(strata: Mapping[str, str], seed: int) -> dict[str, str]:
    """Each question's half. The questions of each stratum are shared out evenly."""

    def place(question: str) -> tuple[str, bytes]:
        key = f"{seed} {question_key(question)}".encode(errors="surrogatepass")
        return strata[question], hashlib.sha256(key).digest()

    ordered = sorted(strata, key=place)
    return {question: TEST if at % 2 else FITTING for at, question in enumerate(ordered)}


def line_test(points: Sequence[Point]) -> LineTest:
    fitting, test = (
        [point for point in points if point.half == half and point.gate.is_open]
        for half in (FITTING, TEST)
    )
    known, unseen = (against_accuracy(half, SIGNALS["stability"]) for half in (fitting, test))
    fitted = estimates.line(known)
    errors: list[tuple[str, float]] = []
    plain_errors: list[tuple[str, float]] = []
    if fitted:
        line, usual = Line(fitted.intercept, fitted.slope), statistics.fmean(y for *_, y in known)
        errors = [(question, abs(line.at(x) - y)) for question, x, y in unseen]
        plain_errors = [(question, abs(usual - y)) for question, _, y in unseen]
    mean_error = estimates.mean(errors)
    runs = [(point.question, point.accuracy or 0.0) for point in test]
    answers = [(point.question, each) for point in test for each in point.answer_accuracies]
    return LineTest(
        len(test),
        fitted,
        mean_error,
        max(error for _, error in errors) if mean_error else None,
        estimates.mean(plain_errors),
        *(_share_over(bar, accuracies) for accuracies in (runs, answers) for bar in (0.9, 0.98)),
    )


def fitted_on_half(cases: Sequence[tuple[Observation, Point]]) -> Callable[[str], Calibration]:
    """Each model's calibration, as `calibrate` would fit it, from the fitting half alone."""
    by_model: dict[str, list[Case]] = defaultdict(list)
    for observation, point in cases:
        if point.half == FITTING and point.gate.is_open and (case := observation.case):
            by_model[point.model].append(case)
    default = default_calibration()
    fitted = {
        model: fit(own, name=model, rests_on="The fitting half.", prior=default)
        for model, own in by_model.items()
    }
    return lambda model: fitted.get(model, default)


def calibration_test(
    cases: Sequence[tuple[Observation, Point]], calibrations: Callable[[str], Calibration]
) -> CalibrationTest:
    assessed = [
        (point, assess([observation.evidence], calibrations).overall)
        for observation, point in cases
        if point.half == TEST
    ]
    predicted = [(point, each.prediction) for point, each in assessed if each.prediction]
    chances = [prediction.chance for _, prediction in predicted]
    rights = [point.right for point, _ in predicted]
    floors = [
        (point.question, floor, metrics.floor_coverage([floor], [point.accuracy or 0.0]) or 0.0)
        for point, prediction in predicted
        if (floor := prediction.floor) is not None
    ]
    raised = [(question, held) for question, floor, held in floors if floor > 0]
    is_enough = estimates.is_enough([point.question for point, _ in predicted])
    has_bins = is_enough and len(predicted) >= _FEWEST_FOR_RELIABILITY
    verdicts = [
        VerdictCount(verdict, len(inside), sum(inside))
        for verdict in reversed(Verdict)
        if (inside := [point.right for point, each in assessed if each.verdict is verdict])
    ]
    return CalibrationTest(
        cases=len(predicted),
        mean_chance=statistics.fmean(chances) if is_enough else None,
        share_right=statistics.fmean(rights) if is_enough else None,
        calibration_error=metrics.expected_calibration_error(chances, rights) if has_bins else None,
        auroc=estimates.auroc([(p.question, each.chance, float(p.right)) for p, each in predicted]),
        reliability=tuple(metrics.reliability_bins(chances, rights)) if has_bins else (),
        floor_coverage=estimates.mean([(question, held) for question, _, held in floors]),
        floors_above_zero=len(raised),
        coverage_above_zero=estimates.mean(raised),
        verdicts=tuple(verdicts),
    )


def _share_over(bar: float, accuracies: Sequence[tuple[str, float]]) -> Estimate | None:
    # Rounded, so that float noise does not decide for an answer that is exactly on the bar.
    return estimates.mean([(name, float(round(each, 12) > bar)) for name, each in accuracies])
