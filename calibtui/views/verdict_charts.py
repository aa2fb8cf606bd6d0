"""The two plots of a verdict: the answers, and this result on the calibration line."""

import math
from collections import Counter

from calibtui.method.assessment import ModelAssessment
from calibtui.method.consensus import Consensus
from calibtui.method.evidence import Evidence
from calibtui.method.kinds import Kind
from calibtui.method.phrases import answer_words, number_words
from calibtui.plaintext import one_line
from calibtui.views.chart import Axis, Chart, Point, Series, Shape, Tick, share_axis
from calibtui.views.palette import Tone, verdict_mark

_MOST_GROUPS = 6
_MOST_TICKS = 10


def answers_chart(evidence: Evidence, consensus: Consensus | None) -> Chart | None:
    if consensus is None:
        return None
    if evidence.kind is Kind.QUANTITY:
        return _quantities(evidence, float(consensus.answer))
    return _groups(evidence)


def calibration_chart(model: ModelAssessment) -> Chart | None:
    """None where the prediction is withheld or has no figure."""
    prediction, consensus = model.prediction, model.consensus
    if not prediction or prediction.predicted_accuracy is None:
        return None
    if not consensus or consensus.stability is None:
        return None
    at, tone = max(0.0, consensus.stability), verdict_mark(model.verdict).tone
    line = tuple((step / 20, prediction.line.at(step / 20)) for step in range(21))
    bounds = ((at, prediction.floor or 0.0), (at, prediction.ceiling or 0.0))
    return Chart(
        "On the calibration line",
        share_axis("stability"),
        share_axis("accuracy"),
        (
            Series("line", line, Tone.ACCENT, "·", Shape.LINE),
            Series("bounds", bounds, Tone.MUTED, "┊", Shape.LINE),
            Series("this", ((at, prediction.predicted_accuracy),), tone, "◆"),
        ),
    )


def _quantities(evidence: Evidence, consensus: float) -> Chart:
    numbered = [
        (float(number), float(repeat.answer))
        for number, repeat in enumerate(evidence.repeats, 1)
        if repeat.answer is not None
    ]
    agreeing = tuple(each for each in numbered if evidence.tolerance.admits(each[1], consensus))
    odd = tuple(each for each in numbered if each not in agreeing)
    margin = evidence.tolerance.margin(consensus)
    claims = [float(evidence.claim)] if isinstance(evidence.claim, int | float) else []
    padding = 1.5 * margin or abs(consensus) / 10 or 1.0
    values = [value for _, value in numbered] + claims + [consensus - padding, consensus + padding]
    values = [value for value in values if math.isfinite(value)]
    x = _count_axis(len(evidence.repeats))

    def across(value: float) -> tuple[Point, ...]:
        return ((x.low, value), (x.high, value))

    y = Axis(min(values), max(values), (), one_line(evidence.unit or "", 20))
    marked = [*values[:-2], consensus - margin, consensus + margin]
    ends = [
        end
        for end in (min(marked), max(marked))
        if math.isfinite(end) and abs(y.fraction(end) - y.fraction(consensus)) > 0.15
    ]
    ticks = tuple((value, _tick_words(value)) for value in (consensus, *ends))
    series = (
        Series(f"±{evidence.tolerance}", across(consensus - margin), Tone.MUTED, "┄", Shape.LINE),
        Series("", across(consensus + margin), Tone.MUTED, "┄", Shape.LINE),
        *(Series("claim", across(claim), Tone.WARN, "═", Shape.LINE) for claim in claims),
        Series("consensus", across(consensus), Tone.ACCENT, "─", Shape.LINE),
        Series("agrees", agreeing, Tone.GOOD, "●"),
        Series("differs", odd, Tone.BAD, "✗"),
    )
    return Chart(
        "The answers",
        x,
        Axis(y.low, y.high, ticks, y.label),
        tuple(each for each in series if each.points),
    )


def _groups(evidence: Evidence) -> Chart:
    groups = Counter(evidence.answers).most_common()
    rows = [
        (one_line(answer_words(answer, evidence.kind), 14), size)
        for answer, size in groups[:_MOST_GROUPS]
    ]
    if rest := groups[_MOST_GROUPS:]:
        rows.append((f"{len(rest)} others", sum(size for _, size in rest)))
    points = tuple((float(size), float(-row)) for row, (_, size) in enumerate(rows))
    ticks = tuple((float(-row), name) for row, (name, _) in enumerate(rows))
    most = len(evidence.repeats)
    series = (
        Series("consensus", points[:1], Tone.GOOD, "█", Shape.BARS),
        Series("differs", points[1:], Tone.BAD, "▒", Shape.BARS),
    )
    return Chart(
        "The answers, in groups",
        Axis(0, most, _count_ticks(most), "repeats"),
        Axis(0.5 - len(rows), 0.5, ticks),
        tuple(each for each in series if each.points),
    )


def _count_axis(count: int) -> Axis:
    return Axis(0.5, count + 0.5, _count_ticks(count), "repeat")


def _count_ticks(count: int) -> tuple[Tick, ...]:
    step = math.ceil(count / _MOST_TICKS)
    return tuple((float(number), str(number)) for number in range(step, count + 1, step))


def _tick_words(value: float) -> str:
    words = number_words(float(f"{value:.5g}"))
    return words if len(words) <= 10 else f"{value:.3g}"
