"""A past session as a line of the history, as a preview, and beside another."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from calibtui.engine.assess.assessing import tally
from calibtui.engine.assess.explaining import overall_tally
from calibtui.plaintext import one_line, printable
from calibtui.session.session import Session
from calibtui.store.history import Entry
from calibtui.study.track_record import truth_words
from calibtui.views.corrections import changes
from calibtui.views.figures import (
    Rows,
    accuracy_words,
    answer_rows,
    causes_after_headline,
    chance_of,
    time_words,
)
from calibtui.views.palette import Palette, verdict_mark
from calibtui.views.terminal.report import correction_lines, headline_of
from calibtui.views.terminal.tables import labelled, marked


def history_line(entry: Entry, palette: Palette, *, is_held: bool) -> Text:
    mark = verdict_mark(entry.verdict)
    return Text.assemble(
        (f"{time_words(entry.created_at)[:10]}  ", palette.muted),
        (str(mark).ljust(17), palette[mark.tone]),
        ("⇄ " if is_held else "", f"bold {palette.accent}"),
        ("✎ corrected  " if entry.corrected else "", palette.warn),
        one_line(entry.question, 200),
    )


def session_preview(session: Session, palette: Palette) -> RenderableType:
    rows = [
        ("Question", one_line(session.plan.question, 600)),
        ("Notes", session.notes),
        ("Truth", truth_words(session) or ""),
        ("Asked", ", ".join(model.label for model in session.plan.models)),
        ("Runs again", session.follows or ""),
    ]
    if session.assessment:
        rows.append(("Why", " ".join(causes_after_headline(session.assessment))))
    headline = Text.assemble(_verdict(session, palette), "  ", (headline_of(session), "bold"))
    return Group(
        headline,
        *correction_lines(session, palette, 2),
        labelled([row for row in rows if row[1]], palette),
    )


def comparison(first: Session, second: Session, palette: Palette) -> RenderableType:
    """The rows that differ are marked."""
    table = Table(box=None, expand=True, padding=(0, 1), pad_edge=False)
    table.add_column(no_wrap=True, style=palette.muted)
    table.add_column(no_wrap=True, style=palette.warn)
    for session in (first, second):
        title = f"{session.id}, {time_words(session.created_at)}"
        table.add_column(Text(title, f"bold {palette.accent}"), ratio=1, overflow="fold")
    verdicts = [_verdict(session, palette) for session in (first, second)]
    table.add_row("Verdict", "≠" * (verdicts[0].plain != verdicts[1].plain), *verdicts)
    left, right = dict(_compared(first)), dict(_compared(second))
    for label in left | right:
        pair = left.get(label, ""), right.get(label, "")
        if any(pair):
            table.add_row(
                label, "≠" * (pair[0] != pair[1]), *(Text(printable(each)) for each in pair)
            )
    return table


def _verdict(session: Session, palette: Palette) -> Text:
    return marked(verdict_mark(session.assessment.verdict if session.assessment else None), palette)


def _compared(session: Session) -> Rows:
    overall = session.assessment.overall if session.assessment else None
    return [
        ("Question", one_line(session.plan.question, 600)),
        ("Corrected", "\n".join(changes(session))),
        ("Model", "\n".join(model.label for model in session.plan.models)),
        *answer_rows(*overall_tally(session, tally(session))),
        ("Chance", chance_of(overall) if overall else ""),
        ("Accuracy", accuracy_words(overall) if overall else ""),
        ("Flags", ", ".join(session.assessment.flags if session.assessment else ())),
        ("Truth", truth_words(session) or ""),
        ("Notes", session.notes),
    ]
