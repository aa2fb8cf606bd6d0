"""The parts of the verdict screen."""

from rich.console import Group, RenderableType
from rich.text import Text

from calibtui.engine.explaining import Step
from calibtui.method.assessment import ModelAssessment
from calibtui.method.evidence import Evidence
from calibtui.plaintext import one_line
from calibtui.session.session import Session
from calibtui.study.track_record import truth_words
from calibtui.views.figures import figure_rows, small_print, spending_words, time_words
from calibtui.views.gauge import Gauge
from calibtui.views.marks import verdict_mark
from calibtui.views.palette import Palette
from calibtui.views.report import headline_of
from calibtui.views.tables import findings_table, labelled

STEP_WORDS = {
    Step.RESUME: "Resume: ask for the missing replies",
    Step.ADD_PROBE: "Add a probe",
    Step.ADD_MODEL: "Ask another model",
    Step.READ_REPLIES: "Read the replies, and correct any reading",
    Step.COMPARE_REPLIES: "See the odd reply beside a typical one",
    Step.ASK_MORE: "Ask five more times",
    Step.SHARPEN: "Sharpen the question, and run it again",
}
_ALL_CLEAR = "The repeats agree, the gates passed, and comparable answers have a strong record."


def banner(session: Session, palette: Palette) -> RenderableType:
    question = Text(
        one_line(session.plan.question, 300), palette.muted, no_wrap=True, overflow="ellipsis"
    )
    return Group(Text(headline_of(session), "bold"), question)


def reasons(session: Session, step: Step | None, palette: Palette) -> RenderableType:
    parts: list[RenderableType] = []
    if assessment := session.assessment:
        if not any(finding.flag.causes for finding in assessment.findings):
            parts.append(Text.assemble(("✓ ", palette.good), _ALL_CLEAR))
        parts.append(findings_table(assessment.findings, palette))
    else:
        parts.append(Text("The run was stopped. What had arrived is kept."))
    if step:
        parts.insert(
            0, Text.assemble(("s ", f"bold {palette.accent}"), (STEP_WORDS[step], palette.accent))
        )
    return Group(*parts)


def figures(model: ModelAssessment, palette: Palette) -> RenderableType:
    return Group(Gauge(model, palette), Text(), labelled(figure_rows(model), palette))


def cited_sites(evidence: Evidence, palette: Palette) -> RenderableType:
    rows = [
        (f"Repeat {number}", one_line(", ".join(repeat.sites)) or "cited nothing")
        for number, repeat in enumerate(evidence.repeats, 1)
    ]
    return labelled(rows, palette)


def about(session: Session, palette: Palette) -> RenderableType:
    earlier = session.results[:-1] if session.finished else session.results
    rows = [
        ("Question", session.plan.question),
        ("Truth", truth_words(session) or ""),
        ("Notes", session.notes),
        ("Runs again", session.follows or ""),
        ("Earlier", ", ".join(str(verdict_mark(each.assessment.verdict)) for each in earlier)),
        ("Session", f"{session.id}, {time_words(session.created_at)}, {spending_words(session)}"),
    ]
    models = session.assessment.models if session.assessment else ()
    lines = dict.fromkeys(line for model in models for line in small_print(model))
    rows.append(("Rests on", "\n".join(lines)))
    return labelled([(label, value) for label, value in rows if value], palette)
