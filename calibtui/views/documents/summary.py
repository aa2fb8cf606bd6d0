"""A session in a few plain lines, to paste into a chat or a ticket."""

from datetime import UTC, datetime

from calibtui.plaintext import one_line
from calibtui.session.session import Session
from calibtui.study.track_record import truth_words
from calibtui.views.corrections import correction_note
from calibtui.views.figures import (
    Rows,
    accuracy_words,
    causes_after_headline,
    figure_rows,
    overall_title,
    own_rows,
)
from calibtui.views.palette import verdict_mark
from calibtui.views.terminal.report import headline_of

_QUESTION_WIDTH = 400


def summary(session: Session) -> str:
    assessment = session.assessment
    mark = verdict_mark(assessment.verdict if assessment else None)
    lines = [
        f"Question: {one_line(session.plan.question, _QUESTION_WIDTH)}",
        f"{mark}: {headline_of(session)}",
    ]
    if note := correction_note(session):
        lines.append(note)
    if assessment:
        overall = assessment.overall
        lines += [f"- {reason}" for reason in causes_after_headline(assessment)]
        rows = [*figure_rows(overall), ("Predicted accuracy", accuracy_words(overall))]
        lines.append(_figures(overall_title(overall.evidence), rows))
        others = (each for each in assessment.models if each is not overall)
        lines += (_figures(each.evidence.model, own_rows(each)) for each in others)
    else:
        lines.append(f"Asking {', '.join(model.label for model in session.plan.models)}")
    if session.truth:
        lines.append(f"Truth: {truth_words(session)}")
    if session.id:
        lines.append(f"calibtui session {session.id}, {utc_words(session.created_at)}")
    return "\n".join(map(one_line, lines))


def utc_words(moment: datetime) -> str:
    """For text that travels, where a local time would be misread."""
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def _figures(title: str, rows: Rows) -> str:
    figures = "; ".join(f"{label.lower()}: {words}" for label, words in rows)
    return f"{title or 'The replies'} — {figures}"
