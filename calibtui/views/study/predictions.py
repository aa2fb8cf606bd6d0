"""The sections on how predictions held: the test half, and the cases that misled."""

from collections.abc import Callable
from pathlib import PurePath

from calibtui.method.assessment import Verdict
from calibtui.method.phrases import answer_words, counted
from calibtui.plaintext import one_line
from calibtui.study.analysis import Analysis
from calibtui.study.held_out import CalibrationTest
from calibtui.study.observations import Point
from calibtui.study.relations import STABLE_AGREEMENT
from calibtui.views.page import Block, Bullets, Facts, Figure, Inline, Paragraph, Toned
from calibtui.views.palette import Tone, verdict_mark
from calibtui.views.study.charts import reliability_chart
from calibtui.views.study.signals import table
from calibtui.views.study.words import (
    TOO_LITTLE,
    UNTOLD,
    equation,
    model_words,
    percent,
    score,
    share,
)

_FIGURES: dict[str, Callable[[CalibrationTest], str]] = {
    "Predictions": lambda test: f"{test.cases:,}",
    "Mean chance": lambda test: _percent(test.mean_chance),
    "Consensus right": lambda test: _percent(test.share_right),
    "Calibration error": lambda test: (
        UNTOLD if test.calibration_error is None else f"{test.calibration_error:.3f}"
    ),
    "Chance's AUROC": lambda test: score(test.auroc, UNTOLD),
    "The floor held": lambda test: (
        "all are 0"
        if test.floor_coverage and not test.floors_above_zero
        else share(test.floor_coverage, UNTOLD)
    ),
    "Floors above 0": lambda test: f"{test.floors_above_zero:,}",
    "Those held": lambda test: share(test.coverage_above_zero, UNTOLD),
}


def held_out_line(analysis: Analysis) -> list[Block]:
    test = analysis.test_half
    facts = [
        ("Fitted line", equation(test.line)),
        ("Test cases", f"{test.cases:,}"),
        ("Mean error", share(test.mean_error)),
        ("Largest error", _percent(test.largest_error, TOO_LITTLE)),
        ("Mean error with no line", share(test.mean_error_without_line)),
        ("Answers over 90% accurate", share(test.answers_over_90)),
        ("Answers over 98% accurate", share(test.answers_over_98)),
        ("Cases over 90% accurate", share(test.runs_over_90)),
        ("Cases over 98% accurate", share(test.runs_over_98)),
    ]
    return [
        Facts(facts),
        Paragraph(
            f"The line is fitted on half of the questions (seed {analysis.seed}) and tested on the "
            "others, after the probe filter. An error is the gap between predicted and real mean "
            "accuracy. With no line, every prediction is the fitting half's mean."
        ),
    ]


def reliability(analysis: Analysis) -> list[Block]:
    tests = {"Fitted": analysis.fitted_calibration, "Default": analysis.default_calibration}
    rows = [(name, *map(figure, tests.values())) for name, figure in _FIGURES.items()]
    tallies = [{each.verdict: each for each in test.verdicts} for test in tests.values()]
    for verdict in (each for each in reversed(Verdict) if any(each in it for it in tallies)):
        counts = (tally.get(verdict) for tally in tallies)
        cells = (f"{each.right:,} of {each.cases:,} right" if each else "none" for each in counts)
        rows.append((str(verdict_mark(verdict)), *cells))
    return [
        *(
            Figure(reliability_chart(f"{name} calibration", test))
            for name, test in tests.items()
            if test.reliability
        ),
        *table(("On the test half", *tests), rows),
        Paragraph(
            "Fitted is each model's own calibration, from the fitting half alone. The calibration "
            "error is the mean gap between the chance and the share right, over ten bins. "
            "A floor should hold nine times in ten; one of zero cannot fail."
        ),
    ]


def stable_but_wrong(analysis: Analysis, most: int) -> list[Block]:
    points = analysis.stable_but_wrong
    stable = [each for each in analysis.by_basis if each.stable]
    meaning = f"at least {STABLE_AGREEMENT:.0%} of the repeats agreed"
    if not stable:
        return [Paragraph(f"There is no case in which {meaning}.")]
    rows = [
        (f"{each.basis}, {each.kind}", f"{each.stable:,}", f"{each.stable_but_wrong:,}")
        for each in stable
    ]
    blocks = table(("Basis, kind", "Stable", "Yet wrong"), rows)
    if not points:
        return [*blocks, Paragraph(f"Wherever {meaning}, the consensus was right.")]
    blocks += [
        Paragraph(f"In these, {meaning}, and were wrong. Check each truth too. The worst first:"),
        Bullets([_misled(point) for point in points[:most]]),
    ]
    if rest := len(points[most:]):
        blocks.append(Paragraph(f"And {counted(rest, 'more case')}. The JSON holds them all."))
    return blocks


def _misled(point: Point) -> Inline:
    answer, truth = (
        answer_words(each, point.kind, point.unit) for each in (point.answer, point.truth)
    )
    return (
        one_line(point.question, 300),
        Toned(f"Said {answer};", Tone.BAD),
        Toned(f"truth {truth}.", Tone.GOOD),
        Toned(f"({model_words(point.model)}, {PurePath(point.source).name})", Tone.MUTED),
    )


def _percent(value: float | None, absent: str = UNTOLD) -> str:
    return absent if value is None else percent(value)
