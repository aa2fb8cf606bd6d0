"""The plots of a study."""

import math
from collections.abc import Sequence

from calibtui.method.context_rules import SPARSE_TOPIC_RESULTS
from calibtui.method.prediction import Line
from calibtui.study.analysis import Analysis
from calibtui.study.estimates import Fit
from calibtui.study.held_out import CalibrationTest
from calibtui.study.observations import Point
from calibtui.study.relations import SIGNALS, Signal, against_accuracy, log_results
from calibtui.views.chart import Axis, Chart, Series, Shape, share_axis
from calibtui.views.palette import Tone

_Places = tuple[tuple[float, float], ...]

_STEPS = 20
_POWERS = ("", "k", "M", "B", "T", "Q")


def stability_chart(
    title: str, points: Sequence[Point], line: Fit | None, filtered: Fit | None = None
) -> Chart:
    """`filtered` is a second line, through the cases that the probe filter keeps."""
    signal = SIGNALS["stability"]
    removed = [point for point in points if not point.gate.is_open]
    kept = [point for point in points if point.gate.is_open]
    return _chart(
        title,
        share_axis("stability"),
        Series("line", _along(line, points, signal), Tone.ACCENT, "·", Shape.LINE),
        Series("filtered line", _along(filtered, kept, signal), Tone.WARN, "┄", Shape.LINE),
        *_cases(kept, signal),
        Series("filtered out", _places(removed, signal), Tone.WITHHELD, "◇"),
    )


def confidence_chart(analysis: Analysis) -> Chart:
    points, signal = analysis.points, SIGNALS["self_confidence"]
    line = _along(analysis.self_confidence.fit, points, signal)
    return _chart(
        "Accuracy against self-confidence",
        share_axis("self-confidence"),
        Series("line", line, Tone.ACCENT, "·", Shape.LINE),
        *_cases(points, signal),
    )


def search_chart(analysis: Analysis) -> Chart:
    bar = math.log10(SPARSE_TOPIC_RESULTS)
    powers = [bar, *(x for _, x, _ in against_accuracy(analysis.points, log_results))]
    low, high = math.floor(min(powers)), math.ceil(max(powers))
    ticks = range(low, high + 1, math.ceil((high - low) / 5))
    return _chart(
        "Accuracy against search results",
        Axis(low, high, tuple((power, _power_words(power)) for power in ticks), "search results"),
        Series("50 million", ((bar, 0.0), (bar, 1.0)), Tone.MUTED, "┊", Shape.LINE),
        *_cases(analysis.points, log_results),
    )


def reliability_chart(title: str, test: CalibrationTest) -> Chart:
    bins = tuple((each.chance, each.right) for each in test.reliability)
    series = (
        Series("ideal", ((0.0, 0.0), (1.0, 1.0)), Tone.MUTED, "·", Shape.LINE),
        Series("a bin of cases", bins, Tone.ACCENT, "◆"),
    )
    return Chart(title, share_axis("chance given"), share_axis("share right"), series)


def _chart(title: str, x: Axis, *series: Series) -> Chart:
    return Chart(title, x, share_axis("accuracy"), tuple(each for each in series if each.points))


def _cases(points: Sequence[Point], signal: Signal) -> tuple[Series, Series]:
    right, wrong = ([point for point in points if point.right is side] for side in (True, False))
    return (
        Series("wrong", _places(wrong, signal), Tone.BAD, "×"),
        Series("right", _places(right, signal), Tone.GOOD, "●"),
    )


def _places(points: Sequence[Point], signal: Signal) -> _Places:
    places = [(x, y) for _, x, y in against_accuracy(points, signal)]
    # Those that fall together are drawn once. A sample would lose the outliers.
    return tuple(dict.fromkeys((round(x, 2), round(y, 2)) for x, y in places))


def _along(fit: Fit | None, points: Sequence[Point], signal: Signal) -> _Places:
    """Only as far as the cases reach, since beyond them the line is a guess."""
    if fit is None:
        return ()
    xs = [x for _, x, _ in against_accuracy(points, signal)]
    low, span = min(xs), max(xs) - min(xs)
    steps = (low + span * step / _STEPS for step in range(_STEPS + 1))
    return tuple((x, Line(fit.intercept, fit.slope).at(x)) for x in steps)


def _power_words(power: int) -> str:
    if power // 3 >= len(_POWERS):
        return f"1e{power}"
    return f"{10 ** (power % 3)}{_POWERS[power // 3]}"
