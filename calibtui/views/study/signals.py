"""The sections on how accuracy goes with each signal."""

from collections.abc import Sequence

from calibtui.method.phrases import counted
from calibtui.study.analysis import Analysis
from calibtui.study.relations import Lines, grouped
from calibtui.views.page import Block, Facts, Figure, Heading, Paragraph, Table
from calibtui.views.study import charts
from calibtui.views.study.words import (
    TOO_LITTLE,
    UNTOLD,
    equation,
    model_words,
    r_squared,
    score,
    share,
)

UNTOLD_NOTE = f"A dash means {TOO_LITTLE}: too few cases, or no variation among them."
_MOST_PLOTS = 12
_MOST_ROWS = 100


def stability(analysis: Analysis) -> list[Block]:
    points, lines = analysis.points, analysis.stability
    if not points:
        return [Paragraph(f"There are no cases: {TOO_LITTLE}.")]
    plots = [("All cases", points, lines.before)]
    if analysis.probe_filter.removed:
        kept = tuple(point for point in points if point.gate.is_open)
        plots = [("Before the probe filter", points, lines.before)]
        plots.append(("After the probe filter", kept, lines.after))
    blocks: list[Block] = [
        Figure(
            charts.stability_chart(title, shown, fit),
            f"Accuracy = {equation(fit)}. R² {r_squared(fit)}, on {counted(fit.cases, 'case')}."
            if fit
            else f"No line: {TOO_LITTLE}.",
        )
        for title, shown, fit in plots
    ]
    rows = [
        (
            f"{each.basis}, {each.kind}",
            f"{each.right:,} of {each.cases:,}",
            r_squared(each.on_stability, UNTOLD),
            r_squared(each.on_agreement, UNTOLD),
        )
        for each in analysis.by_basis
    ]
    return [
        *blocks,
        Heading("By basis and kind", 3),
        *table(("Basis, kind", "Right", "R² on stability", "R² on agreement"), rows),
        Paragraph(
            "Stability and mean accuracy are each clipped to 0 to 1. Where most repeats are "
            "right, one outlier moves both, so a high R² says little about answers that agree "
            "and are wrong."
        ),
    ]


def by_model(analysis: Analysis) -> list[Block]:
    is_filtered = bool(analysis.probe_filter.removed)
    models = sorted(analysis.stability_by_model, key=lambda lines: -lines.cases)
    points = grouped(analysis.points, lambda point: point.model)
    rows = [row for lines in models[:_MOST_ROWS] for row in _model_rows(lines, is_filtered)]
    blocks = table(("Model", "Cases", "Line on stability", "R²"), rows)
    if len(models) > 1:
        blocks += [
            Figure(
                charts.stability_chart(
                    model_words(lines.model),
                    points[lines.model or ""],
                    lines.before,
                    None if lines.after == lines.before else lines.after,
                )
            )
            for lines in models[:_MOST_PLOTS]
            if lines.cases
        ]
    for most, shown in ((_MOST_PLOTS, "plotted"), (_MOST_ROWS, "listed")):
        if len(models) > most:
            blocks.append(Paragraph(f"The {most} models with the most cases are {shown}."))
    return blocks


def self_confidence(analysis: Analysis) -> list[Block]:
    found = analysis.self_confidence
    if not found.cases:
        return [Paragraph(f"No reply stated a confidence: {TOO_LITTLE}.")]
    facts = [
        ("Cases", f"{found.cases:,}"),
        ("Line", equation(found.fit, "confidence")),
        ("R²", r_squared(found.fit)),
        ("Mean confidence", share(found.mean_stated)),
        ("Consensus right", share(found.share_right)),
    ]
    return [Facts(facts), Figure(charts.confidence_chart(analysis))]


def search_results(analysis: Analysis) -> list[Block]:
    found = analysis.search_results
    if not found.cases:
        return [
            Paragraph(
                f"No case has a count of search results: {TOO_LITTLE}. "
                'To test this, give each row of a file its topic\'s "search_results".'
            )
        ]
    facts = [
        ("Cases", f"{found.cases:,}"),
        ("R² on the logarithm", r_squared(found.fit)),
        ("Accuracy under 50M", share(found.sparse_accuracy)),
        ("Accuracy from 50M", share(found.rich_accuracy)),
    ]
    return [Facts(facts), Figure(charts.search_chart(analysis))]


def rankings(analysis: Analysis) -> list[Block]:
    rows = [
        (each.signal.replace("_", "-"), f"{each.cases:,}", score(each.auroc, UNTOLD))
        for each in analysis.signals
    ]
    return [
        *table(("Signal", "Cases", "AUROC"), rows),
        Paragraph(
            "AUROC is how often a case whose consensus was right outscores one whose consensus "
            "was wrong: 0.5 is a coin toss. A case's score for probes is the share of them that "
            "were neither refused nor wrong."
        ),
    ]


def table(header: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> list[Block]:
    """With a note, where any figure could not be told."""
    blocks: list[Block] = [Table(header, rows)]
    return [*blocks, Paragraph(UNTOLD_NOTE)] if any(UNTOLD in row for row in rows) else blocks


def _model_rows(lines: Lines, is_filtered: bool) -> list[tuple[str, ...]]:
    fits = [(model_words(lines.model), lines.cases, lines.before)]
    if is_filtered:
        fits.append(("└ filtered", lines.cases_after, lines.after))
    return [
        (name, f"{cases:,}", equation(fit, "s", UNTOLD), r_squared(fit, UNTOLD))
        for name, cases, fit in fits
    ]
