"""A session as the command line prints it: the verdict, the reasons, then the figures."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.text import Text

from calibtui.engine.assess.assessing import tally
from calibtui.engine.assess.explaining import overall_tally
from calibtui.plaintext import one_line, printable
from calibtui.session.session import Session
from calibtui.views.calls import call_views
from calibtui.views.corrections import correction_note
from calibtui.views.figures import (
    answer_rows,
    figure_rows,
    findings_after_headline,
    overall_title,
    small_print,
    spending_words,
    time_words,
)
from calibtui.views.palette import Palette, verdict_mark
from calibtui.views.terminal.gauge import Gauge
from calibtui.views.terminal.reply_text import full_reply
from calibtui.views.terminal.tables import (
    bulleted,
    calls_table,
    findings_table,
    labelled,
    side_by_side,
)

_QUESTION_WIDTH = 600


def report(
    session: Session, palette: Palette, *, with_replies: bool = False, offer: str = ""
) -> RenderableType:
    """`offer` says what another vendor would buy."""
    return Group(*_parts(session, palette, with_replies, offer))


def headline_of(session: Session) -> str:
    if session.assessment:
        return one_line(session.assessment.headline)
    arrived = session.usable_replies
    return f"{arrived} of {len(session.calls)} replies have arrived, so there is no verdict yet."


def correction_lines(session: Session, palette: Palette, most: int = 5) -> list[Text]:
    """One line to stand beside the verdict, or none."""
    note = correction_note(session, most)
    return [Text(f"✎ {note}", palette.warn)] if note else []


def _parts(
    session: Session, palette: Palette, with_replies: bool, offer: str
) -> Iterator[RenderableType]:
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
        yield _indented(findings_table(findings_after_headline(assessment), palette))
    if offer:
        yield _indented(bulleted([(Text("»", palette.accent), Text(offer, palette.accent))]))
    yield from _figures(session, palette, with_replies)
    extras = [("Truth", session.truth), ("Notes", session.notes), ("Runs again", session.follows)]
    extras.append(("Dropped", ", ".join(session.dropped_models)))
    if rows := [(label, value) for label, value in extras if value]:
        yield _indented(labelled(rows, palette))
    if session.id:
        facts = f"Session {session.id}, {time_words(session.created_at)}, {spending_words(session)}"
        yield Padding(Text(facts, palette.muted), (0, 2))


def _figures(session: Session, palette: Palette, with_replies: bool) -> Iterator[RenderableType]:
    now, assessment = tally(session), session.assessment
    views, is_several = call_views(session, now), len(now.models) > 1
    overall = overall_tally(session, now)
    if title := overall_title(overall[0]):
        yield _title(title, palette)
    if assessment:
        yield _indented(labelled(figure_rows(assessment.overall), palette))
        yield _indented(Gauge(assessment.overall, palette))
        if is_several:
            yield _indented(side_by_side(assessment.models, palette))
    else:
        yield _indented(labelled(answer_rows(*overall), palette))
    for evidence, _ in now.models:
        if is_several:
            yield _title(evidence.model, palette)
        own = [view for view in views if view.call.model == evidence.model]
        yield _indented(calls_table(own, palette))
        for view in own if with_replies else ():
            yield Panel(full_reply(view, palette), title=Text(view.name), title_align="left")
    if assessment:
        yield _indented(Text(printable(" ".join(small_print(assessment.overall))), palette.muted))


def _title(words: str, palette: Palette) -> RenderableType:
    return Padding(Text(one_line(words), f"bold {palette.accent}"), (0, 2))


def _indented(part: RenderableType) -> RenderableType:
    return Padding(part, (0, 2, 1, 2))
