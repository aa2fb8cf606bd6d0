"""A session as the command line prints it: the verdict, the reasons, then the figures."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.text import Text

from calibtui.engine.assess.assessing import tally
from calibtui.method.assessment import Assessment
from calibtui.plaintext import one_line, printable
from calibtui.session.session import Session
from calibtui.views.calls import call_views
from calibtui.views.corrections import correction_note
from calibtui.views.figures import answer_rows, figure_rows, small_print, spending_words, time_words
from calibtui.views.palette import Palette, verdict_mark
from calibtui.views.terminal.gauge import Gauge
from calibtui.views.terminal.reply_text import full_reply
from calibtui.views.terminal.tables import calls_table, findings_table, labelled, side_by_side

_QUESTION_WIDTH = 600


def report(session: Session, palette: Palette, *, with_replies: bool = False) -> RenderableType:
    return Group(*_parts(session, palette, with_replies))


def headline_of(session: Session) -> str:
    if session.assessment:
        return one_line(session.assessment.headline)
    arrived = session.usable_replies
    return f"{arrived} of {len(session.calls)} replies have arrived, so there is no verdict yet."


def correction_lines(session: Session, palette: Palette, most: int = 5) -> list[Text]:
    """One line to stand beside the verdict, or none."""
    note = correction_note(session, most)
    return [Text(f"✎ {note}", palette.warn)] if note else []


def _parts(session: Session, palette: Palette, with_replies: bool) -> Iterator[RenderableType]:
    assessment = session.assessment
    mark = verdict_mark(assessment.verdict if assessment else None)
    yield Panel(
        Group(
            Text(headline_of(session), "bold"),
            Text(one_line(session.plan.question, _QUESTION_WIDTH), palette.muted),
            *correction_lines(session, palette),
        ),
        title=Text(str(mark), f"bold {palette[mark.tone]}"),
        title_align="left",
        border_style=palette[mark.tone],
    )
    if assessment and assessment.findings:
        yield _indented(findings_table(assessment.findings, palette))
    if assessment and len(assessment.models) > 1:
        titles = [model.evidence.model for model in assessment.models]
        yield _indented(side_by_side(assessment.models, titles, palette))
    yield from _models(session, assessment, palette, with_replies)
    extras = [("Truth", session.truth), ("Notes", session.notes), ("Runs again", session.follows)]
    extras.append(("Dropped", ", ".join(session.dropped_models)))
    if rows := [(label, value) for label, value in extras if value]:
        yield _indented(labelled(rows, palette))
    if session.id:
        facts = f"Session {session.id}, {time_words(session.created_at)}, {spending_words(session)}"
        yield Padding(Text(facts, palette.muted), (0, 2))


def _models(
    session: Session, assessment: Assessment | None, palette: Palette, with_replies: bool
) -> Iterator[RenderableType]:
    now = tally(session)
    views = call_views(session, now)
    for index, (evidence, consensus) in enumerate(now.models):
        model = assessment.models[index] if assessment else None
        if evidence.model:
            yield Padding(Text(one_line(evidence.model), f"bold {palette.accent}"), (0, 2))
        if model is None:
            yield _indented(labelled(answer_rows(evidence, consensus), palette))
        elif len(now.models) == 1:
            yield _indented(labelled(figure_rows(model), palette))
            yield _indented(Gauge(model, palette))
        own = [view for view in views if view.call.model == evidence.model]
        yield _indented(calls_table(own, palette))
        for view in own if with_replies else ():
            yield Panel(full_reply(view, palette), title=Text(view.name), title_align="left")
        if model:
            yield _indented(Text(printable(" ".join(small_print(model))), palette.muted))


def _indented(part: RenderableType) -> RenderableType:
    return Padding(part, (0, 2, 1, 2))
