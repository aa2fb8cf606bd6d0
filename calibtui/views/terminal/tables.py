"""The parts of a verdict as Rich tables, for the app and the command line alike."""

from collections.abc import Iterable, Sequence

from rich.table import Table
from rich.text import Text

from calibtui.method.assessment import Finding, ModelAssessment
from calibtui.method.evidence import Evidence
from calibtui.method.probes import Role
from calibtui.plaintext import one_line, printable
from calibtui.views.calls import CallView
from calibtui.views.corrections import read_by
from calibtui.views.figures import has_own_figures, own_mark, own_rows
from calibtui.views.palette import Mark, Palette, flag_mark, outcome_mark


def marked(mark: Mark, palette: Palette) -> Text:
    return Text(str(mark), palette[mark.tone])


def labelled(rows: Iterable[tuple[str, str | Text]], palette: Palette) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style=palette.muted, no_wrap=True)
    table.add_column(overflow="fold")
    for label, value in rows:
        table.add_row(Text(label), value if isinstance(value, Text) else Text(printable(value)))
    return table


def bulleted(points: Iterable[tuple[Text, Text]]) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for symbol, words in points:
        table.add_row(symbol, words)
    return table


def finding_points(findings: Sequence[Finding], palette: Palette) -> list[tuple[Text, Text]]:
    """Each reason, and then its next step."""
    return [
        (
            Text(flag_mark(finding.flag).symbol, palette[flag_mark(finding.flag).tone]),
            Text.assemble(
                one_line(finding.reason), " ", (one_line(finding.next_step), palette.muted)
            )
            if finding.reason
            else Text(one_line(finding.next_step)),
        )
        for finding in findings
    ]


def findings_table(findings: Sequence[Finding], palette: Palette) -> Table:
    return bulleted(finding_points(findings, palette))


def probe_grid(models: Sequence[Evidence], palette: Palette) -> Table:
    """A row for each probe, and a column for each model."""
    table = _plain_table(palette, show_header=len(models) > 1)
    table.add_column(no_wrap=True)
    for evidence in models:
        table.add_column(Text(one_line(evidence.model, 24)), no_wrap=True)
    table.add_column(ratio=1, no_wrap=True, overflow="ellipsis")
    for results in zip(*(evidence.probes for evidence in models), strict=True):
        probe = results[0].probe
        name = f"{probe.role:4} {one_line(probe.variant or '', 16)}".rstrip()
        table.add_row(
            Text(name, "bold" if probe.role is Role.GATE else palette.muted),
            *(marked(outcome_mark(result.outcome), palette) for result in results),
            Text(one_line(probe.text, 200), palette.muted),
        )
    return table


def side_by_side(models: Sequence[ModelAssessment], palette: Palette) -> Table:
    table = _plain_table(palette, show_header=True)
    table.add_column(style=palette.muted, no_wrap=True)
    for model in models:
        table.add_column(Text(one_line(model.evidence.model, 60)), ratio=1, overflow="fold")
    if any(map(has_own_figures, models)):
        table.add_row("Taken alone", *(marked(own_mark(model), palette) for model in models))
    columns = [dict(own_rows(model)) for model in models]
    for label in dict.fromkeys(
        label for column in sorted(columns, key=len)[::-1] for label in column
    ):
        table.add_row(label, *(Text(column.get(label, "")) for column in columns))
    return table


def calls_table(views: Sequence[CallView], palette: Palette) -> Table:
    table = _plain_table(palette, show_header=False)
    for _ in range(2):
        table.add_column(no_wrap=True)
    table.add_column(ratio=1, overflow="fold")
    for view in views:
        table.add_row(
            Text(view.name, palette.muted), marked(view.mark, palette), gist(view, palette)
        )
    return table


def gist(view: CallView, palette: Palette) -> Text:
    """The answer read and the confidence stated; or else why there is none."""
    if view.reply and view.reply.failure:
        return Text(one_line(view.reply.failure), palette.muted)
    reader = read_by(view)
    if not view.answer:
        start = one_line(view.reply.text if view.reply else "", 70)
        return Text.assemble(
            (f"({reader}) " if reader else "", palette.warn), (start, palette.muted)
        )
    return Text.assemble(
        view.answer,
        (" ?" if view.is_unsure else "", palette.warn),
        (f" ({reader})" if reader else "", palette.warn),
        (f"  {view.confidence} sure" if view.confidence else "", palette.muted),
    )


def _plain_table(palette: Palette, *, show_header: bool) -> Table:
    return Table(
        box=None,
        show_header=show_header,
        header_style=f"bold {palette.accent}",
        expand=True,
        padding=(0, 2, 0, 0),
        pad_edge=False,
    )
